package dev.verge.engine.signal;

import dev.verge.Signal;
import dev.verge.engine.clock.RecordingClock;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.lang.logic.SilenceCauses;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Says when the clock makes a sample of its own, so that silence is checked too. With {@code input
 * x expires 500ms} and values at 0 s and 60 s there is one at 0.5 s + 1 ns, where x is NaN. With
 * {@code age(x)} there is one at 60 s - 1 ns, where the age is greatest.
 */
public final class ClockSamples implements Stateful {
  /** No time. */
  public static final long NONE = Long.MIN_VALUE;

  /** What a row brings. */
  public interface Row {
    /** Whether it has a new value of an input. */
    boolean renews(int input);

    /** Whether an event is true in it. */
    boolean fires(int input);
  }

  /** Stands for a row when none has come. */
  public enum NoRow implements Row {
    /** The silences go on. */
    SILENCE,
    /** The end of the recording, which ends every silence. */
    END;

    @Override
    public boolean renews(int input) {
      return this == END;
    }

    @Override
    public boolean fires(int input) {
      return this == END;
    }
  }

  private final RecordingClock clock;
  private final boolean atStart;
  private final int[] expiring;
  private final long[] lifetimes;
  private final int[] aged;
  private final int[] events;

  /** When each expiring input last had a value. */
  private final long[] renewedAt;

  /** For each event, whether no row has come since it last fired. */
  private final boolean[] justFired;

  private long last = NONE;

  public ClockSamples(SilenceCauses causes, List<Signal> signals, RecordingClock clock) {
    this.clock = clock;
    atStart = causes.onlyEvents();
    expiring = indexes(causes.expiring(), signals);
    aged = indexes(causes.aged(), signals);
    events = indexes(causes.recalledEvents(), signals);
    lifetimes =
        IntStream.of(expiring).mapToLong(it -> signals.get(it).expires().orElse(0)).toArray();
    renewedAt = new long[expiring.length];
    Arrays.fill(renewedAt, NONE);
    justFired = new boolean[events.length];
    Arrays.fill(justFired, true);
  }

  private static int[] indexes(Set<String> names, List<Signal> signals) {
    return IntStream.range(0, signals.size())
        .filter(input -> names.contains(signals.get(input).name()))
        .toArray();
  }

  /** The time of the last sample of either kind, or {@link #NONE}. */
  public long last() {
    return last;
  }

  /**
   * The time of the next sample that the clock makes before a row at that time, or {@link #NONE}.
   */
  public long next(long time, Row row) {
    long from = clock.silenceFrom();
    if (last == NONE) {
      // An event's first silence needs a sample at its start too, from which a window can count.
      long first =
          atStart ? clock.start() : events.length > 0 && clock.hasSeveralTopics() ? from : time;
      return clock.isKnown() && first < time ? first : NONE;
    }
    long until = clock.silenceUntil();
    long next = time;
    for (int index = 0; index < expiring.length; index++) {
      long expiry = Math.max(renewedAt[index], from) + lifetimes[index] + 1;
      if (expiry < next && expiry > last && expiry <= until && renewedAt[index] != NONE) {
        next = expiry;
      }
    }
    long instant = Math.min(time - 1, until);
    if (instant < next
        && instant > Math.max(last, from)
        && endsSilence(instant == until ? NoRow.END : row)) {
      next = instant;
    }
    return next < time ? next : NONE;
  }

  private boolean endsSilence(Row row) {
    for (int input : aged) {
      if (row.renews(input)) {
        return true;
      }
    }
    for (int index = 0; index < events.length; index++) {
      if (justFired[index] && row.fires(events[index])) {
        return true;
      }
    }
    return false;
  }

  /** Notes a sample that the clock has made. */
  public void made(long time) {
    last = time;
  }

  /** Notes a row that is a sample. */
  public void sampled(long time, Row row) {
    last = time;
    for (int index = 0; index < expiring.length; index++) {
      renewedAt[index] = row.renews(expiring[index]) ? time : renewedAt[index];
    }
    for (int index = 0; index < events.length; index++) {
      justFired[index] = row.fires(events[index]);
    }
  }

  /** Takes up a run that was saved without this. */
  public void resume(InputState inputs) {
    last = inputs.samples() == 0 ? NONE : inputs.now();
    for (int index = 0; index < expiring.length; index++) {
      renewedAt[index] =
          inputs.count(expiring[index]) == 0 ? NONE : inputs.lastTime(expiring[index]);
    }
    // Rows on other topics may have cleared an event, so any may be in its silence.
    Arrays.fill(justFired, true);
  }

  @Override
  public void transfer(StateChannel channel) {
    last = channel.pass(last);
    channel.passAll(renewedAt);
    for (int index = 0; index < justFired.length; index++) {
      justFired[index] = channel.pass(justFired[index]);
    }
  }
}
