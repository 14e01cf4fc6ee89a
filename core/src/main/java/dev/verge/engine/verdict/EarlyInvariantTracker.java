package dev.verge.engine.verdict;

import dev.verge.Requirement.EpisodeListener;
import dev.verge.Result.Pending;
import dev.verge.Verdict;
import dev.verge.engine.state.StateChannel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code G p} with the verdict of its automata, and all that is said of p from another judge. */
final class EarlyInvariantTracker extends VerdictTracker {
  private final AutomatonTracker automata;
  private final VerdictTracker invariant;

  EarlyInvariantTracker(AutomatonTracker automata, VerdictTracker invariant) {
    this.automata = automata;
    this.invariant = invariant;
  }

  @Override
  public void sample(long time, long closed, long[] lower, long[] upper) {
    invariant.sample(time, closed, lower, upper);
    if (!automata.isFinished()) {
      automata.sample(time, closed, lower, upper);
      follow(automata);
    }
  }

  @Override
  public boolean take(long time, long closed, long[] lower, long[] upper) {
    boolean changed = invariant.take(time, closed, lower, upper);
    if (!automata.isFinished()) {
      changed |= automata.take(time, closed, lower, upper);
      follow(automata);
    }
    return changed;
  }

  @Override
  public void advance(long time) {
    invariant.advance(time);
    automata.advance(time);
  }

  @Override
  protected Verdict current() {
    return automata.verdict();
  }

  @Override
  public boolean isConditional() {
    return automata.isConditional();
  }

  @Override
  public boolean failed() {
    return invariant.failed() || automata.failed();
  }

  @Override
  public boolean undecided() {
    return invariant.undecided() && verdict() != Verdict.SATISFIED;
  }

  @Override
  public List<Pending> pending() {
    return verdict() == Verdict.SATISFIED ? List.of() : invariant.pending();
  }

  @Override
  public double margin(long[] lower, long[] upper) {
    return invariant.margin(lower, upper);
  }

  @Override
  public double robustness() {
    return invariant.robustness();
  }

  @Override
  public double leastMargin() {
    return invariant.leastMargin();
  }

  @Override
  public void onEpisode(EpisodeListener listener) {
    invariant.onEpisode(listener);
  }

  @Override
  @Nullable EpisodeJoiner openEpisodes() {
    return invariant.openEpisodes();
  }

  @Override
  public void finish() {
    invariant.finish();
  }

  @Override
  public void transfer(StateChannel channel) {
    super.transfer(channel);
    automata.transfer(channel);
    invariant.transfer(channel);
  }
}
