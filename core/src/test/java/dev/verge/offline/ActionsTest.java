package dev.verge.offline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Checker;
import dev.verge.Log;
import dev.verge.Monitor;
import dev.verge.Options;
import dev.verge.Output;
import dev.verge.Report.RaisedAction;
import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.compile.CompiledSpecification;
import dev.verge.online.ChunkRules;
import dev.verge.plan.CurrentSample;
import dev.verge.plan.Plan;
import dev.verge.reference.Stl;
import dev.verge.reference.Trace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The actions that a check lists, against those that a monitor raises. */
class ActionsTest {
  private static final int CASES = Integer.getInteger("cases", 150);
  private static final Options LISTING = Options.defaults().withActions(true);

  /** The last three need a monitor beside the check. */
  private static final List<String> MORE =
      List.of(
          "",
          "output far = duration[0, 1s](z > 0)\non ago(x, 300ms) > y: turn(ago(z, 100ms), x > 0)",
          "on Y violated(r) & O[0, 200ms] z > 1: again(z)\non y > 2: alarm(y)",
          "machine m { initial a\na -> b when x > 1\nb -> a after 220ms }\non m.b: busy(y)",
          "input z expires 120ms\non z > 0: seen(z)",
          "on age(y) > 0.15: stale(age(y))");

  @Test
  void areThoseOfAMonitor() {
    int raised = 0;
    for (int seed = 0; seed < CASES; seed++) {
      Random random = new Random(seed * 7919L);
      Stl body = Stl.random(random, random.nextInt(3));
      String text =
          "require r: %s\non violated(r): alarm(x + y)\non unknown(r): doubt()\n%s"
              .formatted(
                  seed % 5 == 0 ? body : Stl.apply(random, "G", body, null),
                  MORE.get(seed % MORE.size()));
      Specification specification = Specification.parse(text);
      Log log = log(Trace.random(random, 1 + random.nextInt(150)), seed % 4 == 1 ? random : null);
      Checker checker =
          seed % MORE.size() < 3
              ? new LogChecker(
                  CompiledSpecification.of(specification).plan(), LISTING, 1 + random.nextInt(40))
              : specification.newChecker(LISTING);
      checker.add(log);
      // The second of these starts from what the first has left.
      specification.check(log(Trace.random(random, 1 + random.nextInt(150)), null), LISTING);
      assertThat(specification.check(log, LISTING).actions())
          .as("seed %d, again: %s", seed, text)
          .containsExactlyInAnyOrderElementsOf(watch(specification, log));
      List<RaisedAction> expected = watch(specification, log);
      assertThat(checker.finish().actions())
          .as("seed %d: %s", seed, text)
          .containsExactlyInAnyOrderElementsOf(expected)
          .isSortedAccordingTo(Comparator.comparingLong(RaisedAction::time));
      raised += expected.size();
    }
    assertThat(raised).isGreaterThan(5 * CASES);
  }

  @Test
  void aRiskIsComputedInStepWithTheCheck() {
    String model =
        """
        environment road every 100ms {
          dry { mu = 2  y ~ normal(1, 2) }
          ice { mu = 0  y ~ normal(-1, 2) }
          dry -> ice 0.1
          ice -> dry 0.1
        }
        require r: G (x < mu | O[0, 0s] z > 0)
        require s: G x < mu
        on risk(s, 300ms) > 0.5: slow(risk(s, 300ms), ago(x, 100ms))
        """;
    for (String more : List.of("", "on violated(r): alarm(z)", "on risk(r, 200ms) > 0.7: stop()")) {
      Specification specification = Specification.parse(model + more);
      for (int seed = 0; seed < 6; seed++) {
        Random random = new Random(seed);
        Log log = log(Trace.random(random, 120), seed % 2 == 1 ? random : null);
        Checker checker =
            new LogChecker(CompiledSpecification.of(specification).plan(), LISTING, 1 + 7 * seed);
        checker.add(log);
        assertThat(checker.finish().actions())
            .isEqualTo(specification.check(log, LISTING).actions())
            .as("seed %d: %s", seed, more)
            .isNotEmpty()
            .containsExactlyInAnyOrderElementsOf(watch(specification, log));
      }
    }
  }

  @Test
  void theRuleOfTheCruiseControlExampleRunsOnColumns() {
    Plan plan =
        CompiledSpecification.of(Specification.load(Path.of("../examples/acc/acc.verge"))).plan();
    assertThat(ChunkRules.of(plan, new CurrentSample(plan, LISTING), LISTING)).isPresent();
    assertThat(plan.ruleStages()).hasSizeLessThan(plan.reactions().size());
  }

  /** With a source of randomness, some cells are empty. */
  private static Log log(Trace trace, Random gaps) {
    Log log = trace.log(0, trace.size());
    for (String name : gaps == null ? List.<String>of() : Stl.SIGNALS) {
      boolean[] present = new boolean[trace.size()];
      for (int row = gaps.nextInt(8); row < present.length; row++) {
        present[row] = gaps.nextBoolean();
      }
      log = log.with(name, new Log.Reals(trace.signals().get(name), present));
    }
    return log;
  }

  private static List<RaisedAction> watch(Specification specification, Log log) {
    List<RaisedAction> raised = new ArrayList<>();
    Monitor monitor = specification.newMonitor();
    for (String name : specification.actions()) {
      monitor.onAction(
          name,
          action ->
              raised.add(
                  new RaisedAction(
                      action.time(),
                      name,
                      action.arguments().stream().map(Output::exact).toList())));
    }
    long[] times = log.times();
    for (int row = 0; row < times.length; row++) {
      for (Signal signal : specification.inputs()) {
        monitor.input(signal.name()).set(log.columns().get(signal.name()), row);
      }
      if (row + 1 < times.length && times[row + 1] == times[row]) {
        monitor.stepTied(times[row]);
      } else {
        monitor.step(times[row]);
      }
    }
    monitor.finish();
    return raised;
  }
}
