package dev.verge.offline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Checker;
import dev.verge.Context;
import dev.verge.Log;
import dev.verge.Options;
import dev.verge.Report;
import dev.verge.Result;
import dev.verge.Specification;
import dev.verge.compile.CompiledSpecification;
import dev.verge.engine.signal.ColumnStage;
import dev.verge.plan.CurrentSample;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stages on columns, against one row at a time, which other tests compare with the definitions. */
class ColumnStagesTest {
  private static final long MILLISECOND = 1_000_000;
  private static final int CASES = Integer.getInteger("cases", 12);

  private static final String WEATHER =
      """
      environment weather %s {
        mild when y > -1 { grip = 0.7 }
        cold when y <= %s { grip = 0.2 + x / 100 }
        mild -> cold 0.1 when x > 0
        cold -> mild 0.2
      }
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "import road\ninput surface: int\nrequire r: G y + 5 >= road_braking_distance(x)",
        "import road\ninput n: int\ninput surface: int from context \"s\" at n expires 3s\n"
            + "require r: G (road.ice -> F[0, 1s] x * road.mu < belief(road.wet))",
        "input limit from context \"s\"\nrequire r: G x < limit",
        "OBSERVED require r: G grip * x < 1\nrequire s: G ago(grip, 100ms) <= grip",
        "OBSERVED require r: G (if weather.cold & x > 1 then x else y) < 2",
        "HIDDEN require r: G grip * x < 1\nrequire s: G belief(weather.cold) < 0.6",
        "require r: G ago(x + y, 250ms) - ago(ago(x, 50ms), 30ms) < 2",
        "input n: int\nrequire r: G ago(n, 0s) - ago(n, 20s) < 2\nrequire s: G rate(x, 50ms) < 9",
        "require r: G x'' - x < 1\nrequire s: G (x * y)' < 5",
        "input colour: text\nrequire r: G colour == ago(colour, 40ms)",
        "require r: G duration[0, 1s](x > 0 & O[0, 50ms] y > 0) + duration[0, 2s](y < 1) < 2",
        "require r: G mean[0, 300ms](x) < max[0, 1s](y)",
        "input colour: text\nmodes light from colour { red -> green when x > 1\ngreen -> red }\n"
            + "require r: G (light.green | y > 0)",
        "machine m { initial a\na -> b when x > 1\nb -> a after 200ms }\n"
            + "require r: G (m.b -> ago(y, 100ms) > 0)",
        "input y: event\ninput x\nrequire r: G (y -> x > 0)",
        "input n: int\ninput colour: text\nrequire r: G (colour == \"red\" -> n > 2)",
        "input x expires 35ms\nrequire r: G age(x) + ago(x, 20ms) < 2"
      })
  void giveWhatRowsGive(String text) {
    Specification specification =
        Specification.parse(
            text.replace("OBSERVED", WEATHER.formatted("", "-1"))
                .replace("HIDDEN", WEATHER.formatted("every 100ms", "1")));
    for (int seed = 0; seed < CASES; seed++) {
      Random random = new Random(seed * 7919L);
      Log log = log(random, seed % 3 == 1, seed % 2 == 1);
      Context context = new Context();
      for (int report = 0; report < 30; report++) {
        long time = random.nextLong(log.times()[log.size() - 1]);
        context.add("" + random.nextInt(5), "s", time, "" + random.nextInt(1, 6));
      }
      Options options = Options.defaults().withSeries(true).withContext(context);
      assertThat(check(specification, log, options, 2 + random.nextInt(300)))
          .as("seed %d", seed)
          .isEqualTo(check(specification, log, options, 1));
      // The second check starts from what the first has left.
      specification.check(log(random, seed % 3 == 2, seed % 2 == 0), options);
      assertThat(parts(specification.check(log, options)))
          .as("seed %d, again", seed)
          .isEqualTo(check(specification, log, options, 1));
    }
  }

  @Test
  void theCruiseControlExampleHasNoStageThatNeedsRows() {
    Specification example = Specification.load(Path.of("../examples/acc/acc.verge"));
    assertThat(
            new CurrentSample(CompiledSpecification.of(example).plan(), Options.defaults())
                .created())
        .hasSizeGreaterThan(1)
        .allMatch(ColumnStage.class::isInstance);
  }

  private static List<Object> check(Specification spec, Log log, Options options, int chunk) {
    Checker checker = new LogChecker(CompiledSpecification.of(spec).plan(), options, chunk);
    checker.add(log);
    return parts(checker.finish());
  }

  private static List<Object> parts(Report report) {
    List<Object> parts = new ArrayList<>(List.of(report.inputs(), report.surprises()));
    for (Result result : report.requirements().values()) {
      parts.addAll(List.of(result.verdict(), result.decidedAt(), result.robustness()));
      parts.add(result.episodes());
      parts.add(Arrays.stream(result.series()).boxed().toList());
    }
    return parts;
  }

  /**
   * Jittered times with some ties and pauses, reals that wander, and indexes that seldom change.
   */
  private static Log log(Random random, boolean sparse, boolean unknowns) {
    int size = 700 + random.nextInt(600);
    long[] times = new long[size];
    double[] x = new double[size];
    double[] y = new double[size];
    long[] n = new long[size];
    String[] colours = new String[size];
    long index = 1;
    for (int row = 0; row < size; row++) {
      int kind = random.nextInt(100);
      long step = kind == 0 ? 0 : kind == 1 ? 400 : 9 + random.nextInt(3);
      times[row] = row == 0 ? 0 : times[row - 1] + step * MILLISECOND;
      boolean lost = unknowns && random.nextInt(150) == 0;
      x[row] = lost ? Double.NaN : 3 * Math.sin(row / 20.0) + random.nextGaussian(0, 0.3);
      y[row] = unknowns && row % 400 == 9 ? Double.NaN : 3 * Math.cos(row / 47.0);
      index = random.nextInt(60) == 0 ? random.nextInt(1, 6) : index;
      n[row] = lost ? Log.Integers.UNKNOWN : index;
      colours[row] = index % 2 == 0 ? "red" : "green";
    }
    return Log.of(times)
        .with("x", new Log.Reals(x, sparse ? present(random, size) : null))
        .with("y", new Log.Reals(y, sparse ? present(random, size) : null))
        .with("n", new Log.Integers(n, sparse ? present(random, size) : null))
        .with("surface", n)
        .with("colour", new Log.Texts(colours, sparse ? present(random, size) : null));
  }

  private static boolean[] present(Random random, int size) {
    boolean[] present = new boolean[size];
    for (int row = random.nextInt(100); row < size; row++) {
      present[row] = random.nextInt(3) == 0;
    }
    return present;
  }
}
