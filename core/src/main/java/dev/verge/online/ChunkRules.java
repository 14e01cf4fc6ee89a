package dev.verge.online;

import dev.verge.Options;
import dev.verge.Report.RaisedAction;
import dev.verge.engine.environment.ExactRisk;
import dev.verge.engine.signal.ColumnStage;
import dev.verge.engine.signal.Stage;
import dev.verge.engine.signal.Stage.StageFactory;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.StateCopy;
import dev.verge.engine.term.CellColumns;
import dev.verge.engine.term.Cells;
import dev.verge.engine.window.Chunk;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.CurrentSample;
import dev.verge.plan.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A monitor's rules on the columns of a check: first the flags such as {@code violated(r)}, then
 * the stages that the rules need, and then the rows at which a condition turns true.
 */
public final class ChunkRules {
  private final List<Plan.Rule> rules;
  private final List<FlagColumns> flags;

  /** The stages up to the last that needs more than cells, as a risk needs the filters' beliefs. */
  private final Stage[] byRow;

  /** The cells that those may write. */
  private final int[] kept;

  private final List<ColumnStage> stages;
  private final boolean[] held;
  private final StateCopy fresh;

  private ChunkRules(Plan plan, List<FlagColumns> flags, List<Stage> all, int rowStages) {
    rules = plan.rules();
    this.flags = flags;
    byRow = all.subList(0, rowStages).toArray(new Stage[0]);
    stages = all.subList(rowStages, all.size()).stream().map(ColumnStage.class::cast).toList();
    BitSet cells = new BitSet();
    if (rowStages > 0) {
      cells.set(plan.judgedCells(), plan.cells().size());
      plan.flags().forEach(flag -> cells.clear(flag.cell()));
      stages.forEach(stage -> IntStream.of(stage.writes()).forEach(cells::clear));
    }
    kept = cells.stream().toArray();
    held = new boolean[rules.size()];
    fresh = StateCopy.of(this::transfer);
  }

  /** Forgets the last log, together with the sample that it reads. */
  public void reset() {
    fresh.restore(this::transfer);
    Arrays.fill(held, false);
  }

  private void transfer(StateChannel channel) {
    for (Stage stage : stages) {
      stage.transfer(channel);
    }
    for (Stage stage : byRow) {
      stage.transfer(channel);
    }
    for (FlagColumns each : flags) {
      each.transfer(channel);
    }
  }

  /** Empty if the rules need something that only a monitor has, such as timers. */
  public static Optional<ChunkRules> of(Plan plan, CurrentSample present, Options options) {
    if (!plan.charts().isEmpty() || plan.binds()) {
      return Optional.empty();
    }
    Set<String> named = flaggedRequirements(plan);
    List<FlagColumns> flags = new ArrayList<>();
    for (CompiledRequirement compiled : plan.compiledRequirements()) {
      if (named.contains(compiled.claim().name()) && FlagColumns.fits(compiled)) {
        flags.add(new FlagColumns(plan, compiled, present));
      }
    }
    List<Stage> stages = new ArrayList<>();
    int rowStages = 0;
    for (StageFactory factory : plan.ruleStages()) {
      stages.add(factory.create(present.cells, present.inputs, options));
      rowStages = ColumnStage.accepts(stages.getLast()) ? rowStages : stages.size();
    }
    // The flags come after the rows, so no stage among those may read one. An exact risk does not.
    List<Stage> early = stages.subList(0, rowStages);
    if (flags.size() < named.size()
        || (!named.isEmpty() && !early.stream().allMatch(ExactRisk.class::isInstance))) {
      return Optional.empty();
    }
    early.forEach(present::connect);
    return Optional.of(new ChunkRules(plan, flags, stages, rowStages));
  }

  /** Whether {@link #sample} must be called. */
  public boolean needsRows() {
    return byRow.length > 0;
  }

  /** Takes a row of a chunk while it is the present sample. */
  public void sample(CellColumns values, int row) {
    for (Stage stage : byRow) {
      stage.sample(values.time(row));
    }
    for (int cell : kept) {
      values.store(cell, row);
    }
  }

  private static Set<String> flaggedRequirements(Plan plan) {
    Set<String> named = new HashSet<>();
    Consumer<Term> note =
        part -> {
          if (part instanceof Term.Violated violated) {
            named.add(violated.requirement());
          } else if (part instanceof Term.Undecided undecided) {
            named.add(undecided.requirement());
          }
        };
    plan.model().rules().stream()
        .flatMap(rule -> Plan.terms(rule).stream())
        .forEach(term -> Trees.visit(term, unused -> {}, note));
    return named;
  }

  /** Takes a chunk, whose cells are in {@code values}; {@code runner} runs a stage on them. */
  public void add(
      Chunk chunk, CellColumns values, Consumer<ColumnStage> runner, List<RaisedAction> raised) {
    flags.forEach(each -> each.fill(chunk, values));
    stages.forEach(runner);
    List<int[]> found = new ArrayList<>();
    for (int index = 0; index < held.length; index++) {
      int condition = rules.get(index).condition();
      double[] truths = values.reals(condition);
      for (int row = 0;
          row < values.size();
          row = values.nextChange(condition, row, values.size())) {
        boolean holds = Math.abs(truths[row]) > 0;
        if (holds && !held[index]) {
          found.add(new int[] {row, index});
        }
        held[index] = holds;
      }
    }
    found.sort(Arrays::compare);
    found.forEach(at -> raised.add(raise(rules.get(at[1]), values, at[0])));
  }

  private static RaisedAction raise(Plan.Rule rule, CellColumns values, int row) {
    Cells cells = values.cells();
    List<@Nullable Object> arguments = new ArrayList<>(rule.arguments().size());
    for (int cell : rule.arguments()) {
      values.load(cell, row);
      arguments.add(cells.exact(cell));
      values.load(cell, values.size() - 1);
    }
    return new RaisedAction(
        values.time(row), rule.action(), Collections.unmodifiableList(arguments));
  }
}
