package dev.verge.engine.environment;

import dev.verge.engine.signal.Stage;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an environment's {@link ForwardFilter} knows of paths, for those who draw them. */
public final class FilterPaths implements Stateful {
  private final ForwardFilter filter;
  private boolean wasKnown = true;
  private boolean unfounded;
  private boolean doubtful;

  /** Follows the filter of the named environment, which is among the stages. */
  public FilterPaths(List<Stage> stages, String environment) {
    filter =
        stages.stream()
            .flatMap(stage -> stage instanceof ForwardFilter it ? Stream.of(it) : Stream.empty())
            .filter(it -> it.environment.name().equals(environment))
            .findFirst()
            .orElseThrow();
    filter.belief.trace();
  }

  public int size() {
    return filter.belief.probabilities.length;
  }

  /** The states that are possible now, as a bit mask. */
  public long possible() {
    return filter.possible();
  }

  public boolean isKnown() {
    return Long.bitCount(possible()) == 1;
  }

  /** The probability of each state now. */
  public double[] belief() {
    return filter.belief.probabilities;
  }

  /**
   * For each present state a row with the probability of each state one sample earlier; null if no
   * state can have changed.
   */
  public double @Nullable [] origins() {
    return filter.moved() ? filter.belief.origins() : null;
  }

  byte[] triggers() {
    return filter.triggers();
  }

  /** Takes note of the sample that the filter has just taken. It must see every one. */
  public void sample() {
    boolean guessed = filter.moved() && guesses();
    unfounded = (unfounded || guessed) && !isKnown();
    doubtful = unfounded || (guessed && !wasKnown);
    wasKnown = isKnown();
  }

  /** Whether the belief or the origins rest on a trigger that was not known. */
  public boolean isDoubtful() {
    return doubtful;
  }

  private boolean guesses() {
    for (byte trigger : filter.triggers()) {
      if (trigger == Ternary.UNKNOWN) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void transfer(StateChannel channel) {
    wasKnown = channel.pass(wasKnown);
    unfounded = channel.pass(unfounded);
    doubtful = channel.pass(doubtful);
  }
}
