package dev.verge.runner.watch;

import dev.verge.Options;
import dev.verge.Specification;
import dev.verge.logs.ColumnBinding;
import dev.verge.logs.TimeStyle;
import dev.verge.logs.live.LiveReorderer;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.runner.report.EventWriter;
import dev.verge.runner.report.PassPolicy;
import dev.verge.runner.report.RunOutcome;
import dev.verge.runner.report.StepEvents;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks a stream. All that a watch remembers is changed by one thread, a delivery at a time. */
public final class Watcher {
  /** How often, in nanoseconds, the wall clock moves silent monitors on. */
  private static final long TICK = 10_000_000;

  /**
   * What to check, and how.
   *
   * @param lag if present, time passes in silence, this many nanoseconds behind the wall clock
   * @param duration the nanoseconds after which the watch ends by itself
   */
  public record Job(
      Specification specification,
      Options options,
      boolean everySample,
      OptionalLong lag,
      OptionalLong duration) {}

  final TaskQueue inbox = new TaskQueue();
  final KeyedRuns runs;
  final RowFeed feed;
  final List<EventPublisher> publishers;
  final Job job;

  private final LiveReorderer order;
  private final WatchState state;
  private final EventWriter events;
  private final @Nullable Checkpoints checkpoints;
  private long nextTick = inbox.now();
  private long lag;
  private boolean ending;
  private boolean ended;

  /** Makes the writer of a watch's lines, given a way to ask how times are shown. */
  @FunctionalInterface
  public interface Lines {
    EventWriter open(Supplier<TimeStyle> style) throws IOException;
  }

  public Watcher(
      Job job, RowFeed feed, Lines lines, List<EventPublisher> publishers, @Nullable StateFile file)
      throws IOException {
    this.job = job;
    this.feed = feed;
    this.publishers = publishers;
    order = new LiveReorderer(feed.reading());
    runs = new KeyedRuns(job, feed.reading().request().inputs(), feed.grouping(), this::tell);
    state = new WatchState(feed, order, runs, inbox);
    events = lines.open(state::timeStyle);
    checkpoints = file == null ? null : new Checkpoints(file, state, publishers);
  }

  public EventWriter events() {
    return events;
  }

  /**
   * Follows the stream until it ends or the thread is interrupted, and says what each run showed.
   */
  public List<RunOutcome> follow(PassPolicy policy) throws IOException, InterruptedException {
    try (feed;
        checkpoints) {
      feed.prepare(checkpoints != null && checkpoints.resume());
      publishers.forEach(publisher -> publisher.start(inbox, feed.trouble));
      saveNow();
      try {
        feed.start(this);
        work();
      } catch (InterruptedException stop) {
        // What has been read cannot always be read again.
        for (int left = 2 * TaskQueue.CAPACITY; left > 0 && !ended && turn(TICK); ) {
          left--;
        }
      }
      stop();
    } finally {
      publishers.forEach(EventPublisher::close);
    }
    return assess(policy);
  }

  private void work() throws IOException, InterruptedException {
    long start = System.nanoTime();
    while (!ended) {
      boolean saving = checkpoints != null && checkpoints.isPending();
      boolean timed = saving || job.lag.isPresent() || job.duration.isPresent() || order.held() > 0;
      turn(timed || ending ? TICK : Long.MAX_VALUE);
      if (checkpoints != null && !ended) {
        checkpoints.saveIfDue();
      }
      for (EventPublisher publisher : publishers) {
        publisher.outbox().awaitRoom();
      }
      ending |= System.nanoTime() - start > job.duration.orElse(Long.MAX_VALUE);
      ended = ended || (ending && feed.catchUp());
    }
  }

  /** Takes a delivery, and says whether one came. No line waits for a later row. */
  private boolean turn(long patience) throws IOException, InterruptedException {
    TaskQueue.Delivery delivery = inbox.take(patience);
    long now = delivery == null ? inbox.now() : delivery.at();
    runs.lock.lock();
    try {
      if (delivery != null) {
        changed(false);
        delivery.task().run(now);
      }
      if (!ended && now - nextTick >= 0) {
        tick(now);
      }
    } finally {
      runs.lock.unlock();
      events.flush();
    }
    return delivery != null;
  }

  private void tick(long now) throws IOException {
    long start = System.nanoTime();
    if (order.held() > 0) {
      runs.check(order.overdue(now), now);
    }
    if (job.lag.isPresent()) {
      runs.check(order.overdueFrames(now), now);
      StepEvents.Cause cause = feed.isCutOff() ? StepEvents.Cause.OUTAGE : StepEvents.Cause.SILENCE;
      runs.advance(now - job.lag.getAsLong(), cause);
    }
    // With very many keys, ticks are spaced out so that they leave time for the samples.
    nextTick = now + Math.max(TICK, 4 * (System.nanoTime() - start));
  }

  /** Rows that are held for sorting are checked now, unless the stream may yet go on. */
  private void stop() throws IOException, InterruptedException {
    boolean drained = ended || !turn(0);
    runs.lock.lock();
    try {
      if (ended || checkpoints == null) {
        runs.check(order.rest(), inbox.now());
      }
      if (checkpoints == null) {
        runs.finish();
      }
      feed.stop(drained);
    } finally {
      runs.lock.unlock();
    }
    events.flush();
    for (EventPublisher publisher : publishers) {
      Duration patience = Duration.ofSeconds(ended ? 30 : 3);
      publisher.outbox().awaitConfirmed(publisher.outbox().posted(), patience);
    }
    saveNow();
    if (checkpoints != null) {
      // The saved run may go on, and its silences with it. This one's report needs their end.
      runs.step(LiveRun::endSilence, events::write);
      events.flush();
    }
  }

  private void tell(StepEvents moment) throws IOException {
    events.write(moment);
    for (int index = 0; index < publishers.size(); index++) {
      publishers.get(index).write(moment);
    }
    changed(!job.everySample || !moment.actions().isEmpty());
  }

  private void changed(boolean urgent) {
    if (checkpoints != null) {
      checkpoints.changed(urgent);
    }
  }

  void check(RowBlock rows, long at) throws IOException {
    runs.check(order.add(rows, at), at);
  }

  void end() {
    ended = true;
  }

  /** Ends once the feed has {@linkplain RowFeed#catchUp caught up}. */
  void endSoon() {
    ending = true;
  }

  /** How long the latest sample waited to be checked, in nanoseconds. */
  long lag() {
    return lag;
  }

  void lag(long nanos) {
    lag = Math.max(0, nanos);
  }

  /** Saves at once, unless lines are on their way: that could take as long as an outage. */
  void saveNow() throws IOException {
    if (checkpoints != null && publishers.stream().allMatch(it -> it.unconfirmed() == 0)) {
      checkpoints.saveNow();
    } else {
      changed(true);
    }
  }

  private List<RunOutcome> assess(PassPolicy policy) throws IOException {
    ReadSession reading = feed.reading();
    List<ColumnBinding> bindings = feed.bindings(runs.samples() > 0);
    if (runs.all().isEmpty()) {
      throw reading.error("stopped before the first sample");
    }
    Optional<String> cutShort =
        ended ? feed.cutShort() : Optional.of("interrupted before the end of the stream");
    RunOutcome.Source source =
        new RunOutcome.Source(reading.name(), bindings, state.timeStyle(), cutShort);
    List<String> doubts = feed.trouble.doubts();
    List<RunOutcome> outcomes = new ArrayList<>();
    runs.forEach(
        run ->
            outcomes.add(
                policy.assess(job.specification, source, run.key(), run.report(), doubts)));
    return outcomes;
  }
}
