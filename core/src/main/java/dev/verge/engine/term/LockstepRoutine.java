package dev.verge.engine.term;

import dev.verge.Type;
import dev.verge.engine.term.Program.Call;
import dev.verge.engine.term.Program.Instruction;
import dev.verge.engine.term.Program.Load;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Real terms for many simulated runs at once, each as a loop that the JIT can vectorise. Some cells
 * have a column, with a value for each run. What does not depend on those is an <em>invariant</em>,
 * and is computed outside the loops: in {@code v + max(u, -mu * 9.81) * dt} with a column for v,
 * that is all after the plus. One that reads an environment has a column too, which changes only
 * where a run changes its state.
 */
public final class LockstepRoutine {
  private final Routine invariants;
  private final List<JvmKind> kinds;
  private final BitSet readStates;
  private final List<Program> programs;

  /** The number of the cell that stands for the first invariant. */
  private final int first;

  private Kernel @Nullable [] kernels;

  private LockstepRoutine(
      Routine invariants, List<JvmKind> kinds, BitSet readStates, List<Program> loops, int first) {
    this.invariants = invariants;
    this.kinds = kinds;
    this.readStates = readStates;
    this.programs = loops;
    this.first = first;
  }

  /** Empty if a term is too long for a loop, or needs something other than a number in it. */
  public static Optional<LockstepRoutine> of(Routine terms, Set<Integer> columns) {
    List<Instruction> steps = new ArrayList<>(terms.program().instructions());
    List<Integer> results = terms.program().results();
    BitSet varies = new BitSet();
    BitSet situated = new BitSet();
    Set<Integer> used = new TreeSet<>(results);
    for (int index = 0; index < steps.size(); index++) {
      if (steps.get(index) instanceof Load load) {
        varies.set(index, columns.contains(load.cell()));
        situated.set(index, terms.supposes(load.cell()));
      } else if (steps.get(index) instanceof Call call) {
        varies.set(index, call.operands().stream().anyMatch(varies::get));
        situated.set(index, call.operands().stream().anyMatch(situated::get));
        used.addAll(varies.get(index) ? call.operands() : List.of());
      }
    }
    int first = Collections.max(columns) + 1;
    List<Integer> outside = new ArrayList<>();
    List<JvmKind> kinds = new ArrayList<>();
    BitSet readStates = new BitSet();
    for (int index : used) {
      Instruction step = steps.get(index);
      if (!varies.get(index) && (step instanceof Load || step instanceof Call)) {
        steps.set(index, new Load(step.kind(), first + outside.size()));
        readStates.set(outside.size(), situated.get(index));
        outside.add(index);
        kinds.add(step.kind());
      }
    }
    List<Program> loops = results.stream().map(new Program(steps, results)::only).toList();
    if (kinds.stream().anyMatch(JvmKind::isObject)
        || loops.stream().anyMatch(it -> it.instructions().size() > KernelWriter.PART)) {
      return Optional.empty();
    }
    Routine invariants = terms.with(new Program(terms.program().instructions(), outside));
    return Optional.of(new LockstepRoutine(invariants, kinds, readStates, loops, first));
  }

  private synchronized Kernel[] kernels() {
    if (kernels == null) {
      kernels =
          programs.stream()
              .map(
                  it ->
                      KernelWriter.forColumns(
                          it, cell -> cell >= first && !readStates.get(cell - first)))
              .toArray(Kernel[]::new);
    }
    return kernels;
  }

  /** Prepares for so many runs, whose invariants are computed on these cells. */
  public Lanes on(Cells cells, int runs) {
    return new Lanes(cells, runs);
  }

  /** The columns of some runs. */
  public final class Lanes {
    private final RoutineEvaluation evaluation;
    private final Kernel[] loops = kernels();
    private final int[] situated = readStates.stream().toArray();
    private final Cells steady = new Cells(Collections.nCopies(first + kinds.size(), Type.INT));
    private final @Nullable Object[] columns = new Object[first + kinds.size()];
    private final int runs;

    private Lanes(Cells cells, int runs) {
      this.runs = runs;
      evaluation = invariants.on(cells);
      for (int index : situated) {
        columns[first + index] =
            kinds.get(index) == JvmKind.DOUBLE ? new double[runs] : new long[runs];
      }
    }

    /** Gives a cell its column. */
    public void bind(int cell, double[] column) {
      columns[cell] = column;
    }

    /** Room for the invariants in one joint state of the environments. */
    public long[] newInvariants() {
      return new long[kinds.size()];
    }

    /** Computes the invariants for the states that the cells now have. */
    public void readInvariants(long[] into) {
      evaluation.run();
      System.arraycopy(evaluation.lower(), 0, into, 0, into.length);
      System.arraycopy(into, 0, steady.words, first, into.length);
    }

    /** Gives those to a range of runs. */
    public void setInvariants(long[] values, int from, int to) {
      for (int index : situated) {
        if (columns[first + index] instanceof double[] reals) {
          Arrays.fill(reals, from, to, Double.longBitsToDouble(values[index]));
        } else if (columns[first + index] instanceof long[] wholes) {
          Arrays.fill(wholes, from, to, values[index]);
        }
      }
    }

    /** Computes one of the terms for every run. */
    public void compute(int term, double[] into) {
      loops[term].run(steady, into, columns, 0, runs);
    }
  }
}
