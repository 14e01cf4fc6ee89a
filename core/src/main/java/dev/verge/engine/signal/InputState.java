package dev.verge.engine.signal;

import dev.verge.Report.Feed;
import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.engine.clock.RecordingClock;
import dev.verge.engine.signal.DropoutDetector.Silence;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.StateCopy;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.term.Cells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Tracks when each input had a new value, and from that holds, expires and clears it. Input i is in
 * cell i. A sample that renews every input no later than usual costs one comparison.
 */
public final class InputState implements Stateful {
  private static final long UNUSUAL = Long.MIN_VALUE;
  private static final long NONE = Long.MIN_VALUE;

  private final List<Signal> signals;
  private final Cells cells;

  /** Which inputs are set by the caller, and not from context. */
  private final boolean[] fed;

  private final RenewedInputs renewals;
  private final @Nullable PendingFrame[] frames;
  private final long[] expires;
  private final boolean[] events;
  private final long[] counts;
  private final long[] firstSample;
  private final long[] lastTime;
  private final long[] longest;
  private final long[] firstValueAt;

  /** When each input dropped out, if a snapshot of the first format says that it did. */
  private final long[] droppedOutAt;

  private final RecordingClock clock;
  private final DropoutDetector dropouts;

  /** The inputs that the last sample renewed, unless it was a usual one. */
  private final boolean[] renewed;

  private long samples;
  private long firstTime;
  private long now;

  /**
   * A sample that renews everything, from {@link #soonest} to this long after the last, is usual.
   */
  private long usual = UNUSUAL;

  private long soonest;

  /** How many of the samples the clock made, and whether it made the last. */
  private long clockSamples;

  private boolean byClock;

  /** The time of the last sample that was a row, unless usual ones have followed. */
  private long lastRow;

  /** The counts and last times include the samples before this one; the rest were all usual. */
  private long recorded;

  public InputState(List<Signal> signals, Cells cells, RecordingClock clock) {
    this.clock = clock;
    dropouts = new DropoutDetector(signals, clock);
    this.signals = signals;
    this.cells = cells;
    int size = signals.size();
    fed = new boolean[size];
    expires = new long[size];
    events = new boolean[size];
    counts = new long[size];
    firstSample = new long[size];
    lastTime = new long[size];
    longest = new long[size];
    firstValueAt = new long[size];
    renewed = new boolean[size];
    droppedOutAt = new long[size];
    Arrays.fill(droppedOutAt, NONE);
    for (int input = 0; input < size; input++) {
      Signal signal = signals.get(input);
      boolean reported = signal.source() instanceof Signal.Reports;
      fed[input] = !reported;
      events[input] = signal.type() == Type.EVENT;
      expires[input] =
          reported || events[input] ? Signal.NEVER : signal.expires().orElse(Signal.NEVER);
      firstSample[input] = reported || events[input] ? 0 : Long.MAX_VALUE;
    }
    renewals = new RenewedInputs(fed);
    frames = new PendingFrame[size];
    for (int input = 0; input < size; input++) {
      if (signals.get(input).source() instanceof Signal.ObjectSet) {
        frames[input] = new PendingFrame(signals, input, renewals);
      }
    }
  }

  /** A handle that sets an input. */
  public InputPort port(int input) {
    return new InputPort(signals.get(input), cells, input, renewals, frames[input]);
  }

  /** Where the frames of a set of objects arrive. */
  public PendingFrame frame(int input) {
    return Objects.requireNonNull(frames[input]);
  }

  /** How many samples there have been. */
  public long samples() {
    return samples;
  }

  /** How many of the samples were rows, and not made by the clock. */
  public long rows() {
    return samples - clockSamples;
  }

  /** Whether the clock made the last sample. */
  public boolean isByClock() {
    return byClock;
  }

  /** Whether the last sample had a new value of an input. */
  public boolean isRenewed(int input) {
    return samples > recorded || renewed[input];
  }

