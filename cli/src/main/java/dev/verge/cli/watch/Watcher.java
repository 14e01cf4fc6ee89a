package dev.verge.cli.watch;

import dev.verge.Options;
import dev.verge.Specification;
import dev.verge.VergeException;
import dev.verge.cli.report.EventWriter;
import dev.verge.cli.report.Policy;
import dev.verge.cli.report.Run;
import dev.verge.logs.Arrivals;
import dev.verge.logs.LiveLog;
import dev.verge.logs.Request;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Judges a stream, with a monitor for each key. */
public final class Watcher {
  /** How often, in nanoseconds, the wall clock moves silent monitors on. */
  private static final long TICK = 10_000_000;

  private final Specification specification;
  private final Options options;
  private final Request request;
  private final EventWriter events;
  private final boolean everySample;
  private final Map<String, LiveRun> runs = new LinkedHashMap<>();

  public Watcher(
      Specification specification,
      Options options,
      Request request,
      EventWriter events,
      boolean everySample) {
    this.specification = specification;
    this.options = options;
    this.request = request;
    this.events = events;
    this.everySample = everySample;
  }

  /**
   * Follows the stream. Events are flushed after each delivery, so that none waits for a later row.
   *
   * @param latency if present, time passes in silence, this many nanoseconds behind the wall clock
   * @return true if the stream ended, and false if the thread was interrupted first
   */
  public boolean follow(LiveLog stream, OptionalLong latency) throws IOException {
    try (Inbox inbox = new Inbox(stream)) {
      long lastTick = inbox.now();
      while (true) {
        Inbox.Delivery delivery = inbox.take(latency.isPresent() ? TICK : Long.MAX_VALUE);
        if (delivery instanceof Inbox.End) {
          return true;
        }
        long now = delivery instanceof Inbox.Rows rows ? rows.at() : inbox.now();
        try {
          if (delivery instanceof Inbox.Rows rows) {
            judge(rows.arrivals(), now);
          }
          if (latency.isPresent() && now - lastTick >= TICK) {
            lastTick = now;
            advance(now - latency.getAsLong());
          }
        } finally {
          events.flush();
        }
      }
    } catch (InterruptedException e) {
      return false;
    }
  }

  private void judge(Arrivals arrivals, long now) throws IOException {
    LiveRun run = null;
    for (int row = 0; row < arrivals.size(); row++) {
      String key = arrivals.key(row);
      if (run == null || !run.key().equals(key)) {
        run = runs.get(key);
      }
      if (run == null) {
        run = new LiveRun(key, specification, options, request.inputs());
        runs.put(key, run);
        Run.limitKeys(runs.size());
      }
      if (run.step(arrivals, row, now) || everySample) {
        events.write(run);
      }
    }
  }

  private void advance(long now) throws IOException {
    for (LiveRun run : runs.values()) {
      if (run.advance(now)) {
        events.write(run);
      }
    }
  }

  /** What each key's run has shown, once {@link #follow} has returned {@code ended}. */
  public List<Run> runs(String name, LiveLog stream, Policy policy, boolean ended) {
    if (runs.isEmpty()) {
      throw new VergeException(name + ": stopped before the first sample");
    }
    Optional<String> cutShort =
        ended ? Optional.empty() : Optional.of("interrupted before the end of the stream");
    Run.Source source = new Run.Source(name, stream.bindings(), stream.timeStyle(), cutShort);
    return runs.values().stream()
        .map(run -> policy.assess(specification, source, run.key(), run.report()))
        .toList();
  }
}
