package dev.verge.engine.verdict;

import dev.verge.Estimate;
import dev.verge.Requirement.EpisodeListener;
import dev.verge.Result.Pending;
import dev.verge.Verdict;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Judges one formula from the keys of its propositional parts. It sees no sample before its start.
 */
public abstract class VerdictTracker implements Stateful {
  public static final long RESTLESS = Long.MAX_VALUE;
  public static final long FINISHED = Long.MIN_VALUE;

  private static final List<Verdict> VERDICTS = List.of(Verdict.values());

  private @Nullable Verdict permanent;
  private long decidedAt;

  /** What {@link #failed()} says, unless that is overridden. */
  protected boolean failed;

  /**
   * Takes a sample.
   *
   * @param closed no further sample will have a time up to this one
   * @param lower the keys by slot, under the worst reading of missing data
   * @param upper those under the best; the same array if nothing is missing
   */
  public abstract void sample(long time, long closed, long[] lower, long[] upper);

  /** Like {@link #sample}. Returns false if nothing that it reports has changed. */
  public boolean take(long time, long closed, long[] lower, long[] upper) {
    sample(time, closed, lower, upper);
    return true;
  }

  /** There is a sample before its start. */
  public void await(long time) {}

  /** Time passes without a sample, up to and including this instant. */
  public abstract void advance(long time);

  /** The verdict while it is not permanent. It is asked for only on demand, after some sample. */
  protected abstract Verdict current();

  /**
   * Whether a failure became certain in the last call: of p for {@code G p}, else of the formula.
   */
  public boolean failed() {
    return failed;
  }

  /** Whether missing data left that undecided in the last call. */
  public boolean undecided() {
    return verdict() == Verdict.UNKNOWN;
  }

  /** The earliest obligations that are open. */
  public abstract List<Pending> pending();

  /** The slot that {@link #quietFrom} is about. */
  public int quietSlot() {
    return 0;
  }

  /**
   * Until it is next called, the judge has no use for a sample whose lower key in {@link
   * #quietSlot} is at least this: {@link #RESTLESS} if it needs them all, {@link #FINISHED} if
   * none.
   */
  public long quietFrom() {
    return RESTLESS;
  }

  /** The slot that {@link #marginQuietFrom} is about. */
  public int marginSlot() {
    return 0;
  }

  /** A sample whose lower key in {@link #marginSlot} is less than this is of use after all. */
  public long marginQuietFrom() {
    return FINISHED;
  }

  /** For {@code G p}, p's margin at the last sample, which had these keys; NaN if not known. */
  public double margin(long[] lower, long[] upper) {
    return Double.NaN;
  }

  /** The formula's robustness on the samples so far if that is known; else NaN. */
  public double robustness() {
    return Double.NaN;
  }

  /** Likewise the formula's margin. */
  public double leastMargin() {
    return robustness();
  }

  /** Reports the episodes of {@code G p}. Other formulas have none. */
  public void onEpisode(EpisodeListener listener) {}

  /**
   * Whether it is true so far only by a {@linkplain dev.verge.lang.logic.TruncatedWitnesses
   * witness} that is not yet certain.
   */
  public boolean lacksWitness() {
    return false;
  }

  /** For {@code G p}: p is not asked for from the next sample on, which is at that time. */
  void endWindow(long time) {}

  /** After {@link #endWindow}, whether p's truth is known wherever it was asked for. */
  boolean isWindowSettled() {
    return true;
  }

  /** For {@code G p}, its episodes if each sample's truth is known at once; else null. */
  @Nullable EpisodeJoiner openEpisodes() {
    return null;
  }

  /** Whether the verdict is permanent only under an assumption. */
  public boolean isConditional() {
    return false;
  }

  /** For a requirement with {@code P}, its probability on the samples so far; else null. */
  public @Nullable Estimate estimate() {
    return null;
  }

  /** Under {@code G forall}, the objects of each episode that became certain in the last call. */
  public List<Map<String, String>> alarms() {
    return List.of();
  }

  /** Whether it knows by itself that nothing has been tested, as where there was no object. */
  public boolean isUntested() {
    return false;
  }

  /** For {@code G p}, whether p is certainly true at every sample so far. */
  boolean isMet() {
    return false;
  }

  /** Ends the run. */
  public void finish() {}

  public final Verdict verdict() {
    return permanent != null ? permanent : current();
  }

  public final boolean isDecided() {
    return permanent != null;
  }

  public final OptionalLong decidedAt() {
    return permanent != null ? OptionalLong.of(decidedAt) : OptionalLong.empty();
  }

  /** Makes the verdict permanent, unless it is already. */
  protected final void decide(boolean satisfied, long time) {
    if (permanent == null) {
      permanent = satisfied ? Verdict.SATISFIED : Verdict.VIOLATED;
      decidedAt = time;
    }
  }

  /** Withdraws a permanent verdict whose assumption has failed. */
  protected final void retract() {
    permanent = null;
  }

  /** Takes on another's permanent verdict, or its lack of one. */
  protected final void follow(VerdictTracker other) {
    permanent = other.permanent;
    decidedAt = other.decidedAt;
  }

  /** Passes a tracker that gets no more samples once it is decided, and so needs no more state. */
  public final void transferUntilDecided(StateChannel channel) {
    if (channel.version() >= 2 && channel.pass(isDecided())) {
      transferVerdict(channel);
    } else {
      transfer(channel);
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    transferVerdict(channel);
  }

  @SuppressWarnings("EnumOrdinal") // GoldenTest holds the order of the verdicts.
  private void transferVerdict(StateChannel channel) {
    int index = channel.pass(permanent == null ? -1 : permanent.ordinal());
    permanent = index < 0 ? null : VERDICTS.get(index);
    decidedAt = channel.pass(decidedAt);
  }
}