  public RecordingClock clock() {
    return clock;
  }

  public long firstTime() {
    return firstTime;
  }

  /** The time of the last sample. */
  public long now() {
    return now;
  }

  /**
   * The number of the sample by which these inputs all had a value; the largest long until then.
   */
  public long start(int[] inputs) {
    long start = 0;
    for (int input : inputs) {
      start = Math.max(start, firstSample[input]);
    }
    return start;
  }

  /** The time of that sample, once it has come. */
  public long startTime(int[] inputs) {
    long start = firstTime;
    for (int input : inputs) {
      start = firstSample[input] == 0 ? start : Math.max(start, firstValueAt[input]);
    }
    return start;
  }

  /** Whether these inputs have all had a value. */
  public boolean have(int[] inputs) {
    return usual >= 0 || start(inputs) != Long.MAX_VALUE;
  }

  /** Takes a sample, which has the values set since the last one. */
  public void sample(long time) {
    if (!sampleIfUsual(time)) {
      record(time, false);
      now = time;
      samples++;
    }
  }

  /** Takes a sample if it is a usual one, and says whether it is. */
  public boolean sampleIfUsual(long time) {
    long interval = time - now;
    if (interval > usual || interval < soonest || !renewals.clearIfComplete()) {
      return false;
    }
    now = time;
    samples++;
    return true;
  }

  /** Takes a sample that the clock makes, for which nothing has been set. */
  public void sampleByClock(long time) {
    record(time, true);
    now = time;
    samples++;
    clockSamples++;
  }

  /**
   * Takes samples that each renew every input, none more than {@code widest} after the one before.
   */
  public void sampleAll(long[] times, int from, int to, long widest) {
    int row = from;
    // Then the widest interval is one of each input, and matters only if it could be a dropout.
    boolean brief = (usual >= 0 || samples == 0) && widest <= DropoutDetector.SHORTEST;
    for (; row < to && (usual < 0 || (!brief && widest > harmless())); row++) {
      renewals.fill();
      sample(times[row]);
    }
    renewals.clear();
    if (row < to) {
      settle();
      long mean = (times[to - 1] - now) / (to - row);
      if (widest <= mean + mean / 2) {
        dropouts.shared.add(mean, to - row);
      } else {
        for (int each = row; each < to; each++) {
          dropouts.shared.add(times[each] - (each == row ? now : times[each - 1]), 1);
        }
      }
      for (int input = 0; input < longest.length; input++) {
        longest[input] = fed[input] ? Math.max(longest[input], widest) : longest[input];
      }
      samples += to - row;
      now = times[to - 1];
      catchUp();
    }
  }

  /**
   * Takes samples that each renew the inputs whose mask says so, or that have no mask. None is an
   * input's first value, and none lets one expire. The cells are left to the caller.
   */
  public void sampleSome(long[] times, int from, int to, boolean[] @Nullable [] masks) {
    if (from == to) {
      return;
    }
    settle();
    long widest = 0;
    for (int row = from; row < to; row++) {
      widest = Math.max(widest, times[row] - times[row - 1]);
    }
    long mean = (times[to - 1] - now) / (to - from);
    // As in sampleAll, the mean stands for intervals that are so alike.
    boolean alike = widest <= Math.min(mean + mean / 2, DropoutDetector.SHORTEST);
    for (int input = 0; input < counts.length; input++) {
      boolean[] mask = masks[input];
      if (fed[input] && mask == null && alike) {
        dropouts.assume(input, mean, to - from);
        longest[input] = Math.max(longest[input], widest);
        lastTime[input] = times[to - 1];
        counts[input] += to - from;
      } else if (fed[input]) {
        for (int row = from; row < to; row++) {
          if (mask == null || mask[row]) {
            dropouts.add(input, lastTime[input], times[row]);
            renew(input, times[row]);
          }
        }
      }
    }
    dropouts.ofRows.add(mean, alike ? to - from : 0);
    for (int row = from; row < to && !alike; row++) {
      dropouts.ofRows.add(times[row] - times[row - 1], 1);
    }
    samples += to - from;
    recorded = samples;
    now = times[to - 1];
    lastRow = now;
    usual = UNUSUAL;
  }

