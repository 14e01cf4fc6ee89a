package dev.verge.online;

import dev.verge.Estimate;
import dev.verge.Hops;
import dev.verge.Result;
import dev.verge.Verdict;
import dev.verge.VergeException;
import dev.verge.engine.hybrid.HybridEncoding;
import dev.verge.engine.hybrid.HybridResults;
import dev.verge.engine.result.ResultBuilder;
import dev.verge.engine.signal.InputState;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.term.Cells;
import dev.verge.engine.term.RoutineEvaluation;
import dev.verge.engine.verdict.BindingTracker;
import dev.verge.engine.verdict.EarlyFailures;
import dev.verge.engine.verdict.VerdictTracker;
import dev.verge.engine.verdict.VerdictTrackers;
import dev.verge.lang.logic.Formula;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.EmptyWindowFinder;
import dev.verge.plan.LeafSlots;
import dev.verge.plan.Strategy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One requirement in a live run: it waits for its inputs, and then feeds its judge. */
final class LiveRequirement implements RuleSubject, Stateful {
  private static final int NO_CELL = -1;

  private final CompiledRequirement compiled;
  private final @Nullable HybridEncoding scale;
  private final InputState inputs;
  private final RoutineEvaluation leaves;
  private final VerdictTracker judge;
  private final @Nullable VerdictTracker vacuity;

  /** As {@link CompiledRequirement#watchesWitnesses}; else null. */
  private @Nullable VerdictTracker recorded;

  private final EmptyWindowFinder coverage;
  private final LeafSlots slots;
  private final List<EpisodeListener> listeners = new ArrayList<>(0);
  private final int quietSlot;
  final int marginSlot;

  private final ActiveRequirements activeRequirements;
  final LiveSeries series;

  /** The next requirement in the {@link ActiveRequirements}. */
  @Nullable LiveRequirement next;

  /** The verdict, if it has been asked for since the judge last worked. */
  private @Nullable Verdict known;

  private @Nullable Cells cells;
  private int violatedCell = NO_CELL;
  private int unknownCell = NO_CELL;

  private boolean started;

  /** Null unless it is {@code G p} and had samples before its start. */
  private @Nullable EarlyFailures early;

  /** Whether only the judge still needs samples. */
  private boolean routine;

  private long quietFrom = VerdictTracker.RESTLESS;

  /** As {@link VerdictTracker#marginQuietFrom}. */
  long marginQuietFrom = VerdictTracker.FINISHED;

  LiveRequirement(
      CompiledRequirement compiled,
      LeafSlots slots,
      InputState inputs,
      RoutineEvaluation leaves,
      ActiveRequirements activeRequirements,
      boolean hasClockSamples,
      VerdictTracker judge,
      @Nullable VerdictTracker vacuity) {
    this.compiled = compiled;
    scale = compiled.scale().orElse(null);
    this.activeRequirements = activeRequirements;
    this.slots = slots;
    recorded =
        compiled.watchesWitnesses() ? VerdictTrackers.threeValued(compiled, slots).get() : null;
    series = new LiveSeries(compiled, slots, inputs, hasClockSamples);
    this.inputs = inputs;
    this.leaves = leaves;
    this.judge = judge;
    quietSlot = judge.quietSlot();
    marginSlot = judge.marginSlot();
    this.vacuity = vacuity;
    coverage = new EmptyWindowFinder(compiled.isDense() ? Formula.TRUE : compiled.formula());
  }

  /** Whether a sample with these lower bounds is of any use. */
  boolean wants(long[] lower) {
    return lower[quietSlot] < quietFrom
        || (marginQuietFrom != VerdictTracker.FINISHED && lower[marginSlot] < marginQuietFrom);
  }

  void sample(long time, long closed, long[] lower, long[] upper) {
    if (!routine) {
      if (prepare(time, closed, lower, upper)) {
        judge.sample(time, closed, lower, upper);
        worked();
      }
      publish();
    } else if (judge.take(time, closed, lower, upper)) {
      worked();
      publish();
    }
  }

  /** From now on, keeps {@code violated} or else {@code unknown} of this requirement in a cell. */
  void publishTo(Cells into, boolean violated, int cell) {
    cells = into;
    violatedCell = violated ? cell : violatedCell;
    unknownCell = violated ? unknownCell : cell;
  }

  private void publish() {
    if (cells != null) {
      publish(cells, violatedCell, true);
      publish(cells, unknownCell, false);
    }
  }

  private void publish(Cells into, int cell, boolean violated) {
    if (cell != NO_CELL) {
      boolean value = flag(violated);
      activeRequirements.flagged |= value || into.isTrue(cell);
      into.setFlag(cell, value);
    }
  }

  private void worked() {
    known = null;
    quietFrom = routine ? judge.quietFrom() : VerdictTracker.RESTLESS;
    marginQuietFrom = judge.marginQuietFrom();
    activeRequirements.stir();
    if (isFinished()) {
      activeRequirements.update();
    }
  }

  int quietSlot() {
    return quietSlot;
  }

  /** As {@link VerdictTracker#quietFrom}. */
  long quietFrom() {
    return quietFrom;
  }

  /** Whether it needs no more samples. */
  boolean isFinished() {
    return quietFrom == VerdictTracker.FINISHED;
  }

