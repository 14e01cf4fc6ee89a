package dev.verge.engine.signal;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.engine.clock.RecordingClock;
import dev.verge.engine.state.LongQueue;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the inputs that dropped out: those that were silent for more than ten usual intervals and
 * 100 ms. The usual interval is the 90th percentile, so bursts and short first steps do not count
 * against a sensor. It is known only when the run reports, and so the longest silences are kept.
 */
public final class DropoutDetector implements Stateful {
  /** No silence up to this long is a dropout. */
  static final long SHORTEST = 100_000_000;

  static final int FACTOR = 10;
  private static final int LEAST_ROWS = 20;
  private static final int LEAST_VALUES = 5;

  /** A time without a new value. If it is the wait for the first, it begins with the recording. */
  public record Silence(long since, long length, boolean beforeFirstValue) {}

  /** Between rows that renew every input. They count for each input and for the rows. */
  final IntervalHistogram shared = new IntervalHistogram();

  /** The other intervals between rows. */
  final IntervalHistogram ofRows = new IntervalHistogram();

  private final List<Signal> signals;
  private final RecordingClock clock;

  /** The other intervals of each input. */
  private final IntervalHistogram[] ofInput;

  /**
   * By input, the start and end of silences that were each longer than all before. The last second
   * may cut the latest ones short, so one is kept until the next is a second old.
   */
  private final @Nullable LongQueue[] longest;

  DropoutDetector(List<Signal> signals, RecordingClock clock) {
    this.signals = signals;
    this.clock = clock;
    ofInput = new IntervalHistogram[signals.size()];
    Arrays.setAll(ofInput, unused -> new IntervalHistogram());
    longest = new LongQueue[signals.size()];
  }

  /** Takes the time between two values of an input. */
  void add(int input, long from, long to) {
    ofInput[input].add(to - from, 1);
    addSilence(input, from, to);
  }

  /** The same, for an interval that is counted as {@link #shared}. */
  void addSilence(int input, long from, long to) {
    long counted = Math.max(from, clock.silenceFrom());
    if (to - counted > harmless(input)) {
      LongQueue silences = silences(input);
      silences.add(counted);
      silences.add(to);
      while (silences.end() - silences.start() > 2
          && to - silences.get(silences.start() + 3) >= RecordingClock.EDGE) {
        silences.dropBefore(silences.start() + 2);
      }
    }
  }

  /** Takes intervals of which only the number and the mean are known. */
  void assume(int input, long interval, long count) {
    ofInput[input].add(interval, count);
  }

  /** An interval up to this long is not the input's longest silence. */
  long harmless(int input) {
    LongQueue silences = longest[input];
    return silences == null ? SHORTEST : silences.last() - silences.get(silences.end() - 2);
  }

  private LongQueue silences(int input) {
    LongQueue silences = longest[input];
    if (silences == null) {
      silences = new LongQueue();
      longest[input] = silences;
    }
    return silences;
  }

  /** The silence by which an input dropped out of a run that has lasted until that time, if any. */
  @Nullable Silence find(int input, InputState inputs, long end) {
    Signal signal = signals.get(input);
    long rows = clock.hasSeveralTopics() ? clock.messages() : inputs.rows();
    if (rows < LEAST_ROWS || signal.type() == Type.EVENT || clock.isTime(signal.name())) {
      return null;
    }
    Silence wait = inputs.wait(input, end);
    if (signal.source() instanceof Signal.Member) {
      // Once a named object has come, it is NaN where it is absent, and so never silent.
      return isTooLong(input, counted(wait, end), 0, end) ? wait : null;
    } else if (signal.expires().isPresent()) {
      return counted(wait, end) > signal.expires().getAsLong() ? wait : null;
    }
    if (isTooLong(input, counted(wait, end), 0, end)) {
      return wait;
    }
    LongQueue silences = longest[input];
    for (long at = silences == null ? 0 : silences.start();
        silences != null && at < silences.end();
        at += 2) {
      Silence gap = new Silence(silences.get(at), silences.get(at + 1) - silences.get(at), false);
      if (isTooLong(input, counted(gap, end), gap.length, end)) {
        return gap;
      }
    }
    Silence last = new Silence(inputs.lastTime(input), end - inputs.lastTime(input), false);
    return inputs.count(input) > 0 && isTooLong(input, counted(last, end), 0, end) ? last : null;
  }

  /** How much of a silence counts in a run that has lasted until that time. */
  long counted(Silence silence, long end) {
    long until = clock.hasSeveralTopics() ? end - RecordingClock.EDGE : end;
    return Math.min(silence.since + silence.length, until)
        - Math.max(silence.since, clock.silenceFrom());
  }

  private boolean isTooLong(int input, long silence, long aside, long end) {
    return silence > SHORTEST && (silence - 1) / FACTOR >= usualInterval(input, aside, end);
  }

  private long usualInterval(int input, long aside, long end) {
    if (shared.total() + ofInput[input].total() + 1 >= LEAST_VALUES) {
      return IntervalHistogram.percentile(shared, ofInput[input], aside);
    }
    // Topics that are not in use are not read, so only the mean interval of all messages is known.
    return clock.hasSeveralTopics()
        ? Math.ceilDiv(end - clock.start(), clock.messages() - 1)
        : IntervalHistogram.percentile(shared, ofRows, 0);
  }

  @Override
  public void transfer(StateChannel channel) {
    shared.transfer(channel);
    ofRows.transfer(channel);
    for (int input = 0; input < ofInput.length; input++) {
      ofInput[input].transfer(channel);
      if (channel.pass(longest[input] != null)) {
        silences(input).transfer(channel);
      } else {
        longest[input] = null;
      }
    }
  }
}
