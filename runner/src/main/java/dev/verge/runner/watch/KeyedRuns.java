package dev.verge.runner.watch;

import dev.verge.Options;
import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.engine.clock.RecordingSpan;
import dev.verge.groups.Grouping;
import dev.verge.logs.LiveRows;
import dev.verge.logs.SavedValues;
import dev.verge.runner.report.RunOutcome;
import dev.verge.runner.report.StepEvents;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A run for each key. */
final class KeyedRuns {
  /** For so many rows at a time, the runs are fetched from memory. */
  private static final int AHEAD = 32;

  /**
   * Held while anything changes, so that another thread can look at the runs. Even looking swaps
   * them in and out of a monitor.
   */
  final ReentrantLock lock = new ReentrantLock(true);

  private final Specification specification;
  private final Options options;
  private final MonitorPool pool;
  private final boolean everySample;
  private final LiveRun.Listener listener;
  private final Map<String, LiveRun> byKey = new HashMap<>();
  private final List<LiveRun> all = new ArrayList<>();
  private final @Nullable LiveRun[] coming = new LiveRun[AHEAD];

  @SuppressWarnings("unused") // The compiler would drop reads whose results go nowhere.
  private long prefetched;

  private long samples;
  private long late;
  private long latest = Long.MIN_VALUE;

  KeyedRuns(Watcher.Job job, List<Signal> columns, Grouping grouping, LiveRun.Listener listener) {
    specification = job.specification();
    options = job.options();
    everySample = job.everySample();
    pool = new MonitorPool(specification, grouping, options, columns);
    this.listener = listener;
  }

  /** In the order in which their keys first came. */
  List<LiveRun> all() {
    return all;
  }

  /** The samples checked by this process, and how many of those came late. */
  long samples() {
    return samples;
  }

  long late() {
    return late;
  }

  /** The latest time that a sample has been checked at. */
  long latest() {
    return latest;
  }

  void check(LiveRows arrivals, long now) throws IOException {
    check(arrivals, 0, arrivals.size(), now);
  }

  void check(LiveRows arrivals, int from, int to, long now) throws IOException {
    for (int row = from; row < to; row++) {
      int place = (row - from) % AHEAD;
      if (place == 0) {
        lookAhead(arrivals, row, Math.min(AHEAD, to - row));
      }
      LiveRun run = coming[place] != null ? coming[place] : byKey.get(arrivals.key(row));
      run = run != null ? run : add(arrivals.key(row));
      if (run.step(arrivals, row, now, listener) || everySample) {
        listener.accept(run);
      }
      latest = Math.max(latest, arrivals.time(row));
      late += run.cause() == StepEvents.Cause.LATE_SAMPLE ? 1 : 0;
    }
    samples += to - from;
  }

  /** Finds the runs of some rows. In short loops, the processor waits for many of them at once. */
  private void lookAhead(LiveRows arrivals, int from, int count) {
    for (int place = 0; place < count; place++) {
      coming[place] = byKey.get(arrivals.key(from + place));
    }
    for (int place = 0; place < count; place++) {
      LiveRun run = coming[place];
      prefetched += run == null ? 0 : run.prefetch();
    }
  }

  /** Does something to every run, and tells of those that then have news. */
  void step(Predicate<LiveRun> step, LiveRun.Listener told) throws IOException {
    forEach(
        run -> {
          if (step.test(run)) {
            told.accept(run);
          }
        });
  }

  /** Visits every run, while no other thread looks at them. */
  void forEach(LiveRun.Listener visitor) throws IOException {
    lock.lock();
    try {
      for (LiveRun run : all) {
        visitor.accept(run);
      }
    } finally {
      lock.unlock();
    }
  }

  /** Ends every silence and every run. */
  void finish() throws IOException {
    forEach(
        run -> {
          if (run.endSilence()) {
            listener.accept(run);
          }
          if (run.releaseEpisodes()) {
            listener.accept(run);
          }
        });
  }

  void advance(long now, StepEvents.Cause cause) throws IOException {
    step(run -> run.advance(now, cause), listener);
  }

  /** Starts the clock of a stream without keys, if only topics that are not in use have spoken. */
  void beginInSilence(RecordingSpan span, long now) {
    if (all.isEmpty()) {
      add("").beginInSilence(span, now);
    }
  }

  /** Lets time pass on the rows' own clock. */
  void advanceTo(long nanos) throws IOException {
    step(run -> run.advanceTo(nanos, StepEvents.Cause.SILENCE), listener);
  }

  private LiveRun add(String key) {
    RunOutcome.limitKeys(all.size() + 1);
    LiveRun run = pool.start(key);
    byKey.put(key, run);
    all.add(run);
    return run;
  }

  /** Ties a state to the specification, even one that has no run yet. */
  byte[] identity() {
    return specification.newMonitor(options).snapshot();
  }

  void requireIdentity(byte[] saved) {
    specification.newMonitor(options).restore(saved);
  }

  void save(DataOutput out) throws IOException {
    out.writeInt(all.size());
    forEach(
        run -> {
          SavedValues.writeText(out, run.key());
          run.save(out);
        });
  }

  void load(DataInput in, long now) throws IOException {
    lock.lock();
    try {
      for (int left = in.readInt(); left > 0; left--) {
        LiveRun run = add(SavedValues.readText(in));
        run.load(in, now);
        latest = Math.max(latest, run.time());
      }
    } finally {
      lock.unlock();
    }
  }
}
