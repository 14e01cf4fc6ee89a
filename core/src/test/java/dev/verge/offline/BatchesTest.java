package dev.verge.offline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Checker;
import dev.verge.Options;
import dev.verge.Result;
import dev.verge.Specification;
import dev.verge.compile.CompiledSpecification;
import dev.verge.reference.Stl;
import dev.verge.reference.Trace;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Long logs in large chunks, against one row at a time, which is compared with the definitions. */
class BatchesTest {
  private static final int CASES = Integer.getInteger("cases", 100);

  private static Stl widened(Stl formula, Random random) {
    if (formula == null || formula.signal() != null) {
      return formula;
    }
    int factor = new int[] {1, 1, 7, 30, 250}[random.nextInt(5)];
    return new Stl(
        formula.operator(),
        formula.from() * factor,
        formula.to() == Stl.INFINITE ? Stl.INFINITE : formula.to() * factor,
        null,
        0,
        widened(formula.left(), random),
        widened(formula.right(), random));
  }

  /** Long stretches of even, jittered or bursting times, and values that wander. */
  private static Trace trace(Random random) {
    Trace trace = Trace.random(random, 500 + random.nextInt(4000));
    int[] times = trace.times();
    int jitter = 0;
    int step = 100;
    for (int i = 1; i < times.length; i++) {
      if (i == 1 || random.nextInt(1500) == 0) {
        jitter = new int[] {0, 0, 1, 50, 100}[random.nextInt(5)];
        step = 100 + 50 * random.nextInt(2);
      }
      int pause = jitter == 100 && random.nextInt(100) == 0 ? 5000 : 0;
      times[i] = times[i - 1] + step + random.nextInt(-jitter, jitter + 1) + pause;
    }
    for (double[] values : trace.signals().values()) {
      double drift = 0;
      for (int i = 0; i < values.length; i++) {
        drift = 0.999 * drift + random.nextGaussian(0, 0.3);
        values[i] = values[i] / 4 + drift;
      }
    }
    return trace;
  }

  private static Result check(Specification specification, Trace trace, int chunk) {
    Checker checker =
        new LogChecker(
            CompiledSpecification.of(specification).plan(),
            Options.defaults().withSeries(true),
            chunk);
    checker.add(trace.log(0, trace.size()));
    return checker.finish().requirement("r");
  }

  private static List<Object> parts(Result result) {
    return List.of(
        result.verdict(),
        result.decidedAt(),
        result.robustness(),
        result.vacuous(),
        result.episodes(),
        result.pending(),
        Arrays.stream(result.series()).boxed().toList());
  }

  @Test
  void aCheckKeepsNothingOfTheOneBefore() {
    for (int seed = 0; seed < CASES; seed++) {
      Random random = new Random(seed * 104729L);
      Stl formula = widened(Stl.random(random, 1 + random.nextInt(3)), random);
      String text = seed % 3 > 0 ? "G (x > 3 -> " + formula + ")" : formula.toString();
      Specification specification = Specification.parse("require r: " + text);
      for (int log = 0; log < 4; log++) {
        Trace trace = log == 1 ? trace(random) : Trace.random(random, 1 + random.nextInt(200));
        Checker checker = specification.newChecker(Options.defaults().withSeries(true));
        checker.add(trace.log(0, trace.size()));
        assertThat(parts(checker.finish().requirement("r")))
            .as("seed %d, log %d: %s", seed, log, text)
            .isEqualTo(parts(check(specification, trace, 1024)));
      }
    }
  }

  @Test
  void theSizeOfChunksChangesNothing() {
    for (int seed = 0; seed < CASES; seed++) {
      Random random = new Random(seed * 7919L);
      Stl formula = widened(Stl.random(random, 1 + random.nextInt(3)), random);
      String text = seed % 2 == 0 ? "G (x > 3 -> " + formula + ")" : formula.toString();
      Specification specification = Specification.parse("require r: " + text);
      Trace trace = trace(random);
      assertThat(parts(check(specification, trace, seed % 3 == 0 ? 200 : 1024)))
          .as("seed %d: %s", seed, text)
          .isEqualTo(parts(check(specification, trace, 1)));
    }
  }
}
