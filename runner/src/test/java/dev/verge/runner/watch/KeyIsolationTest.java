package dev.verge.runner.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Frame;
import dev.verge.Log;
import dev.verge.Options;
import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.groups.Grouping;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What one key leaves in a shared monitor, in cases too rare for random rows to meet. */
class KeyIsolationTest {
  private static final long MILLISECOND = 1_000_000;

  /** A value is a number, or for a set the fields of its one object. */
  private record Sample(String key, long millis, Map<String, ?> values) {}

  @Test
  void misspellingIsNotHiddenByAnotherKeysFrame() throws IOException {
    assertIsolated(
        """
        objects cars by "id" { x: real, kind: text }
        require slow: G (z < 9 & forall c in cars: c.kind == "truck" -> c.x < 5)
        """,
        new Sample("a", 0, Map.of("z", 0, "cars", Map.of("id", 1, "x", 9, "kind", "TRUCK"))),
        new Sample("b", 0, Map.of("z", 0, "cars", Map.of("id", 1, "x", 1, "kind", "truck"))),
        new Sample("a", 50, Map.of("z", 0)));
  }

  @Test
  void actionNamesNoObjectOfAnotherKey() throws IOException {
    assertIsolated(
        """
        objects cars by "id" { x }
        require near: G forall c in cars: c.x < 5 & c.x < limit
        on violated(near): brake()
        """,
        new Sample("a", 0, Map.of("limit", 5, "cars", Map.of("id", "of_a", "x", 9))),
        new Sample("b", 0, Map.of("cars", Map.of("id", "of_b", "x", 9))));
  }

  @Test
  void failureAtAnotherKeysStartRaisesNoAction() throws IOException {
    assertIsolated(
        """
        require answers: G (x > 0 -> F[0, 100ms] y > 0 & z < 9)
        on violated(answers): stop()
        """,
        new Sample("a", 0, Map.of("x", 1, "y", 0)),
        new Sample("b", 0, Map.of("x", 0, "y", 0)),
        new Sample("a", 200, Map.of("x", 0, "y", 0, "z", 0)),
        new Sample("b", 50, Map.of("x", 0, "y", 0)));
  }

  @Test
  void riskInSilenceUsesTheKeysOwnTriggers() throws IOException {
    assertIsolated(
        """
        input x expires 100ms
        environment road {
          dry { mu = 1 }
          wet { mu = 0 }
          initial dry
          dry -> wet 0.2 when rain > 0
        }
        require grips: G (mu > 0 | (x < 5 & y < 5))
        output soon = risk(grips, 3)
        on risk(grips, 3) > 0.3: slow_down()
        on unknown(fresh): note()
        require fresh: G x < 9
        """,
        new Sample("a", 0, Map.of("x", 0, "y", 9, "rain", 1)),
        new Sample("b", 0, Map.of("x", 0, "y", 9, "rain", 0)),
        new Sample("a", 200, Map.of("x", 0, "y", 9, "rain", 1)));
  }

  @Test
  void timersOfAllKeysDoNotCountTowardsOneLimit() throws IOException {
    List<Sample> samples = new ArrayList<>();
    for (int row = 0; row < 2 * 600; row++) {
      samples.add(new Sample("key" + row % 600, row / 600 * 10_000L, Map.of("x", 0)));
    }
    assertIsolated(
        """
        machine lamp { initial lit  lit -> dark after 1ms  dark -> lit after 1ms }
        require calm: G (lamp.lit -> x < 5)
        """,
        samples.toArray(Sample[]::new));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "dynamics every 50ms { y' = y / 2 }"})
  void statesOfAllKeysDoNotCountTowardsOneLimitOfRisk(String dynamics) throws IOException {
    List<Sample> samples = new ArrayList<>();
    for (int row = 0; row < 40; row++) {
      samples.add(new Sample("key" + row % 2, row / 2 * 50L, Map.of("x", row % 2, "y", 0)));
    }
    samples.add(new Sample("key0", 1000, Map.of("x", 0, "y", Double.NaN)));
    assertIsolated(
        """
        environment road { dry { mu = 1 }  wet { mu = 0 }  dry -> wet 0.2 }
        require grips: G (y < mu + 1 | Y Y Y Y Y Y Y Y Y Y Y Y Y Y x > 0)
        output soon = risk(grips, 3)
        """
            + dynamics,
        samples.toArray(Sample[]::new));
  }

  /** A run that keeps its monitor uses its judges again, and one that is swapped gets new ones. */
  @Test
  void undecidedFrozenObligationHoldsNoEpisodeBack() throws IOException {
    // Each has the time, x and z.
    double[][] rows = {
      {0, 1, 2}, {100, 0, 0}, {200, Double.NaN, 0}, {300, Double.NaN, 2}, {400, -3, 0},
      {600, -3, 2}, {1300, -2, 0}, {1400, -2, 0}, {1600, -2, 0}, {1700, -2, 0}
    };
    List<Sample> samples = new ArrayList<>();
    for (double[] row : rows) {
      samples.add(new Sample("a", (long) row[0], Map.of("x", row[1], "z", row[2])));
      samples.add(new Sample("b", (long) row[0], Map.of("x", 0, "z", 0)));
    }
    Specification specification =
        Specification.parse("require slows: G (z > 1 -> freeze v = x in F[0, 900ms] x <= v - 1)");
    assertThat(drive(specification, samples.toArray(Sample[]::new), 0))
        .filteredOn(line -> line.startsWith("[a, 1600000000"))
        .singleElement()
        .asString()
        .contains("Episode[requirement=slows, start=600000000");
  }

  private static void assertIsolated(String text, Sample... samples) throws IOException {
    Specification specification = Specification.parse(text);
    assertThat(drive(specification, samples, 0))
        .containsExactlyElementsOf(drive(specification, samples, Integer.MAX_VALUE));
  }

  private static List<String> drive(Specification specification, Sample[] samples, int few)
      throws IOException {
    List<Signal> columns = specification.inputs().stream().filter(Signal::isFed).toList();
    MonitorPool pool =
        new MonitorPool(specification, Grouping.ONE_TABLE, Options.defaults(), columns, few);
    Map<String, LiveRun> runs = new LinkedHashMap<>();
    List<String> seen = new ArrayList<>();
    LiveRun.Listener note = moment -> seen.add(MonitorPoolTest.describe(moment, Set.of()));
    for (Sample sample : samples) {
      LiveRun run = runs.computeIfAbsent(sample.key, pool::start);
      List<Log.Column> values =
          columns.stream().map(it -> column(it, sample.values.get(it.name()))).toList();
      long nanos = sample.millis * MILLISECOND;
      run.step(new MonitorPoolTest.Row(columns, values, nanos, false, false), 0, 0, note);
      note.accept(run);
    }
    runs.values().forEach(run -> seen.add(MonitorPoolTest.report(run)));
    return seen;
  }

  private static Log.Column column(Signal signal, Object value) {
    if (!(value instanceof Map<?, ?> fields)) {
      double number = value == null ? 0 : ((Number) value).doubleValue();
      return new Log.Reals(new double[] {number}, new boolean[] {value != null});
    }
    Frame frame = new Frame(signal);
    frame.add(fields.get("id").toString());
    for (Signal field : frame.fields()) {
      if (fields.get(field.name()) instanceof Number number) {
        frame.field(field.name()).set(number.doubleValue());
      } else {
        frame.field(field.name()).set(fields.get(field.name()).toString());
      }
    }
    return new Log.Frames(new Frame[] {frame}, null);
  }
}
