package dev.verge.runner.watch;

import dev.verge.Hops;
import dev.verge.Options;
import dev.verge.Output;
import dev.verge.Report;
import dev.verge.Requirement;
import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.Verdict;
import dev.verge.compile.CompiledSpecification;
import dev.verge.engine.clock.RecordingSpan;
import dev.verge.engine.state.Snapshot;
import dev.verge.groups.GroupedMonitor;
import dev.verge.groups.Grouping;
import dev.verge.logs.LiveRows;
import dev.verge.logs.SavedValues;
import dev.verge.runner.report.StepEvents;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One key's monitor, and what its latest step changed. A quiet step allocates nothing. */
public final class LiveRun implements StepEvents {
  /** Takes the moments that are worth a line. */
  @FunctionalInterface
  public interface Listener {
    void accept(LiveRun moment) throws IOException;
  }

  private final String key;
  private final GroupedMonitor monitor;
  private final RowRoles roles;
  private final InputSetter feeder;
  private final List<Requirement> requirements;
  private final List<Output> outputs;
  private final @Nullable Verdict[] verdicts;
  private final boolean[] changed;
  private final List<Report.RaisedAction> actions = new ArrayList<>();
  private final List<Episode> episodes = new ArrayList<>();

  /** The run whose row last followed one of this one's. */
  @Nullable LiveRun successor;

  private Cause cause = Cause.SAMPLE;
  private long time;
  private boolean started;

  // Whether there are actions or episodes: among many keys, looking would miss the cache twice.
  private boolean eventful;
  // The latest time that a row has had, and the wall clock's time when it arrived.
  private long latestTime = Long.MIN_VALUE;
  private long latestArrival;

  /** The columns are those of the rows that it will be given. */
  public LiveRun(
      String key,
      Specification specification,
      Grouping grouping,
      Options options,
      List<Signal> columns) {
    this.key = key;
    monitor = CompiledSpecification.of(specification).groups().newMonitor(grouping, options);
    roles = new RowRoles(monitor, columns);
    feeder = new InputSetter(monitor, columns);
    requirements = specification.requirements().stream().map(monitor::requirement).toList();
    outputs = specification.outputs().stream().map(monitor::output).toList();
    verdicts = new Verdict[requirements.size()];
    changed = new boolean[verdicts.length];
    for (String name : specification.actions()) {
      monitor.onAction(name, action -> eventful |= actions.add(StepEvents.copyOf(action)));
    }
    requirements.forEach(requirement -> requirement.onEpisode(new Episodes(requirement)));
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
    roles.moveTo(arrivals, row);
    feeder.feed(arrivals, row);
    begin(Cause.SILENCE, nanos);
    for (long made; (made = monitor.sampleInSilence(nanos)) != GroupedMonitor.NONE; ) {
      time = made;
      if (hasNews()) {
        silence.accept(this);
      }
      begin(Cause.SILENCE, nanos);
    }
    feeder.keep(arrivals, row);
    started = true;
    cause = monitor.step(nanos, roles) ? Cause.LATE_SAMPLE : Cause.SAMPLE;
    return hasNews();
  }

  /** Starts the clock before any row, at a time of the wall clock. */
  void beginInSilence(RecordingSpan span, long arrival) {
    roles.expect(span);
    latestTime = span.start();
    latestArrival = arrival;
  }

  /** Ends every silence, as the end of the stream does. Returns whether there is news. */
  boolean endSilence() {
    begin(Cause.SILENCE, Math.max(monitor.time(), roles.recordedEnd()));
    monitor.endSilence(time);
    return hasNews();
  }

  /** Lets the silence up to a time of the wall clock pass. Returns whether there is news. */
  boolean advance(long now, Cause why) {
    return advanceTo(latestTime + (now - latestArrival), why);
  }

  /** Lets time pass on the rows' own clock. Returns whether there is news. */
  public boolean advanceTo(long nanos, Cause why) {
    if (nanos <= monitor.time() || (!started && nanos < latestTime)) {
      return false;
    }
    begin(why, nanos);
    monitor.advance(nanos);
    return hasNews();
  }

  /** Ends the run, and with it the episodes that are going on. Returns whether there is news. */
  public boolean finish() {
    begin(Cause.SAMPLE, monitor.time());
    monitor.finish();
    return hasNews();
  }

