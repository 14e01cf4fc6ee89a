package dev.verge.runner.watch;

import dev.verge.Output;
import dev.verge.Report;
import dev.verge.Requirement;
import dev.verge.Verdict;
import dev.verge.engine.clock.RecordingSpan;
import dev.verge.engine.state.Snapshot;
import dev.verge.engine.state.StateSwapper;
import dev.verge.groups.GroupedMonitor;
import dev.verge.logs.LiveRows;
import dev.verge.logs.SavedValues;
import dev.verge.runner.report.StepEvents;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One key's run, and what its latest step changed. A quiet step allocates nothing. */
public final class LiveRun implements StepEvents {
  /** Takes the moments that are worth a line. */
  @FunctionalInterface
  public interface Listener {
    void accept(LiveRun moment) throws IOException;
  }

  private final String key;
  private final MonitorPool pool;
  private final RowRoles roles;
  private final LatestValues values;
  private final @Nullable Verdict[] verdicts;

  /** Null unless it keeps a monitor. Its state is then in the shared one, or swapped out. */
  @Nullable RunMonitor monitor;

  StateSwapper.Swapped swapped = new StateSwapper.Swapped();

  /** Whether the monitor has been changed since it was last swapped out. */
  boolean unsaved = true;

  private long time;
  private boolean started;

  // The latest time that a row has had, and the wall clock's time when it arrived.
  private long latestTime = Long.MIN_VALUE;
  private long latestArrival;

  LiveRun(String key, MonitorPool pool, int requirements) {
    this.key = key;
    this.pool = pool;
    roles = new RowRoles(pool.columns);
    values = new LatestValues(pool.columns);
    verdicts = new Verdict[requirements];
  }

  /** The monitor, with this run's state until another run asks for it. */
  RunMonitor current() {
    return monitor != null ? monitor : pool.share(this);
  }

  /** Reads what its next step will need into the processor's cache. The result means nothing. */
  long prefetch() {
    return swapped.prefetch() + values.prefetch() + roles.recordedEnd() + verdicts.length;
  }

  /** The same, for a change. */
  private GroupedMonitor changing() {
    GroupedMonitor own = current().monitor;
    unsaved = true;
    return own;
  }

  /**
   * Checks a row that arrived at a time of the wall clock, and returns whether there is news. The
   * listener hears the news of the silence before it.
   */
  public boolean step(LiveRows arrivals, int row, long arrival, Listener silence)
      throws IOException {
    long nanos = arrivals.time(row);
    if (nanos > latestTime) {
      latestTime = nanos;
      latestArrival = arrival;
    }
    GroupedMonitor own = changing();
    roles.moveTo(arrivals, row, own);
    current().feed(arrivals, row);
    begin(Cause.SILENCE, nanos);
    for (long made; (made = own.sampleInSilence(nanos)) != GroupedMonitor.NONE; ) {
      time = made;
      if (hasNews()) {
        silence.accept(this);
      }
      begin(Cause.SILENCE, nanos);
    }
    values.keep(arrivals, row);
    started = true;
    boolean late = own.step(nanos, roles);
    current().cause = late ? Cause.LATE_SAMPLE : Cause.SAMPLE;
    return hasNews();
  }

  /** Starts the clock before any row, at a time of the wall clock. */
  void beginInSilence(RecordingSpan span, long arrival) {
    roles.expect(span, changing());
    latestTime = span.start();
    latestArrival = arrival;
  }

  /** Ends every silence, as the end of the stream does. Returns whether there is news. */
  boolean endSilence() {
    begin(Cause.SILENCE, Math.max(current().monitor.time(), roles.recordedEnd()));
    changing().endSilence(time);
    return hasNews();
  }

  /** Lets the silence up to a time of the wall clock pass. Returns whether there is news. */
  boolean advance(long now, Cause why) {
    return advanceTo(latestTime + (now - latestArrival), why);
  }

  /** Lets time pass on the rows' own clock. Returns whether there is news. */
  public boolean advanceTo(long nanos, Cause why) {
    if (nanos <= current().monitor.time() || (!started && nanos < latestTime)) {
      return false;
    }
    begin(why, nanos);
    changing().advance(nanos);
    return hasNews();
  }

  /** Ends the run, and with it the episodes that are going on. Returns whether there is news. */
  public boolean finish() {
    begin(Cause.SAMPLE, current().monitor.time());
    changing().finish();
    return hasNews();
  }

  /**
   * Ends the run, for the episodes that have waited next to an open obligation, which could still
   * have become part of them. Those that are going on have not recovered, and so get no end.
   * Returns whether there is news.
   */
  boolean releaseEpisodes() {
    begin(Cause.SILENCE, current().monitor.time());
    changing().finish();
    List<Episode> episodes = episodes();
    Set<Map.Entry<String, Long>> fresh =
        episodes.stream()
            .filter(episode -> episode.end().isEmpty())
            .map(episode -> Map.entry(episode.requirement(), episode.start()))
            .collect(Collectors.toSet());
    episodes.removeIf(
        episode ->
            episode.end().orElse(Long.MIN_VALUE) >= time
                || !fresh.contains(Map.entry(episode.requirement(), episode.start())));
    current().eventful = !episodes.isEmpty() || !actions().isEmpty();
    return hasNews();
  }

  public Report report() {
    return current().monitor.report();
  }

  public void save(DataOutput out) throws IOException {
    SavedValues.writeBytes(out, pool.snapshot(this));
    out.writeBoolean(started);
    values.save(out);
  }

  /** Goes on from a saved state, for which no time has passed until this one of the wall clock. */
  public void load(DataInput in, long now) throws IOException {
    byte[] saved = SavedValues.readBytes(in);
    changing().restore(saved);
    started = in.readBoolean();
    if (Snapshot.isOfFirstRelease(saved)) {
      in.readBoolean(); // Whether the last row was tied, which the monitor knows.
    }
    values.load(in);
    time = current().monitor.time();
    latestTime = started ? time : Long.MIN_VALUE;
    latestArrival = now;
    for (int index = 0; index < verdicts.length; index++) {
      verdicts[index] = started ? requirements().get(index).verdict() : null;
    }
  }

  private void begin(Cause cause, long time) {
    current().cause = cause;
    this.time = time;
    current().clearEvents();
  }

  private boolean hasNews() {
    RunMonitor own = current();
    boolean news = own.eventful;
    for (int index = 0; index < verdicts.length; index++) {
      Verdict verdict = own.requirements.get(index).verdict();
      own.changed[index] = verdict != verdicts[index];
      if (own.changed[index]) {
        verdicts[index] = verdict;
        news = true;
      }
    }
    return news;
  }

  @Override
  public String key() {
    return key;
  }

  @Override
  public long time() {
    return time;
  }

  @Override
  public Cause cause() {
    return current().cause;
  }

  @Override
  public List<Requirement> requirements() {
    return current().requirements;
  }

  @Override
  public Verdict verdict(int requirement) {
    return Objects.requireNonNullElse(verdicts[requirement], Verdict.UNKNOWN);
  }

  @Override
  public boolean changed(int requirement) {
    return current().changed[requirement];
  }

  @Override
  public Map<String, @Nullable Object> inputs(Set<String> names) {
    return values.of(names);
  }

  @Override
  public List<Output> outputs() {
    return current().outputs;
  }

  @Override
  public List<Report.RaisedAction> actions() {
    return current().actions;
  }

  @Override
  public List<Episode> episodes() {
    return current().episodes;
  }
}
