package dev.verge.fleet.vehicles;

import dev.verge.VergeException;
import dev.verge.fleet.message.VehicleSample;
import dev.verge.logs.TimeStyle;
import dev.verge.runner.report.StepEvents;
import dev.verge.runner.report.ValueFormat;
import dev.verge.runner.watch.LiveRun;
import dev.verge.runner.watch.MonitorPool;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One key's run. In silence its time moves on at ticks that depend only on when it was last heard,
 * and each sample first catches up with the ticks before it. So its lines are the same whether a
 * gap is lived through or read later.
 */
final class VehicleRun {
  private static final long SHORTEST_TICK = 100_000_000;
  private static final long LONGEST_TICK = 1_000_000_000;

  final String key;

  /** Whether it has changed since it was last saved. */
  boolean changed;

  /** The page of the {@link TimerWheel} on which it is due. */
  long page = TimerWheel.NONE;

  private final JobSettings rules;
  private final MonitorPool monitors;
  private final FleetEventWriter lines;
  private final LiveRun.Listener silence;
  private @Nullable LiveRun run;
  private @Nullable HeldSamples held;
  private long heard;
  private long nextTick;
  private long unread;

  // The latest time that a sample has had, and when that sample came.
  private long lastTime = Long.MIN_VALUE;
  private long lastArrival;

  VehicleRun(String key, JobSettings rules, MonitorPool monitors, FleetEventWriter lines) {
    this.monitors = monitors;
    this.key = key;
    this.rules = rules;
    this.lines = lines;
    silence = lines::moment;
  }

  void receive(VehicleSample sample) throws IOException {
    changed = true;
    if (rules.hold() == 0 && held == null) {
      judge(sample, sample.arrival());
    } else {
      held = held == null ? new HeldSamples() : held;
      held.add(sample, sample.arrival());
    }
  }

  /** Notes a message of its own that could not be read. */
  void miss() {
    changed = true;
    unread++;
  }

  /** When it next has something to do, by the fleet's clock; the largest long if never. */
  long due() {
    if (held != null) {
      return held.firstArrival() + rules.hold();
    }
    return run == null || rules.bounded() ? Long.MAX_VALUE : nextTick + rules.hold();
  }

  /** Does all that is due before a time of the fleet's clock. */
  void pass(long now) throws IOException {
    if (due() < now) {
      changed = true;
      release(now - rules.hold());
      if (held == null && !rules.bounded()) {
        silence(now - rules.hold());
      }
    }
  }

  /** Whether its run is closed and nothing waits, so that it can be forgotten. */
  boolean isGone() {
    return run == null && held == null;
  }

  /** The time of the last sample that was judged. */
  long lastTime() {
    return lastTime;
  }

  /** Judges what still waits, and closes the run. */
  void finish(Optional<String> cutShort) throws IOException {
    changed = true;
    release(Long.MAX_VALUE);
    close("input", cutShort);
  }

  private void release(long before) throws IOException {
    while (held != null && held.firstArrival() < before) {
      long arrival = held.firstArrival();
      List<VehicleSample> instant = held.remove();
      held = held.isEmpty() ? null : held;
      for (VehicleSample sample : instant) {
        judge(sample, arrival);
      }
    }
  }

  private void judge(VehicleSample sample, long arrival) throws IOException {
    silence(arrival);
    if (run == null) {
      run = monitors.start(key);
      lastTime = Long.MIN_VALUE;
    }
    heard = Math.max(heard, arrival);
    nextTick = heard + tick(0);
    sample.follow(lastTime);
    if (sample.time(0) > lastTime) {
      lastTime = sample.time(0);
      lastArrival = heard;
    }
    try {
      lines.sample(run, run.step(sample, 0, heard, silence) || rules.timing().everySample());
    } catch (VergeException e) {
      abandon(e);
    }
  }

  private void silence(long until) throws IOException {
    while (run != null && nextTick < until) {
      try {
        if (rules.timing().wall()
            && run.advanceTo(
                lastTime + (nextTick - rules.lag() - lastArrival), StepEvents.Cause.SILENCE)) {
          lines.moment(run);
        }
      } catch (VergeException e) {
        abandon(e);
      }
      long silent = nextTick - heard;
      if (silent >= rules.timing().idle()) {
        String length = new ValueFormat(TimeStyle.SECONDS).duration(rules.timing().idle());
        close(
            "idle",
            Optional.of("the vehicle was silent for " + length + ", so its run was closed"));
      }
      nextTick = heard + tick(silent);
    }
  }

  /** The length of silence at the tick after this one. Ticks thin out as a silence goes on. */
  private long tick(long silent) {
    long step = Math.clamp(silent / 10, SHORTEST_TICK, LONGEST_TICK);
    long idle = rules.timing().idle();
    return rules.timing().wall() ? Math.min(Math.max(silent, rules.lag()) + step, idle) : idle;
  }

  /** A fault such as an overflow ends this run; the next sample starts another. */
  private void abandon(VergeException fault) throws IOException {
    lines.trouble(key, String.valueOf(fault.getMessage()), true);
    report("error", Optional.ofNullable(fault.getMessage()));
  }

  private void close(String why, Optional<String> cutShort) throws IOException {
    try {
      if (run != null && run.finish()) {
        lines.moment(run);
      }
    } catch (VergeException e) {
      abandon(e);
    }
    report(why, cutShort);
  }

  private void report(String why, Optional<String> cutShort) throws IOException {
    if (run != null) {
      List<String> faults =
          unread == 0
              ? List.of()
              : List.of(ValueFormat.count(unread, "message") + " could not be read");
      lines.ended(why, rules.assess(key, run.report(), cutShort, faults));
      monitors.remove(run);
    }
    run = null;
    unread = 0;
  }

  void save(DataOutput out) throws IOException {
    out.writeLong(heard);
    out.writeLong(nextTick);
    out.writeLong(lastTime);
    out.writeLong(lastArrival);
    out.writeLong(unread);
    HeldSamples.save(held, out);
    out.writeBoolean(run != null);
    if (run != null) {
      run.save(out);
    }
  }

  void load(DataInput in) throws IOException {
    heard = in.readLong();
    nextTick = in.readLong();
    lastTime = in.readLong();
    lastArrival = in.readLong();
    unread = in.readLong();
    HeldSamples saved = new HeldSamples();
    saved.load(key, in);
    held = saved.isEmpty() ? null : saved;
    if (in.readBoolean()) {
      run = monitors.start(key);
      run.load(in, heard);
    }
  }
}
