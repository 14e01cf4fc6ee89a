package dev.verge.engine.verdict;

import dev.verge.Result.Pending;
import dev.verge.Verdict;
import dev.verge.engine.state.LowerUpperPair;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.threevalued.AssumedFuture;
import dev.verge.engine.threevalued.TrackNetwork;
import dev.verge.engine.threevalued.TruthInterval;
import dev.verge.engine.threevalued.TruthTrack;
import dev.verge.plan.CompiledRequirement;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Any formula, by three-valued evaluation at its first sample. */
final class FormulaTracker extends VerdictTracker {
  private final CompiledRequirement compiled;
  private final LowerUpperPair<TrackNetwork> readings;
  private final DetailRetention recall;

  /** If not, what becomes certainly true need not be noticed at once. */
  private final boolean mayBeSatisfied;

  /** The verdict, if it has been asked for since the last review. */
  private @Nullable Verdict known;

  private long start;

  FormulaTracker(
      CompiledRequirement compiled,
      Supplier<TrackNetwork> networks,
      DetailRetention recall,
      boolean mayBeSatisfied) {
    this.recall = recall;
    this.compiled = compiled;
    this.mayBeSatisfied = mayBeSatisfied;
    readings = new LowerUpperPair<>(networks);
  }

  @Override
  public void sample(long time, long closed, long[] lower, long[] upper) {
    failed = false;
    if (isDecided()) {
      return;
    }
    TrackNetwork worst = readings.lower();
    if (worst.size() == 0) {
      start = time;
    }
    boolean worked =
        readings.forkIf(worst.tellsApart(lower, upper))
            && add(readings.upper(), time, closed, upper);
    if (add(worst, time, closed, lower) || worked) {
      review(time);
    }
  }

  /** Returns whether the sample needs a review. */
  private boolean add(TrackNetwork network, long time, long closed, long[] keys) {
    if (network.repeat(time, closed, keys)) {
      return false;
    }
    network.add(time, closed, keys);
    network.keepOnly(0, 1, TruthTrack.NOWHERE);
    network.merge(recall.merging());
    return true;
  }

  @Override
  public void advance(long time) {
    failed = false;
    if (!isDecided()) {
      readings.lower().advance(time);
      readings.upper().advance(time);
      review(time);
    }
  }

  private void review(long time) {
    known = null;
    failed = !holds(readings.upper(), AssumedFuture.BEST);
    if (failed || holds(readings.lower(), AssumedFuture.WORST)) {
      decide(!failed, time);
    }
    if (recall.resting()) {
      readings.lower().rest(mayBeSatisfied);
      readings.upper().rest(mayBeSatisfied);
    }
  }

  private static boolean holds(TrackNetwork network, AssumedFuture outlook) {
    network.catchUp();
    return TruthInterval.value(network.root().run(0, outlook));
  }

  @Override
  protected Verdict current() {
    known = known == null ? soFar() : known;
    return known;
  }

  private Verdict soFar() {
    if (holds(readings.lower(), AssumedFuture.NONE)) {
      return Verdict.CURRENTLY_SATISFIED;
    }
    return holds(readings.upper(), AssumedFuture.NONE)
        ? Verdict.UNKNOWN
        : Verdict.CURRENTLY_VIOLATED;
  }

  @Override
  public boolean lacksWitness() {
    return !isDecided()
        && readings.lower().awaitsWitnesses()
        && !holds(readings.lower(), AssumedFuture.WITNESSED);
  }

  @Override
  public List<Pending> pending() {
    return compiled.pending(verdict(), start);
  }

  @Override
  public long quietFrom() {
    return isDecided() && !failed ? FINISHED : RESTLESS;
  }

  @Override
  public void transfer(StateChannel channel) {
    super.transfer(channel);
    readings.transfer(channel);
    known = null;
    start = channel.pass(start);
    failed = channel.pass(failed);
  }
}
