package dev.verge.online;

import dev.verge.Action;
import dev.verge.Input;
import dev.verge.Monitor;
import dev.verge.Options;
import dev.verge.Output;
import dev.verge.Report;
import dev.verge.Result;
import dev.verge.Signal;
import dev.verge.VergeException;
import dev.verge.engine.clock.RecordingClock;
import dev.verge.engine.probability.ProbabilityEngine;
import dev.verge.engine.signal.ClockSamples;
import dev.verge.engine.signal.InputState;
import dev.verge.engine.signal.SampleAction;
import dev.verge.engine.signal.Stage;
import dev.verge.engine.signal.TextSpellings;
import dev.verge.engine.state.Snapshot;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.StateHandover;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.statechart.ChartRun;
import dev.verge.engine.term.RoutineEvaluation;
import dev.verge.engine.verdict.BindingTracker;
import dev.verge.engine.verdict.VerdictTracker;
import dev.verge.engine.window.live.CertainStream;
import dev.verge.lang.logic.SilenceCauses;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.CurrentSample;
import dev.verge.plan.Plan;
import dev.verge.plan.RunErrors;
import dev.verge.plan.RunTimeLimit;
import dev.verge.plan.StageGate;
import dev.verge.plan.Strategy;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The {@link Monitor}: keeps the clock, and runs the parts of one step in order. */
public final class LiveMonitor implements Monitor, Stateful {
  private final MonitorTemplate template;
  private final Options options;
  private final Plan plan;
  private final CurrentSample present;
  private final InputState inputs;
  private final @Nullable SampleAction stages;
  private final RoutineEvaluation leaves;
  private final ActiveRequirements activeRequirements;
  private final List<LiveRequirement> requirements;
  private final LiveMachines machines;
  private final RulesAndOutputs reactions;
  private final boolean reacts;
  private final boolean draws;
  private final TextSpellings[] spellings;

  /** Null if the clock makes no samples. */
  private final @Nullable LiveSilence silence;

  /** No further sample can have a time up to this one. */
  private long closed = Long.MIN_VALUE;

  /** Times up to this one are known to lie in the run's {@link RunTimeLimit}. */
  private long latest = Long.MIN_VALUE;

  /** The time that was last advanced to. */
  private long advanced = Long.MIN_VALUE;

  /**
   * Reaches the one series that is followed in one step, which each load on the way would delay.
   */
  private @Nullable CertainStream series;

  private long late;
  private boolean finished;

  /** For a run that is one table. */
  public LiveMonitor(MonitorTemplate template, Options options) {
    this(template, options, null);
  }

  /** For one group of a run's requirements, if given the clock that the groups share. */
  public LiveMonitor(MonitorTemplate template, Options options, @Nullable RecordingClock clock) {
    this.template = template;
    this.options = options;
    plan = template.plan;
    present = new CurrentSample(plan, options, clock == null ? new RecordingClock() : clock);
    inputs = present.inputs;
    SilenceCauses causes = plan.sampleRule().silence();
    silence = causes.isEmpty() ? null : new LiveSilence(plan, present);
    StageGate gate = clock == null && silence == null ? null : present.gate;
    spellings = plan.faults().newSpellings();
    stages = withSpellings(gate == null ? present.stages() : gate::sample);
    leaves = plan.leaves().on(present.cells);
    activeRequirements = new ActiveRequirements(() -> series = null);
    LiveRequirement[] all = new LiveRequirement[plan.compiledRequirements().size()];
    Arrays.setAll(all, this::begin);
    requirements = List.of(all);
    activeRequirements.enrol(requirements);
    machines = new LiveMachines(present.charts());
    reactions = new RulesAndOutputs(plan, present, options, this::requirement);
    reacts = reactions.computesEverySample() || !template.rulesReadOnlyFlags || !machines.isEmpty();
    activeRequirements.flagged = reacts;
    draws = !plan.chances().isEmpty() || present.created().stream().anyMatch(Stage::draws);
  }

  private @Nullable SampleAction withSpellings(@Nullable SampleAction first) {
    if (spellings.length == 0) {
      return first;
    }
    return time -> {
      if (first != null) {
        first.sample(time);
      }
      for (TextSpellings each : spellings) {
        each.see(inputs, present.cells);
      }
    };
  }

  private LiveRequirement begin(int index) {
    CompiledRequirement compiled = plan.compiledRequirements().get(index);
    MonitorTemplate.Bench bench = template.benches().get(index);
    VerdictTracker judge =
        bench.judge() != null
            ? bench.judge().get()
            : compiled.strategy() instanceof Strategy.ByBindings it
                ? new BindingTracker(compiled, it.live(), present, options)
                : ProbabilityEngine.judge(
                    Objects.requireNonNull(plan.chances().get(compiled.claim().name())),
                    present,
                    options);
    VerdictTracker vacuity = bench.vacuity() == null ? null : bench.vacuity().get();
    return new LiveRequirement(
        compiled,
        plan.slots(),
        inputs,
        leaves,
        activeRequirements,
        silence != null,
        judge,
        vacuity);
  }

