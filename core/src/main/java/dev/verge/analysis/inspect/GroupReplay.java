package dev.verge.analysis.inspect;

import static dev.verge.engine.signal.ClockSamples.NONE;

import dev.verge.Input;
import dev.verge.Log;
import dev.verge.Options;
import dev.verge.Signal;
import dev.verge.engine.clock.RecordedRows;
import dev.verge.engine.clock.RecordingClock;
import dev.verge.engine.clock.RecordingPacer;
import dev.verge.online.LiveMonitor;
import dev.verge.online.MonitorTemplate;
import dev.verge.plan.Plan;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs a live monitor over one group's samples of a recording, and says when to read it. */
final class GroupReplay {
  /** The most stops for timers, beyond one for each row. */
  private static final int MAX_STOPS = 1000;

  /** Hears that the monitor shows a sample, or else a time to which it was advanced. */
  @FunctionalInterface
  interface Listener {
    void at(long time, boolean sampled);
  }

  final LiveMonitor monitor;
  private final int group;
  private final Listener listener;
  private final RecordingClock clock = new RecordingClock();
  private final RecordingPacer pacer = new RecordingPacer(clock, this::hold);
  private final List<String> inputs;
  private long stopsLeft = MAX_STOPS;
  private @Nullable RecordedRows held;

  GroupReplay(GroupScope scope, Plan plan, Options options, Listener listener) {
    this.listener = listener;
    group = scope.group().index();
    monitor = new LiveMonitor(new MonitorTemplate(plan), options, clock);
    inputs = plan.model().signals().stream().filter(Signal::isFed).map(Signal::name).toList();
  }

  void add(RecordedRows rows) {
    pacer.add(rows);
  }

  void finish() {
    pacer.finish();
    if (held == null) {
      return;
    }
    long end = clock.isKnown() ? clock.end() : held.lastTime();
    run(held, Long.MAX_VALUE);
    held = null;
    stopBefore(end);
    sampleSilence(end + 1);
    long shown = monitor.time();
    monitor.endSilence(end);
    if (monitor.hasBegun() && monitor.time() > shown) {
      listener.at(end, false);
    }
  }

  /** A piece waits for the next, which tells whether its last sample is the last at that time. */
  private void hold(RecordedRows rows) {
    if (held != null) {
      run(held, rows.all().times()[0]);
    }
    held = rows;
  }

  private void run(RecordedRows rows, long following) {
    Log own = rows.byGroup().get(group);
    long[] times = own.times();
    long[] ticks = clock.hasSeveralTopics() ? rows.all().times() : new long[0];
    List<Input> ports = inputs.stream().map(monitor::input).toList();
    int tick = 0;
    for (int row = 0; row <= times.length; row++) {
      long time = row < times.length ? times[row] : following;
      for (; tick < ticks.length && ticks[tick] < time; tick++) {
        passTo(ticks[tick]);
      }
      if (row < times.length) {
        stopBefore(time);
        for (int input = 0; input < ports.size(); input++) {
          ports.get(input).set(Objects.requireNonNull(own.columns().get(inputs.get(input))), row);
        }
        // Only its values tell whether the row ends a silence.
        sampleSilence(time);
        if (time == (row + 1 < times.length ? times[row + 1] : following)) {
          monitor.stepTied(time);
        } else {
          monitor.step(time);
        }
        listener.at(time, true);
      }
    }
  }

  /** A row on another topic only moves the clock. */
  private void passTo(long time) {
    stopBefore(time);
    if (monitor.hasBegun() && time > monitor.time()) {
      monitor.advance(time);
      listener.at(time, false);
    }
  }

  /** Stops at each timer and each expiry before a time. */
  private void stopBefore(long time) {
    stopsLeft++;
    while (stopsLeft > 0 && monitor.hasBegun()) {
      long timer = monitor.nextTimer();
      if (timer >= time || timer <= monitor.time()) {
        break;
      }
      stopsLeft--;
      sampleSilence(timer + 1);
      if (timer > monitor.time()) {
        monitor.advance(timer);
        listener.at(timer, false);
      }
    }
    sampleSilence(time);
  }

  private void sampleSilence(long before) {
    for (long due; (due = monitor.nextClockSample(before)) != NONE; ) {
      monitor.sampleByClock(due);
      listener.at(due, true);
    }
  }
}
