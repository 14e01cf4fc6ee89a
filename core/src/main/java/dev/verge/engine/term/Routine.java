package dev.verge.engine.term;

import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Compiled formulas or a term, which monitors share. The code is generated on first use. */
public final class Routine {
  private final Program program;
  private final int[] stateCells;
  private final int[][] teams;
  private @Nullable Kernel forSample;
  private @Nullable Kernel forColumns;
  private final @Nullable InequalityColumns margins;
  private final AtomicLong checkedRows = new AtomicLong();
  private final Map<Integer, ColumnLoop> loops = new ConcurrentHashMap<>();

  private Routine(ProgramBuilder lowering, List<Integer> results) {
    this(lowering.program(results), lowering.stateCells());
  }

  private Routine(Program program, int[] stateCells) {
    this.program = program;
    this.stateCells = stateCells;
    teams = EnvironmentGroups.of(program, stateCells);
    margins = InequalityColumns.of(program, cell -> false);
  }

  /** Gives the keys of propositional formulas in normal form, in their order. */
  public static Routine ofKeys(Collection<Formula> formulas, CellLayout layout) {
    ProgramBuilder lowering = new ProgramBuilder(layout);
    List<Integer> results = new ArrayList<>();
    formulas.forEach(formula -> results.add(lowering.key(formula)));
    return new Routine(lowering, results);
  }

  /** Gives the value of a term. */
  public static Routine ofValue(Term term, CellLayout layout) {
    ProgramBuilder lowering = new ProgramBuilder(layout);
    return new Routine(lowering, List.of(lowering.value(term)));
  }

  /** Gives the values of some numbers or flags, in their order, as cells hold them. */
  public static Routine ofValues(List<Term> terms, CellLayout layout) {
    ProgramBuilder lowering = new ProgramBuilder(layout);
    return new Routine(lowering, terms.stream().map(lowering::value).toList());
  }

  public Program program() {
    return program;
  }

  /** Watches the cells that it reads, on one monitor. */
  public ChangeDetector dependencies(Cells cells) {
    return new ChangeDetector(cells, program.loads().toArray());
  }

  /** Another program over the same environments. */
  Routine with(Program other) {
    return new Routine(other, stateCells);
  }

  /** The routine that gives the value of one of its instructions. */
  public Routine yielding(int instruction) {
    return with(new Program(program.instructions(), List.of(instruction)));
  }

  /** Whether a cell holds an environment's state, so that each possible one is tried in it. */
  public boolean supposes(int cell) {
    return Arrays.stream(stateCells).anyMatch(state -> state == cell);
  }

  /** Prepares to run on one monitor's cells. */
  public synchronized RoutineEvaluation on(Cells cells) {
    if (forSample == null) {
      forSample = KernelWriter.forSample(program);
    }
    return new RoutineEvaluation(
        this,
        forSample,
        cells,
        stateCells,
        teams,
        program.results().size(),
        KernelWriter.width(program));
  }

  /** The value of one of its instructions, for many samples at once. */
  ColumnLoop loop(int instruction) {
    return loops.computeIfAbsent(
        instruction,
        last -> {
          Program part = program.only(last);
          return new ColumnLoop(new Routine(part, part.loads().filter(this::supposes).toArray()));
        });
  }

  /** Counts rows for which a check needs it. Returns how many all checks have had. */
  public long countRows(int rows) {
    return checkedRows.addAndGet(rows);
  }

  /** Computes a term into a cell's column. */
  public void valuesOn(CellColumns columns, int cell) {
    loop(program.results().getFirst()).values(columns, cell);
  }

  /** Whether {@link #onColumns} can be used. */
  public boolean fitsColumns() {
    return program.instructions().size() <= KernelWriter.PART;
  }

  /**
   * Computes one formula's keys for so many rows, from an array of values for each cell. The state
   * of each environment is known, and may differ from row to row.
   *
   * @return whether data was missing; only then is {@code upper} filled
   */
  public boolean onColumns(
      Cells cells,
      @Nullable Object[] columns,
      int rows,
      double[] scratch,
      long[] lower,
      long[] upper) {
    return (margins == null || !margins.compute(cells, scratch, lower, columns, 0, rows))
        && columnKernel().bounds(cells, lower, upper, columns, 0, rows);
  }

  private synchronized Kernel columnKernel() {
    if (forColumns == null) {
      forColumns = KernelWriter.forColumns(program, cell -> false);
    }
    return forColumns;
  }
}