  @Override
  public Input input(String name) {
    int index = RunErrors.find("input", name, template.inputs);
    if (plan.model().signals().get(index).source() instanceof Signal.Reports) {
      throw new VergeException(
          "the input '" + name + "' comes from context reports, and cannot be set");
    } else if (plan.model().signals().get(index).source() instanceof Signal.Member member) {
      throw new VergeException(
          "'" + name + "' comes from the frames of '" + member.set() + "', and cannot be set");
    }
    return inputs.port(index);
  }

  @Override
  public RuleSubject requirement(String name) {
    int index = RunErrors.find("requirement", name, template.requirements);
    return index < requirements.size() ? requirements.get(index) : machines.handle(name);
  }

  @Override
  public void onEnter(String machine, String state, LongConsumer handler) {
    machines.onEnter(machine, state, handler);
  }

  @Override
  public Output output(String name) {
    int index = RunErrors.find("output", name, List.copyOf(plan.outputs().keySet()));
    return new CellOutput(name, present.cells, List.copyOf(plan.outputs().values()).get(index));
  }

  @Override
  public void onAction(String name, Consumer<Action> handler) {
    List<String> actions = plan.rules().stream().map(Plan.Rule::action).toList();
    reactions.onAction(actions.get(RunErrors.find("action", name, actions)), handler);
  }

  /** Calls the handler when one rule fires, by its place in the plan. */
  public void onRule(int index, Consumer<Action> handler) {
    reactions.onRule(index, handler);
  }

  @Override
  public void step(long nanos) {
    if (nanos > closed && nanos <= latest && silence == null && inputs.sampleIfUsual(nanos)) {
      judge(nanos, nanos);
    } else {
      stepUnusual(nanos);
    }
  }

  private void stepUnusual(long nanos) {
    long time = admit(nanos);
    judge(time, time);
  }

  @Override
  public void stepTied(long nanos) {
    long time = admit(nanos);
    judge(time, time - 1);
  }

  /** Has the inputs take a sample, after any that the clock makes first. Returns its time. */
  private long admit(long nanos) {
    if (finished) {
      throw new IllegalStateException("the run is finished; reset the monitor to start another");
    }
    long time = nanos;
    if (nanos <= closed && inputs.samples() > 0) {
      late++;
      time = closed + 1;
    } else if (nanos > latest || inputs.samples() == 0) {
      latest = RunTimeLimit.end(inputs.samples() == 0 ? nanos : inputs.firstTime(), nanos);
    }
    sample(time);
    return time;
  }

  private void sample(long time) {
    if (silence == null) {
      inputs.sample(time);
    } else {
      long due;
      while ((due = silence.beforeRow(time)) > closed) {
        sampleByClock(due);
      }
      if (due == time - 1) {
        // Time was advanced over the silence's last instant, so that is tied with the row instead.
        sampleByClock(time, due);
      }
      silence.sampleRow(time);
    }
  }

  /**
   * When the clock next makes a sample, before the row at that time whose values have been set;
   * {@link ClockSamples#NONE} if it makes none.
   */
  public long nextClockSample(long before) {
    long due = silence == null ? ClockSamples.NONE : silence.beforeRow(before);
    return due > closed ? due : ClockSamples.NONE;
  }

  /** Makes that sample. What has been set stays set for the row. */
  public void sampleByClock(long time) {
    sampleByClock(time, time);
  }

  private void sampleByClock(long time, long closing) {
    LiveSilence own = Objects.requireNonNull(silence);
    own.sampleByClock(time);
    try {
      judge(time, closing);
    } finally {
      own.pending.resume();
    }
  }

  private void judge(long time, long closing) {
    closed = closing;
    try {
      if (stages != null) {
        stages.sample(time);
      }
      if (!leaves.runIfCertain()) {
        leaves.run();
        judgeLeaves(time, closing);
      } else if (series != null) {
        series.sample(time, closing, leaves.lower());
      } else {
        judgeLeaves(time, closing);
      }
    } catch (ArithmeticException e) {
      throw RunErrors.overflow(time, e);
    }
  }

  private void judgeLeaves(long time, long closing) {
    long[] lower = leaves.lower();
    long[] upper = leaves.upper();
    activeRequirements.sample(time, closing, lower, upper);
    if (activeRequirements.followsSeries()) {
      series = activeRequirements.follow(time, closing, lower, upper);
    }
    if (activeRequirements.flagged) {
      react(time, true);
    }
  }

