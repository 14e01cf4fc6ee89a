package dev.verge.runner.watch;

import dev.verge.VergeException;
import dev.verge.logs.ColumnBinding;
import dev.verge.logs.Logs;
import dev.verge.logs.ReadRequest;
import dev.verge.logs.Recording;
import dev.verge.logs.TimeStyle;
import dev.verge.logs.live.RecordingPlayer;
import dev.verge.logs.rows.ReadSession;
import dev.verge.runner.report.StepEvents;
import java.io.DataInput;
import java.io.DataOutput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * A recorded log, played as if it were live. Its own times stand in for the wall clock, so the
 * lines are the same at any speed.
 */
public final class ReplayFeed extends RowFeed {
  private static final long TICK = 10_000_000;
  private static final int ROWS_A_DELIVERY = 4_096;

  private final List<Path> paths;
  private final ReadSession reading;
  private final double speed;
  private final OptionalLong lag;

  // What the recording has shown. The reader's thread sets them.
  private volatile TimeStyle style = TimeStyle.SECONDS;
  private volatile List<ColumnBinding> bindings = List.of();
  private volatile Optional<String> cutShort = Optional.empty();

  /**
   * Takes the files that are joined by time into the log, and how to read them.
   *
   * @param speed the log's seconds in a real one; infinite for no waiting
   * @param lag if present, time passes in the log's silences, this many nanoseconds behind
   */
  public ReplayFeed(
      List<Path> paths, ReadRequest request, double speed, OptionalLong lag, StreamFaults trouble) {
    super(trouble);
    this.paths = paths;
    this.speed = speed;
    this.lag = lag;
    String name = paths.stream().map(Path::toString).collect(Collectors.joining(" + "));
    reading = new ReadSession(name, request, ReadSession.Mode.RECORDED);
  }

  @Override
  ReadSession reading() {
    return reading;
  }

  @Override
  TimeStyle timeStyle() {
    return style;
  }

  @Override
  List<ColumnBinding> bindings(boolean anySample) {
    return bindings;
  }

  @Override
  Optional<String> cutShort() {
    return cutShort;
  }

  @Override
  String identity() {
    return reading.name();
  }

  @Override
  void start(Watcher watcher) {
    startReader(watcher, () -> read(watcher));
  }

  private void read(Watcher watcher) throws InterruptedException {
    try (Recording recording = Logs.merge(paths, reading.request())) {
      RecordingPlayer player = new RecordingPlayer(recording, reading.request());
      if (player.hasNext()) {
        style = recording.timeStyle();
        bindings = recording.bindings();
        new Playback(player, watcher).run();
      } else if (player.silentSpan().isPresent()) {
        style = recording.timeStyle();
        watcher.inbox.post(
            at -> watcher.runs.beginInSilence(player.silentSpan().orElseThrow(), at));
      }
      bindings = recording.bindings();
      cutShort = recording.cutShort();
      watcher.inbox.post(at -> watcher.end());
    }
  }

  /** One pass through the samples, and the ticks of the clock between them. */
  private final class Playback {
    private final RecordingPlayer player;
    private final Watcher watcher;
    private final long began = System.nanoTime();
    private final long first;
    private List<TaskQueue.Task> steps = new ArrayList<>();
    private int rows;

    Playback(RecordingPlayer player, Watcher watcher) {
      this.player = player;
      this.watcher = watcher;
      first = player.nextTime();
    }

    void run() throws InterruptedException {
      long heard = first;
      long tick = lag.isPresent() ? first + TICK : Long.MAX_VALUE;
      try {
        while (player.hasNext()) {
          long due = await(Math.min(tick, player.nextTime()));
          if (tick < player.nextTime()) {
            long until = tick - lag.orElse(0);
            add(1, at -> watcher.runs.advance(until, StepEvents.Cause.SILENCE));
            // Ticks thin out in a long silence.
            tick += Math.max(TICK, (tick - heard) / 1_000);
          } else {
            RecordingPlayer.Stretch next = player.next(Math.min(due, tick));
            heard = Math.max(heard, next.lastTime());
            add(
                next.to() - next.from(),
                at -> watcher.runs.check(next.rows(), next.from(), next.to(), next.lastTime()));
          }
        }
      } catch (VergeException fault) {
        deliver();
        throw fault;
      }
      deliver();
    }

    /** Waits until a time of the log is due, and returns the time that then is. */
    private long await(long time) throws InterruptedException {
      if (Double.isInfinite(speed)) {
        return Long.MAX_VALUE;
      }
      long due = (long) ((time - first) / speed);
      if (due > System.nanoTime() - began) {
        deliver();
        TimeUnit.NANOSECONDS.sleep(due - (System.nanoTime() - began));
      }
      return (long) (first + (System.nanoTime() - began) * speed);
    }

    private void add(int count, TaskQueue.Task step) throws InterruptedException {
      steps.add(step);
      rows += count;
      if (rows >= ROWS_A_DELIVERY) {
        deliver();
      }
    }

    private void deliver() throws InterruptedException {
      List<TaskQueue.Task> all = steps;
      steps = new ArrayList<>();
      rows = 0;
      if (!all.isEmpty()) {
        watcher.inbox.post(
            at -> {
              for (TaskQueue.Task step : all) {
                step.run(at);
              }
            });
      }
    }
  }

  @Override
  void stop(boolean drained) {}

  @Override
  Runnable save(DataOutput out) {
    throw noState();
  }

  @Override
  void load(DataInput in) {
    throw noState();
  }

  /** The refusal of {@code --state}. */
  public static VergeException noState() {
    return new VergeException("--state is for a live stream: a log is replayed from its start");
  }
}
