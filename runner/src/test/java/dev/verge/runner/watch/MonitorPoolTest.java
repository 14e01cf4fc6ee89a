package dev.verge.runner.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verge.Context;
import dev.verge.Fold;
import dev.verge.Frame;
import dev.verge.Loader;
import dev.verge.Log;
import dev.verge.Options;
import dev.verge.Rational;
import dev.verge.Sampling;
import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.VergeException;
import dev.verge.groups.Grouping;
import dev.verge.logs.LiveRows;
import dev.verge.runner.report.StepEvents;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs that take turns on one monitor show what runs with a monitor each do. */
class MonitorPoolTest {
  private static final int CASES = Integer.getInteger("cases", 3);
  private static final int KEYS = 4;
  private static final long TICK = 50_000_000;
  private static final Options OPTIONS =
      Options.defaults()
          .withSampling(Sampling.defaults().withRuns(12))
          .withContext(
              new Context()
                  .add("red", "grip", 0, "1")
                  .add("green", "grip", 0, "2")
                  .add("green", "grip", 40 * TICK, "-4"));

  /** Between them, these have every kind of state. */
  static Stream<String> specifications() throws IOException {
    List<String> texts = new ArrayList<>();
    try (Stream<Path> files =
        Files.list(Path.of("../core/src/test/resources/dev/verge/snapshot"))) {
      for (Path file : files.filter(it -> it.toString().endsWith(".verge")).sorted().toList()) {
        texts.add(Files.readString(file));
      }
    }
    texts.add(
        """
        objects cars by "id" { x, y }
        require soon: G forall c in cars: c.x > 2 -> F[0, 300ms] c.y > 0
        require apart: G forall a in cars: forall b in cars: a != b -> O[0, 200ms] a.x != b.x
        on violated(soon): slow()
        """);
    texts.add(
        """
        input clock from "time"
        input x expires 300ms
        require ticks: G (clock > 3 -> F[0, 1s] x > 3)
        require other: G y < 3.9
        on unknown(ticks): stop(y)
        """);
    return texts.stream();
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("specifications")
  void sharedMonitorShowsTheSame(String text) throws IOException {
    Specification specification =
        new Loader()
            .function("twice", 1, values -> 2 * values[0])
            .operator("share", Fold.of(0, Double::sum))
            .parse("kinds", text);
    for (int seed = 0; seed < CASES; seed++) {
      List<String> expected = drive(specification, seed, Integer.MAX_VALUE);
      assertThat(drive(specification, seed, seed % 2)).as("seed %d", seed).isEqualTo(expected);
    }
  }

  @Test
  void runWithWideWindowKeepsMonitor() throws IOException {
    Specification specification = Specification.parse("require r: G (mean[0, 1000s](x) < 5)");
    MonitorPool pool = pool(specification, Grouping.ONE_TABLE, 0);
    List<LiveRun> runs = List.of(pool.start("a"), pool.start("b"));
    Random random = new Random(1);
    for (int sample = 0; sample < 1000; sample++) {
      for (LiveRun run : runs) {
        run.step(new Row(pool.columns, random, sample * TICK, false, false), 0, 0, moment -> {});
        if (sample == 10) {
          assertThat(run.monitor).isNull();
        }
      }
    }
    assertThat(runs.getFirst().monitor).isNotNull();
    assertThat(runs.getFirst().report().samples()).isEqualTo(1000);
  }

  @Test
  void failedStepLeavesNothingToAnotherRun() throws IOException {
    Specification specification =
        Specification.parse(
            """
            input n: int
            require small: G x < 0
            require square: G n * n >= 0
            on violated(small): stop()
            """);
    MonitorPool pool = pool(specification, Grouping.ONE_TABLE, 0);
    LiveRun failing = pool.start("a");
    assertThatThrownBy(() -> failing.step(row(pool, 1, Long.MAX_VALUE), 0, 0, moment -> {}))
        .isInstanceOf(VergeException.class);
    pool.remove(failing);
    LiveRun other = pool.start("b");
    other.step(row(pool, -1, 2), 0, 0, moment -> {});
    assertThat(other.actions()).isEmpty();
    assertThat(other.report().samples()).isEqualTo(1);
  }

  private static Row row(MonitorPool pool, double x, long n) {
    Log.Column real = new Log.Reals(new double[] {x}, null);
    Log.Column whole = new Log.Integers(new long[] {n}, null);
    return new Row(
        pool.columns,
        pool.columns.stream().map(it -> it.name().equals("x") ? real : whole).toList(),
        0,
        false,
        false);
  }

  private static MonitorPool pool(Specification specification, Grouping grouping, int few) {
    List<Signal> columns = specification.inputs().stream().filter(Signal::isFed).toList();
    return new MonitorPool(specification, grouping, OPTIONS, columns, few);
  }

  /** Rows, silences, reports, saving and starting afresh, for keys in a random order. */
  private static List<String> drive(Specification specification, int seed, int few)
      throws IOException {
    Random random = new Random(seed * 0x9E37_79B9_7F4A_7C15L);
    boolean topics = seed % 3 == 2;
    MonitorPool pool = pool(specification, topics ? Grouping.STREAM : Grouping.ONE_TABLE, few);
    Set<String> names = pool.columns.stream().map(Signal::name).collect(Collectors.toSet());
    List<String> seen = new ArrayList<>();
    LiveRun.Listener note = moment -> seen.add(describe(moment, names));
    List<LiveRun> runs =
        Stream.of("a", "b", "c", "d").map(pool::start).collect(Collectors.toList());
    long[] times = new long[KEYS];
    for (int turn = 0; turn < 400; turn++) {
      int key = random.nextInt(KEYS);
      LiveRun run = runs.get(key);
      int kind = random.nextInt(100);
      times[key] += kind < 4 ? 0 : TICK * (1 + random.nextInt(3)) + random.nextInt(1000);
      if (kind < 85) {
        run.step(new Row(pool.columns, random, times[key], kind == 5, topics), 0, 0, note);
        note.accept(run);
      } else if (kind < 92 && run.advanceTo(times[key], StepEvents.Cause.SILENCE)) {
        note.accept(run);
      } else if (kind < 96) {
        seen.add(report(run));
      } else {
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        run.save(new DataOutputStream(saved));
        pool.remove(run);
        runs.set(key, pool.start(run.key()));
        if (kind < 99) {
          runs.get(key).load(new DataInputStream(new ByteArrayInputStream(saved.toByteArray())), 0);
        }
      }
    }
    for (LiveRun run : runs) {
      run.finish();
      note.accept(run);
    }
    runs.forEach(run -> seen.add(report(run)));
    return seen;
  }

  static String report(LiveRun run) {
    // An empty array prints its address.
    return run.report().toString().replaceAll("\\[D@\\p{XDigit}+", "");
  }

  static String describe(LiveRun run, Set<String> inputs) {
    List<Object> parts = new ArrayList<>(List.of(run.key(), run.time(), run.cause()));
    for (int index = 0; index < run.requirements().size(); index++) {
      var requirement = run.requirements().get(index);
      parts.add(List.of(run.verdict(index), run.changed(index)));
      parts.add(List.of(requirement.margin(), requirement.estimate()));
    }
    run.outputs().forEach(output -> parts.add(output.exact()));
    return parts + " " + run.actions() + run.episodes() + run.inputs(inputs);
  }

  record Row(
      List<Signal> signals,
      List<Log.Column> columns,
      long nanos,
      boolean isTied,
      boolean hasSeveralTopics)
      implements LiveRows {
    Row(List<Signal> signals, Random random, long nanos, boolean tied, boolean topics) {
      this(signals, signals.stream().map(it -> draw(it, random)).toList(), nanos, tied, topics);
    }

    private static Log.Column draw(Signal signal, Random random) {
      boolean[] present = {random.nextInt(8) > 0};
      int draw = random.nextInt(17);
      if (signal.source() instanceof Signal.ObjectSet) {
        Frame frame = new Frame(signal);
        for (int object = draw % 2; object < draw % 4; object++) {
          frame.add(object);
          frame.field("x").set((double) random.nextInt(4));
          frame.field("y").set(random.nextGaussian());
        }
        return new Log.Frames(new Frame[] {frame}, present);
      }
      return switch (signal.type()) {
        case REAL ->
            new Log.Reals(
                new double[] {random.nextInt(60) == 0 ? Double.NaN : draw / 2.0 - 4}, present);
        case INT -> new Log.Integers(new long[] {draw % 6}, present);
        case RATIONAL -> new Log.Rationals(new Rational[] {Rational.of(draw - 3, 5)}, present);
        case TEXT ->
            new Log.Texts(new String[] {List.of("green", "yellow", "red").get(draw % 3)}, present);
        case BOOL, EVENT -> new Log.Reals(new double[] {draw < 5 ? 1 : 0}, present);
      };
    }

    @Override
    public int size() {
      return 1;
    }

    @Override
    public long time(int row) {
      return nanos;
    }

    @Override
    public String key(int row) {
      return "";
    }

    @Override
    public boolean tied(int row) {
      return isTied;
    }

    @Override
    public Log.Column column(int input) {
      return columns.get(input);
    }

    @Override
    public boolean isFromSourceOf(int row, int input) {
      return columns.get(input).has(row);
    }

    @Override
    public boolean isTime(int input) {
      return signals.get(input).name().equals("clock");
    }
  }
}
