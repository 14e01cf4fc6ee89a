package dev.verge.engine.verdict;

import dev.verge.engine.state.LongQueue;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Trees;
import dev.verge.plan.LeafSlots;
import java.util.List;
import java.util.Optional;

/**
 * The samples since the earliest open deadline of a bounded response, {@code G (a -> F[0, d] b)}.
 * Most deadlines are met in time, and then these samples are simply forgotten. Only when a deadline
 * passes, data is missing or someone asks for particulars are they shown to the judge.
 */
final class WaitingSamples {
  /** Bounds the work of the step that shows them all to the judge. */
  private static final int MAX_SAMPLES = 1024;

  /** The slots of {@code !a} and {@code b}, and d. */
  record Response(int guard, int reply, long deadline) {
    /**
     * Empty unless the body of {@code G} is its guard or such a reply, with no temporal operator in
     * b.
     */
    static Optional<Response> of(Formula body, int guard, LeafSlots slots) {
      List<Formula> options = Trees.operands(body);
      for (Formula option : options) {
        if (guard != ObligationTracker.UNGUARDED
            && options.size() == 2
            && option instanceof Formula.Eventually soon
            && soon.window().from() == 0
            && soon.window().isBounded()
            && Trees.isPropositional(soon.operand())) {
          return Optional.of(
              new Response(guard, slots.applyAsInt(soon.operand()), soon.window().to()));
        }
      }
      return Optional.empty();
    }
  }

  /** Takes a sample in which nothing is missing. */
  interface Receiver {
    void take(long time, long[] keys);
  }

  private final int guard;
  private final int reply;
  private final long deadline;
  private final long[] keys;

  /** For each, twice its distance from the first, plus 1 if a is false there. */
  private final LongQueue samples = new LongQueue();

  private long since;

  WaitingSamples(Response response) {
    guard = response.guard;
    reply = response.reply;
    deadline = response.deadline;
    keys = new long[Math.max(guard, reply) + 1];
  }

  boolean isEmpty() {
    return samples.isEmpty();
  }

  /** Whether the earliest deadline has passed, if no sample comes up to that time. */
  boolean isDue(long time) {
    return time - since >= deadline;
  }

  /** Takes a sample in which nothing is missing, unless it needs the judge. */
  boolean offer(long time, long[] present) {
    since = samples.isEmpty() ? time : since;
    if (RobustnessBits.isTrue(present[reply]) && time - since <= deadline) {
      samples.dropBefore(samples.end());
      return true;
    }
    if (isDue(time) || samples.end() - samples.start() == MAX_SAMPLES) {
      return false;
    }
    samples.add(2 * (time - since) + (RobustnessBits.isTrue(present[guard]) ? 1 : 0));
    return true;
  }

  /** Passes them all on, in order. */
  void drain(Receiver receiver) {
    for (long index = samples.start(); index < samples.end(); index++) {
      keys[reply] = RobustnessBits.FALSE;
      keys[guard] = RobustnessBits.of(samples.get(index) % 2 == 1);
      receiver.take(since + samples.get(index) / 2, keys);
    }
    samples.dropBefore(samples.end());
  }
}