  /** Does the work that ends early in most runs. Returns whether the requirement has started. */
  private boolean prepare(long time, long closed, long[] lower, long[] upper) {
    started = started || inputs.have(compiled.inputs());
    if (early != null || (!started && countsEarlySamples())) {
      if (started) {
        early().start(time, judge);
      }
      early().sample(time, closed, lower, upper);
      known = null;
    }
    if (!started) {
      judge.await(time);
      return false;
    }
    if (recorded != null) {
      recorded.sample(time, closed, lower, upper);
    }
    if (!coverage.isSettled()) {
      coverage.sample(time);
    }
    if (vacuity != null && !vacuity.isDecided()) {
      vacuity.sample(time, closed, lower, upper);
    }
    routine =
        coverage.isSettled()
            && (vacuity == null || vacuity.isDecided())
            && (early == null || early.isOver())
            && recorded == null;
    return true;
  }

  private boolean countsEarlySamples() {
    return judge instanceof BindingTracker it
        ? it.countsEarlySamples()
        : EarlyFailures.appliesTo(compiled);
  }

  private EarlyFailures early() {
    if (early == null) {
      early =
          judge instanceof BindingTracker it
              ? new EarlyFailures(it.twin())
              : new EarlyFailures(compiled, slots);
      listeners.forEach(early::onEpisode);
    }
    return early;
  }

  void advance(long time) {
    if (early != null) {
      early.advance(time);
      known = null;
    }
    if (started && !isFinished()) {
      judge.advance(time);
      if (recorded != null) {
        recorded.advance(time);
      }
      if (vacuity != null && !vacuity.isDecided() && compiled.isDense()) {
        vacuity.advance(time);
      }
      worked();
    }
    publish();
    series.advance(time);
  }

  void finish() {
    if (early != null) {
      early.finish();
    }
    if (started) {
      judge.finish();
      known = null;
    }
    series.finish();
  }

  @Override
  public boolean flag(boolean violated) {
    boolean failedEarly = early != null && early.failedNow();
    return violated
        ? failedEarly || (started && judge.failed())
        : started ? judge.undecided() : !failedEarly;
  }

  @Override
  public List<Map<String, String>> alarms() {
    return early == null || early.alarms().isEmpty()
        ? judge.alarms()
        : Stream.concat(early.alarms().stream(), judge.alarms().stream()).toList();
  }

  private boolean lacksWitness() {
    return recorded == null
        ? judge.lacksWitness()
        : recorded.verdict() == Verdict.CURRENTLY_SATISFIED && recorded.lacksWitness();
  }

  Result result(long end) {
    Verdict verdict = started ? judge.verdict() : Verdict.UNKNOWN;
    boolean vacuous =
        started
            && vacuity != null
            && (vacuity.verdict() == Verdict.CURRENTLY_SATISFIED
                || vacuity.verdict() == Verdict.SATISFIED);
    ResultBuilder draft =
        new ResultBuilder(
            verdict,
            judge.decidedAt(),
            started ? judge.robustness() : Double.NaN,
            compiled.isOpen(verdict) || (verdict == Verdict.CURRENTLY_SATISFIED && lacksWitness()));
    draft.conditional = judge.isConditional();
    draft.margin = started ? judge.leastMargin() : Double.NaN;
    draft.vacuous = vacuous || (started && judge.isUntested());
    draft.pending = started ? judge.pending() : List.of();
    draft.emptyWindows = coverage.emptyWindows(end);
    draft.estimate = estimate().orElse(null);
    if (early != null) {
      early.amend(draft);
    }
    return compiled.unpack(draft.result());
  }

  @Override
  public Optional<Estimate> estimate() {
    return Optional.ofNullable(started ? judge.estimate() : null);
  }

  @Override
  public String name() {
    return compiled.claim().name();
  }

  @Override
  public Verdict verdict() {
    if (known == null) {
      known =
          early != null && early.hasFailed()
              ? Verdict.VIOLATED
              : started ? judge.verdict() : Verdict.UNKNOWN;
    }
    return known;
  }

  @Override
  public double margin() {
    return scale == null ? judgedMargin() : scale.robustness(judgedMargin());
  }

  @Override
  public Optional<Hops> hops() {
    return compiled.scale().map(pairs -> pairs.hops(judgedMargin()));
  }

  private double judgedMargin() {
    return started ? judge.margin(leaves.lower(), leaves.upper()) : Double.NaN;
  }

  @Override
  public void onRobustness(RobustnessListener listener) {
    if (started) {
      throw new IllegalStateException("listen for robustness before the first sample");
    }
    if (compiled.claim().chance() != null) {
      throw new VergeException(
          "the requirement '" + name() + "' has a P, and so no robustness at each sample");
    }
    if (compiled.strategy() instanceof Strategy.ByBindings) {
      throw new VergeException(
          "the requirement '"
              + name()
              + "' has 'G forall' or 'freeze', so a monitor has no robustness of it at each sample");
    }
    series.listen(scale == null ? listener : HybridResults.listener(scale, listener));
    activeRequirements.update();
  }

  @Override
  public void onEpisode(EpisodeListener listener) {
    listeners.add(scale == null ? listener : HybridResults.listener(scale, listener));
    judge.onEpisode(listeners.getLast());
    if (early != null) {
      early.onEpisode(listeners.getLast());
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    known = null;
    started = channel.pass(started);
    routine = channel.pass(routine);
    quietFrom = channel.pass(quietFrom);
    judge.transfer(channel);
    marginQuietFrom = judge.marginQuietFrom();
    coverage.transfer(channel);
    if (vacuity != null) {
      vacuity.transferUntilDecided(channel);
    }
    series.transfer(channel, started);
    if (channel.version() < 2 || !channel.pass(recorded != null)) {
      recorded = null; // Version 1 had none, and it cannot begin in the middle of a run.
    } else {
      recorded = recorded == null ? VerdictTrackers.threeValued(compiled, slots).get() : recorded;
      recorded.transfer(channel);
    }
    if (channel.version() >= 2 && channel.pass(early != null)) {
      early().transfer(channel);
    } else {
      early = null;
    }
  }
}