  /** An interval up to this long is no input's longest. */
  private long harmless() {
    long least = Long.MAX_VALUE;
    for (int input = 0; input < counts.length; input++) {
      least =
          fed[input] ? Math.min(least, Math.min(longest[input], dropouts.harmless(input))) : least;
    }
    return least;
  }

  /**
   * Enters the usual samples in the records. Their intervals are so alike that the mean will do.
   */
  private void settle() {
    if (samples > recorded) {
      dropouts.shared.add((now - lastRow) / (samples - recorded), samples - recorded);
      catchUp();
    }
  }

  private void catchUp() {
    for (int input = 0; input < counts.length; input++) {
      lastTime[input] = lastTime(input);
      counts[input] = count(input);
      renewed[input] = true;
    }
    lastRow = now;
    recorded = samples;
  }

  private void record(long time, boolean madeByClock) {
    settle();
    firstTime = samples == 0 ? time : firstTime;
    boolean shared = !madeByClock && isIntervalShared();
    for (int input = 0; input < counts.length; input++) {
      renewed[input] = fed[input] && renewals.has(input);
      if (renewed[input]) {
        boolean excused = frames[input] != null && frames[input].excusesSilence(counts[input] == 0);
        if (shared) {
          dropouts.addSilence(input, lastRow, time);
        } else if (counts[input] > 0 && !excused) {
          dropouts.add(input, lastTime[input], time);
        }
        renew(input, time);
        firstValueAt[input] = excused && counts[input] == 1 ? start() : firstValueAt[input];
      } else if (fed[input] && events[input]) {
        cells.setFlag(input, false);
      } else if (hasExpired(input, time)) {
        cells.forget(input);
      }
    }
    usual = UNUSUAL;
    byClock = madeByClock;
    if (!madeByClock) {
      long interval = rows() == 0 ? 0 : time - lastRow;
      (shared ? dropouts.shared : dropouts.ofRows).add(interval, 1);
      lastRow = time;
      if (renewals.areComplete()) {
        expect(interval);
      }
    }
    renewals.clear();
    recorded = samples + 1;
  }

  /** Whether the coming row renews every input, as the last one did. */
  private boolean isIntervalShared() {
    boolean shared = renewals.areComplete();
    for (int input = 0; input < counts.length; input++) {
      shared &=
          !fed[input] || (counts[input] > 0 && lastTime[input] == lastRow && frames[input] == null);
    }
    return shared;
  }

  /** Makes the intervals like this one usual. Those too short to set a limit are all alike. */
  private void expect(long interval) {
    long negligible = DropoutDetector.SHORTEST / DropoutDetector.FACTOR;
    soonest = interval <= negligible ? 1 : interval - interval / 3;
    usual = Math.min(harmless(), Math.max(negligible, interval + interval / 2));
  }

  private boolean hasExpired(int input, long time) {
    return expires[input] != Signal.NEVER
        && Math.min(time, clock.silenceUntil()) - Math.max(lastTime[input], clock.silenceFrom())
            > expires[input];
  }

  private void renew(int input, long time) {
    if (counts[input] == 0) {
      firstValueAt[input] = time;
    } else {
      longest[input] = Math.max(longest[input], time - lastTime[input]);
    }
    firstSample[input] = Math.min(firstSample[input], samples);
    lastTime[input] = time;
    counts[input]++;
  }

  /** Records a new value of an input that comes from context. */
  void reported(int input, long time) {
    renew(input, time);
  }

  /** When an input last had a new value; meaningless before its first. */
  public long lastTime(int input) {
    return samples > recorded && fed[input] ? now : lastTime[input];
  }