  @Override
  public void advance(long nanos) {
    long first = hasBegun() || silence == null ? ClockSamples.NONE : silence.upTo(nanos);
    if (first != ClockSamples.NONE) {
      sampleByClock(first);
    }
    if (!hasBegun() || nanos <= closed) {
      return;
    }
    latest = RunTimeLimit.end(inputs.firstTime(), nanos);
    for (long stops = 1; nanos > closed; stops++) {
      if (stops > ChartRun.MAX_TICKS) {
        throw new VergeException(
            "timers fired more than " + ChartRun.MAX_TICKS + " times in one advance");
      }
      long time = Math.min(nanos, machines.nextTimer());
      long due = silence == null ? ClockSamples.NONE : silence.upTo(time);
      if (due > closed) {
        sampleByClock(due);
      } else {
        pass(time);
      }
    }
  }

  private void pass(long time) {
    advanced = time;
    closed = time;
    present.advance(time);
    for (int index = 0; index < requirements.size(); index++) {
      requirements.get(index).advance(time);
    }
    react(time, false);
  }

  private void react(long time, boolean sampled) {
    activeRequirements.flagged = reacts;
    machines.close(closed);
    reactions.run(time, sampled);
    machines.deliver();
  }

  /** Lets time pass up to the end of the recording, which ends every silence. */
  public void endSilence(long end) {
    advance(end - 1);
    if (silence != null && hasBegun() && !finished && silence.isEndedBy(end)) {
      sampleByClock(Math.max(end, closed + 1));
    }
    advance(end);
  }

  /** When a machine's next timer is due; the largest long if none is running. */
  public long nextTimer() {
    return machines.nextTimer();
  }

  /** Whether there has been a sample. */
  public boolean hasBegun() {
    return inputs.samples() > 0;
  }

  public long lateSamples() {
    return late;
  }

  /** Whether it draws random numbers. */
  public boolean draws() {
    return draws;
  }

  @Override
  public void finish() {
    if (!finished) {
      endSilence(time());
      finished = true;
      closed = Long.MAX_VALUE;
      requirements.forEach(LiveRequirement::finish);
    }
  }

  @Override
  public long time() {
    return Math.max(advanced, inputs.now());
  }

  @Override
  public Report report() {
    return report(time());
  }

  /** The run so far, in a recording that has lasted until that time. */
  public Report report(long end) {
    Map<String, Result> results = new LinkedHashMap<>();
    for (int index = 0; index < requirements.size(); index++) {
      Result result = requirements.get(index).result(end);
      results.put(
          requirements.get(index).name(),
          plan.remarks().annotate(index, result, present, plan.catalog()));
    }
    return new Report(
        inputs.rows(),
        inputs.start(),
        end,
        late,
        present.results(results, plan.reported()),
        inputs.feeds(end),
        present.surprises(),
        plan.faults().find(inputs, spellings, end));
  }

  @Override
  public void reset() {
    template.fresh(options).restore(this);
  }

  @Override
  public byte[] snapshot() {
    return Snapshot.save(this::transferMarked, identity());
  }

  @Override
  public void restore(byte[] snapshot) {
    MonitorTemplate former = Snapshot.isOfFirstRelease(snapshot) ? template.former() : template;
    if (former.equals(template)) {
      Snapshot.restore(snapshot, this::transferMarked, identity());
      return;
    }
    // A corrected rule has the same cells and judges as before. Only the code of the leaves
    // differs.
    LiveMonitor saved = new LiveMonitor(former, options);
    for (int index = 0; index < requirements.size(); index++) {
      if (requirements.get(index).series.isFollowed()) {
        saved.requirements.get(index).series.listen((time, robustness) -> {});
      }
    }
    Snapshot.restore(snapshot, saved::transferMarked, saved.identity());
    StateHandover.copy(saved::transferWithoutLeaves, this::transferWithoutLeaves);
    leaves.run();
  }

  private long identity() {
    return template.identity(draws, options);
  }

  /** Passes the state, with a mark of how it is laid out. */
  public void transferMarked(StateChannel channel) {
    channel.expect(template.marks().structure());
    transfer(channel);
  }

  @Override
  public void transfer(StateChannel channel) {
    transfer(channel, false);
  }

  private void transferWithoutLeaves(StateChannel channel) {
    transfer(channel, true);
  }

  private void transfer(StateChannel channel, boolean withoutLeaves) {
    closed = channel.pass(closed);

    latest = Long.MIN_VALUE;
    advanced = channel.pass(advanced);
    long clockSamples = channel.version() < 2 ? channel.pass(0L) : 0;
    late = channel.pass(late);
    finished = channel.pass(finished);
    present.transfer(channel);
    if (channel.version() < 2) {
      inputs.restoreClockSamples(clockSamples);
    }
    if (silence != null && (withoutLeaves || channel.version() < 2)) {
      silence.resume();
    } else if (silence != null) {
      silence.transfer(channel);
    }
    for (int index = 0; index < spellings.length; index++) {
      spellings[index].transfer(channel);
    }
    if (!withoutLeaves) {
      leaves.transfer(channel);
    }
    for (int index = 0; index < requirements.size(); index++) {
      requirements.get(index).transfer(channel);
    }
    activeRequirements.update();
    machines.transfer(channel);
    reactions.transfer(channel);
  }
}
