package dev.verge.engine.window.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Log;
import dev.verge.Monitor;
import dev.verge.Options;
import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.compile.CompiledSpecification;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Trees;
import dev.verge.plan.Horizon;
import dev.verge.plan.Plan;
import dev.verge.reference.Stl;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * Generated code against the columns of a check, on runs that are long enough to move its table.
 * The property tests tie both to the definitions, on short ones.
 */
class LiveRobustnessTest {
  private static final int SIZE = 700;
  private static final long MILLI = 1_000_000;

  /** Stretches that are even, jittered or wild, with ties and gaps. */
  private static long[] times(Random random) {
    long[] times = new long[SIZE];
    int style = 0;
    for (int i = 1; i < SIZE; i++) {
      style = random.nextInt(100) == 0 ? random.nextInt(4) : style;
      times[i] =
          times[i - 1]
              + switch (style) {
                case 0 -> 50 * MILLI + random.nextLong(-5 * MILLI, 5 * MILLI);
                case 1 -> 50 * MILLI;
                case 2 -> 125 * MILLI * random.nextInt(3);
                default -> random.nextLong(1L << random.nextInt(20, 32));
              };
    }
    return times;
  }

  private static Plan plan(Specification specification) {
    return CompiledSpecification.of(specification).plan();
  }

  private static Specification bounded(Random random) {
    while (true) {
      Specification found =
          Specification.parse("require r: " + Stl.random(random, 1 + random.nextInt(3)));
      Formula formula = plan(found).compiledRequirements().getFirst().formula();
      if (Horizon.of(formula).isBounded() && !Trees.isPropositional(formula)) {
        return found;
      }
    }
  }

  /** One window that is wide enough for most of its newest rows not to matter, over another. */
  private static Specification wide(Random random) {
    return Specification.parse(
        "require r: %s[0, %dms] %s"
            .formatted(
                random.nextBoolean() ? "G" : "F",
                250 * random.nextInt(12),
                List.of("F[0, 250ms] x > 0", "X x > 0", "(y > 0 | G[50ms, 125ms] x > 0)")
                    .get(random.nextInt(3))));
  }

  @Test
  void valuesAndTheirDelaysAreThoseOfTheColumns() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed * 31L);
      Plan plan = plan(seed % 4 == 1 ? wide(random) : bounded(random));
      Formula formula = plan.compiledRequirements().getFirst().formula();
      boolean truthOnly = seed % 2 == 0 && !Trees.looksAhead(formula);
      WindowTemplate template =
          new WindowTemplate(
              List.of(formula),
              plan.slots(),
              truthOnly ? WindowTemplate.Use.TRUTH : WindowTemplate.Use.SERIES);
      long[] times = times(random);
      int slots = plan.slots().formulas().size();
      assertThat(run(template, true, truthOnly, times, slots, seed))
          .as("%s", formula)
          .hasSize(2 * SIZE)
          .isEqualTo(run(template, false, truthOnly, times, slots, seed));
    }
  }

  /** Each value, and the row at which it came. */
  private static List<Double> run(
      WindowTemplate template,
      boolean generated,
      boolean truthOnly,
      long[] times,
      int slots,
      int seed) {
    Random random = new Random(seed);
    WindowKernel kernel = template.newKernel(generated);
    List<Double> found = new ArrayList<>();
    int[] row = {0};
    kernel.listener = (time, value) -> found.addAll(List.of(value, (double) row[0]));
    for (; row[0] < SIZE; row[0]++) {
      long time = times[row[0]];
      long next = row[0] + 1 < SIZE ? times[row[0] + 1] : time + 1;
      long[] leaves = random.doubles(slots, -4, 4).mapToLong(RobustnessBits::of).toArray();
      kernel.sample(time, next == time ? time - 1 : time, leaves);
      if (truthOnly) {
        kernel.deliver(time, RobustnessBits.truthOnly(kernel.value));
      } else if (next > time && random.nextInt(5) == 0) {
        kernel.advance(random.nextLong(time, next));
      }
    }
    kernel.advance(WindowKernel.ENDED);
    return found;
  }

  @Test
  void missingDataComesAndGoesAsInACheck() {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed * 37L);
      Specification specification = bounded(random);
      Log log = Log.of(times(random));
      for (String name : Stl.SIGNALS) {
        log =
            log.with(
                name, random.doubles(SIZE).map(x -> x < 0.002 ? Double.NaN : 8 * x - 4).toArray());
      }
      assertThat(watch(specification, log))
          .as("seed %d", seed)
          .containsExactly(
              specification
                  .check(log, Options.defaults().withSeries(true))
                  .requirement("r")
                  .series());
    }
  }

  private static double[] watch(Specification specification, Log log) {
    Monitor monitor = specification.newMonitor();
    List<Double> values = new ArrayList<>();
    monitor.requirement("r").onRobustness((time, value) -> values.add(value));
    long[] times = log.times();
    for (int row = 0; row < SIZE; row++) {
      for (Signal signal : specification.inputs()) {
        monitor.input(signal.name()).set(log.columns().get(signal.name()), row);
      }
      if (row + 1 < SIZE && times[row + 1] == times[row]) {
        monitor.stepTied(times[row]);
      } else {
        monitor.step(times[row]);
      }
    }
    monitor.finish();
    return values.stream().mapToDouble(value -> value).toArray();
  }
}
