package dev.verge.plan;

import dev.verge.Signal;
import dev.verge.VergeException;
import dev.verge.engine.environment.ForwardFilter;
import dev.verge.engine.signal.ClockSamples;
import dev.verge.engine.signal.InputState;
import dev.verge.engine.signal.Stage;
import dev.verge.engine.statechart.ChartRun;
import dev.verge.lang.logic.ModelSlice;
import dev.verge.lang.logic.SampleRule;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.text.Spelling;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps from environments and machines the samples that are not their own: those on the other
 * topics of a requirement that reads them, and those that the clock makes for it. Each would be one
 * more step.
 */
public final class StageGate {
  /**
   * Which samples a stage takes.
   *
   * @param inputs among several topics, those with a new value of one of these; all, if it is empty
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Own(int[] inputs, boolean clockSamples) {}

  private static final long MOST_TIMER_SAMPLES = 10_000_000;

  private final Plan plan;
  private final InputState inputs;
  private final List<Stage> stages;
  private final ChartRun[] timed;
  private @Nullable Own @Nullable [] own;

  /** The time of a sample that the clock makes only for a timer. */
  private long timerSample = ClockSamples.NONE;

  // How often a sample for a timer has been asked for before one row.
  private long row;
  private long asked;

  StageGate(Plan plan, InputState inputs, List<Stage> stages) {
    this.plan = plan;
    this.inputs = inputs;
    this.stages = stages;
    Set<String> read = plan.sampleRule().silence().timedMachines();
    timed =
        stages.stream()
            .flatMap(stage -> stage instanceof ChartRun run ? Stream.of(run) : Stream.empty())
            .filter(run -> run.chart().machines().stream().anyMatch(it -> read.contains(it.name())))
            .toArray(ChartRun[]::new);
  }

  /** Whether a stage is one that must not get every sample. */
  static boolean concerns(Stage stage) {
    return stage instanceof ForwardFilter || stage instanceof ChartRun;
  }

  /** Runs the stages on the sample that the inputs have just taken. */
  public void sample(long time) {
    boolean unusual =
        inputs.samples() > 1 && (inputs.isByClock() || inputs.clock().hasSeveralTopics());
    boolean forTimer = time == timerSample && inputs.isByClock();
    for (int index = 0; index < stages.size(); index++) {
      if (forTimer && stages.get(index) instanceof ChartRun run) {
        run.showTimers(time);
      } else if (!unusual || takes(own()[index])) {
        stages.get(index).sample(time);
      } else {
        stages.get(index).skip(time);
      }
    }
  }

  /** Whether the sample that {@link #nextClockSample} gave last is only for a timer. */
  public boolean isTimerNext() {
    return timerSample != ClockSamples.NONE;
  }

  /** Says so of the next sample, for a run whose samples were found by another. */
  public void expectTimer(long time) {
    timerSample = time;
  }

  /** Another run may follow, whose timers count afresh. */
  void forgetTimers() {
    timerSample = ClockSamples.NONE;
    asked = 0;
  }

  private long nextShowing() {
    long next = Long.MAX_VALUE;
    for (ChartRun run : timed) {
      next = Math.min(next, run.nextShowing());
    }
    return next;
  }

  /**
   * The next sample that the clock makes before a time, given the next that it makes for other
   * causes. There is one at each timer of a machine that a formula reads, or {@code G !m.late}
   * would miss a state that is entered and left between two rows.
   */
  public long nextClockSample(long before, long other) {
    long next = inputs.samples() == 0 ? Long.MAX_VALUE : nextShowing();
    if (next >= before || (other != ClockSamples.NONE && other <= next)) {
      timerSample = ClockSamples.NONE;
      return other;
    }
    timerSample = next;
    asked = before == row ? asked + 1 : 0;
    row = before;
    if (asked > MOST_TIMER_SAMPLES) {
      throw new VergeException(
          "a formula reads a machine whose timers fire millions of times before the sample at "
              + Spelling.seconds(before));
    }
    return next;
  }

  private boolean takes(@Nullable Own stage) {
    if (stage == null || inputs.isByClock()) {
      return stage == null || stage.clockSamples;
    }
    for (int input : stage.inputs) {
      if (inputs.isRenewed(input)) {
        return true;
      }
    }
    return stage.inputs.length == 0;
  }

  private @Nullable Own[] own() {
    if (own == null) {
      ModelSlice.Index index = new ModelSlice.Index(plan.model());
      own = stages.stream().map(stage -> find(stage, index.empty())).toArray(Own[]::new);
    }
    return own;
  }

  private @Nullable Own find(Stage stage, ModelSlice slice) {
    if (stage instanceof ForwardFilter filter) {
      slice.addEnvironment(filter.environment().name());
      return new Own(sampled(slice), filter.environment().period() > 0);
    } else if (stage instanceof ChartRun run) {
      slice.addRequirement(run.chart().machines().getFirst().name());
      return new Own(sampled(slice), !slice.sampleRule().silence().inOneTable().isEmpty());
    }
    return null;
  }

  /** Context reports have no messages in the run, and so are looked at in every sample. */
  private int[] sampled(ModelSlice slice) {
    SpecModel model = plan.model();
    SampleRule rule = slice.sampleRule();
    boolean all =
        rule.inputs().containsAll(plan.sampleRule().inputs())
            || model.signals().stream()
                .anyMatch(
                    it ->
                        it.source() instanceof Signal.Reports
                            && slice.inputs().contains(it.name()));
    return IntStream.range(0, all ? 0 : model.signals().size())
        .filter(input -> rule.inputs().contains(model.signals().get(input).name()))
        .toArray();
  }
}