  /**
   * Ends the run, for the episodes that have waited next to an open obligation, which could still
   * have become part of them. Those that are going on have not recovered, and so get no end.
   * Returns whether there is news.
   */
  boolean releaseEpisodes() {
    begin(Cause.SILENCE, monitor.time());
    monitor.finish();
    Set<Map.Entry<String, Long>> fresh =
        episodes.stream()
            .filter(episode -> episode.end().isEmpty())
            .map(episode -> Map.entry(episode.requirement(), episode.start()))
            .collect(Collectors.toSet());
    episodes.removeIf(
        episode ->
            episode.end().orElse(Long.MIN_VALUE) >= time
                || !fresh.contains(Map.entry(episode.requirement(), episode.start())));
    eventful = !episodes.isEmpty() || !actions.isEmpty();
    return hasNews();
  }

  public Report report() {
    return monitor.report();
  }

  public void save(DataOutput out) throws IOException {
    SavedValues.writeBytes(out, monitor.snapshot());
    out.writeBoolean(started);

    feeder.save(out);
  }

  /** Goes on from a saved state, for which no time has passed until this one of the wall clock. */
  public void load(DataInput in, long now) throws IOException {
    byte[] snapshot = SavedValues.readBytes(in);
    monitor.restore(snapshot);
    started = in.readBoolean();
    if (Snapshot.isOfFirstRelease(snapshot)) {
      in.readBoolean(); // Whether the last row was tied, which the monitor knows.
    }
    feeder.load(in);
    time = monitor.time();
    latestTime = started ? time : Long.MIN_VALUE;
    latestArrival = now;
    for (int index = 0; index < verdicts.length; index++) {
      verdicts[index] = started ? requirements.get(index).verdict() : null;
    }
  }

  private void begin(Cause cause, long time) {
    this.cause = cause;
    this.time = time;
    if (eventful) {
      actions.clear();
      episodes.clear();
      eventful = false;
    }
  }

  private boolean hasNews() {
    boolean news = eventful;
    for (int index = 0; index < verdicts.length; index++) {
      Verdict verdict = requirements.get(index).verdict();
      changed[index] = verdict != verdicts[index];
      verdicts[index] = verdict;
      news |= changed[index];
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
    return cause;
  }

  @Override
  public List<Requirement> requirements() {
    return requirements;
  }

  @Override
  public Verdict verdict(int requirement) {
    return Objects.requireNonNullElse(verdicts[requirement], Verdict.UNKNOWN);
  }

  @Override
  public boolean changed(int requirement) {
    return changed[requirement];
  }

  @Override
  public Map<String, @Nullable Object> inputs(Set<String> names) {
    return feeder.values(names);
  }

  @Override
  public List<Output> outputs() {
    return outputs;
  }

  @Override
  public List<Report.RaisedAction> actions() {
    return actions;
  }

  @Override
  public List<Episode> episodes() {
    return episodes;
  }

  private final class Episodes implements Requirement.EpisodeListener {
    private final String name;

    Episodes(Requirement requirement) {
      name = requirement.name();
    }

    @Override
    public void started(long start) {
      started(start, Map.of());
    }

    @Override
    public void ended(
        long start, long end, double robustness, double margin, Map<String, String> objects) {
      eventful |=
          episodes.add(
              new Episode(
                  name, start, OptionalLong.of(end), robustness, margin, null, null, objects));
    }

    @Override
    public void started(long start, Map<String, String> objects) {
      eventful |=
          episodes.add(
              new Episode(
                  name, start, OptionalLong.empty(), Double.NaN, Double.NaN, null, null, objects));
    }

    @Override
    public void ended(long start, long end, double robustness) {
      ended(start, end, robustness, robustness, null, null);
    }

    @Override
    public void ended(
        long start,
        long end,
        double robustness,
        double margin,
        @Nullable Hops hops,
        @Nullable Hops marginHops) {
      eventful |=
          episodes.add(
              new Episode(
                  name,
                  start,
                  OptionalLong.of(end),
                  robustness,
                  margin,
                  hops,
                  marginHops,
                  Map.of()));
    }
  }
}