  /** How many new values an input has had. */
  public long count(int input) {
    return counts[input] + (fed[input] ? samples - recorded : 0);
  }

  /** When the recording began. */
  public long start() {
    return clock.isKnown() ? clock.start() : firstTime;
  }

  /** The time before an input's first value, in a run that has lasted until {@code end}. */
  Silence wait(int input, long end) {
    return new Silence(start(), (count(input) == 0 ? end : firstValueAt[input]) - start(), true);
  }

  /** The silence by which an input dropped out of a run that has lasted until that time, if any. */
  public @Nullable Silence dropout(int input, long end) {
    settle();
    if (droppedOutAt[input] != NONE) {
      return new Silence(droppedOutAt[input], longest[input], false);
    }
    Silence silence = fed[input] ? dropouts.find(input, this, end) : null;
    boolean last =
        silence != null && !silence.beforeFirstValue() && silence.since() == lastTime(input);
    return last && frames[input] != null && frames[input].excusesSilence(false) ? null : silence;
  }

  /** The time before an input's first value, if more of it counts than a requirement can wait. */
  public @Nullable Silence waitBeyond(long patience, int input, long end) {
    Signal signal = signals.get(input);
    boolean excused = signal.isFed() && signal.expires().equals(OptionalLong.of(Signal.NEVER));
    return fed[input]
            && !events[input]
            && !excused
            && dropouts.counted(wait(input, end), end) > patience
        ? wait(input, end)
        : null;
  }

  /** How each input was fed in a run that has lasted until that time. */
  public List<Feed> feeds(long end) {
    List<Feed> feeds = new ArrayList<>();
    for (int input = 0; input < counts.length; input++) {
      long silence = count(input) == 0 ? 0 : end - lastTime(input);
      Silence dropout = dropout(input, end);
      feeds.add(
          new Feed(
              signals.get(input),
              count(input),
              Math.max(longest[input], silence),
              dropout == null ? OptionalLong.empty() : OptionalLong.of(dropout.since())));
    }
    return List.copyOf(feeds);
  }

  /** Keeps what has been set for the next sample apart, while the clock makes one before it. */
  public PendingInputs pending() {
    return new PendingInputs(fed, cells, renewals);
  }

  @Override
  public void transfer(StateChannel channel) {
    channel.passAll(counts);
    channel.passAll(firstSample);
    channel.passAll(lastTime);
    channel.passAll(longest);
    channel.passAll(droppedOutAt);
    renewals.transfer(channel);
    samples = channel.pass(samples);
    firstTime = channel.pass(firstTime);
    now = channel.pass(now);
    usual = channel.pass(usual);
    recorded = channel.pass(recorded);
    if (channel.version() < 2) {
      assumeEvenIntervals();
      return;
    }
    byClock = channel.pass(byClock);
    soonest = channel.pass(soonest);
    clockSamples = channel.pass(clockSamples);
    lastRow = channel.pass(lastRow);
    channel.passAll(firstValueAt);
    dropouts.transfer(channel);
  }

  /** The first format counted values, but kept no intervals. */
  private void assumeEvenIntervals() {
    catchUp();
    byClock = false;
    usual = UNUSUAL;
    clockSamples = 0;
    Arrays.fill(firstValueAt, firstTime);
    StateCopy.of(new DropoutDetector(signals, clock)).restore(dropouts);
    dropouts.ofRows.add((now - firstTime) / Math.max(1, samples - 1), samples - 1);
    for (int input = 0; input < counts.length; input++) {
      long mean = (lastTime[input] - firstTime) / Math.max(1, counts[input] - 1);
      dropouts.assume(input, Math.min(mean, longest[input]), counts[input] - 1);
    }
  }

  /** Takes the count of the clock's samples from the first format, which kept it elsewhere. */
  public void restoreClockSamples(long count) {
    clockSamples = count;
  }
}
