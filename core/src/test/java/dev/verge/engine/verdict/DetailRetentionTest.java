package dev.verge.engine.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Options;
import dev.verge.Requirement.EpisodeListener;
import dev.verge.Specification;
import dev.verge.compile.CompiledSpecification;
import dev.verge.engine.state.Snapshot;
import dev.verge.engine.state.StateCopy;
import dev.verge.engine.term.RoutineEvaluation;
import dev.verge.plan.CurrentSample;
import dev.verge.plan.Plan;
import dev.verge.reference.Stl;
import dev.verge.reference.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Neither archiving every few samples, nor resting, nor putting samples off changes what a judge
 * says.
 */
class DetailRetentionTest {
  private static final int CASES = Integer.getInteger("cases", 200);
  private static final long NEVER = 1L << 40;
  private static final List<String> WAITING = List.of("G", "F", "U", "R", "W");
  private static final List<String> UNARY = List.of("G", "F", "H", "O", "!", "X", "Y");
  private static final List<String> BINARY = List.of("&", "|", "<->", "->", "U", "S", "R");

  @Test
  void onSamples() {
    forAll("", DetailRetentionTest::compare);
  }

  /** The outer deadline has passed long before its operand is known. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "G[0, 1s] F[0, 500ms] x > 0",
        "(x > 0 & F[0, 1s] y > 0)",
        "(Y x > 0 & F[0, 1s] y > 0)",
        "(O[100ms, 400ms] x > 0 & G[0, 1s] y > -2)",
        "(x > -2 U[0, 1s] G[0, 300ms] y > 0)"
      })
  void underAShortDeadline(String operand) {
    for (int seed = 0; seed < CASES / 5; seed++) {
      String text = "require r: G F[0, %dms] %s".formatted(50 * (seed % 5), operand);
      Plan plan = CompiledSpecification.of(Specification.parse(text)).plan();
      compare(plan, new Random(seed * 0x9E37_79B9_7F4A_7C15L));
    }
  }

  @Test
  void inDenseTime() {
    forAll("dense hold\n", DetailRetentionTest::compare);
    forAll("dense linear\n", DetailRetentionTest::compare);
  }

  /** On signals that repeat, a judge's state is no larger after many rounds than after a few. */
  @Test
  void nothingPilesUp() {
    for (String heading : List.of("", "dense linear\n")) {
      forAll(heading, DetailRetentionTest::assertSteady);
    }
  }

  private static void assertSteady(Plan plan, Random random) {
    VerdictTracker judge = new Watched(plan, new DetailRetention(16, 16, true)).judge;
    CurrentSample present = new CurrentSample(plan, Options.defaults());
    RoutineEvaluation leaves = plan.leaves().on(present.cells);
    double[][] values = new double[plan.model().signals().size()][];
    Arrays.setAll(
        values, unused -> random.doubles(8, 0, 4).map(shifted(random.nextInt(6) - 4.5)).toArray());
    int[] sizes = new int[2];
    for (int sample = 0; sample < 2400; sample++) {
      for (int input = 0; input < values.length; input++) {
        present.inputs.port(input).set(values[input][sample % 8]);
      }
      long time = sample * 100_000_000L;
      present.sample(time);
      leaves.run();
      judge.sample(time, time, leaves.lower(), leaves.upper());
      if (sample % 1200 > 1000 && sample % 8 == 0) {
        sizes[sample / 1200] = Math.max(sizes[sample / 1200], Snapshot.save(judge, 0).length);
      }
    }
    // Larger numbers take a little more room.
    assertThat(sizes[1]).isLessThan(sizes[0] * 5 / 4 + 20);
  }

  private static DoubleUnaryOperator shifted(double shift) {
    return value -> value + shift;
  }

  private static void forAll(String heading, BiConsumer<Plan, Random> property) {
    for (int seed = 0; seed < (heading.isEmpty() ? CASES : CASES / 4); seed++) {
      Random random = new Random(seed * 0x9E37_79B9_7F4A_7C15L);
      Stl formula = formula(random, 1 + random.nextInt(4), heading.isEmpty());
      // The window keeps the formula from being translated, which would only take time.
      String body = "(" + formula + " | G[1ms, 2ms] x > 9 & x > 9)";
      String text =
          heading + "require r: " + List.of("", "G", "G", "G[1s, 9s]").get(seed % 4) + body;
      try {
        property.accept(CompiledSpecification.of(Specification.parse(text)).plan(), random);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed + ": " + text, e);
      }
    }
  }

  /** Many of its operators have no deadline. */
  private static Stl formula(Random random, int depth, boolean steps) {
    if (depth == 0) {
      return Stl.random(random, 0);
    }
    Stl left = formula(random, random.nextInt(depth), steps);
    Stl right = formula(random, depth - 1, steps);
    if (random.nextInt(3) == 0) {
      String operator = WAITING.get(random.nextInt(WAITING.size()));
      int from = operator.equals("W") || random.nextInt(3) > 0 ? 0 : 50 * random.nextInt(9);
      boolean unary = UNARY.contains(operator);
      return new Stl(
          operator, from, Stl.INFINITE, null, 0, unary ? right : left, unary ? null : right);
    }
    return random.nextBoolean()
        ? Stl.apply(random, UNARY.get(random.nextInt(steps ? 7 : 5)), right, null)
        : Stl.apply(random, BINARY.get(random.nextInt(BINARY.size())), left, right);
  }

  private static void compare(Plan plan, Random random) {
    boolean traced = random.nextBoolean();
    DetailRetention recall =
        new DetailRetention(1 + random.nextInt(12), traced ? NEVER : random.nextInt(20), true);
    Watched whole = new Watched(plan, new DetailRetention(NEVER, NEVER, true));
    Watched merged = new Watched(plan, recall);
    Watched restless = new Watched(plan, new DetailRetention(NEVER, NEVER, false));
    Watched spare = new Watched(plan, recall);
    Watched lazy = new Watched(plan, recall);
    CurrentSample present = new CurrentSample(plan, Options.defaults());
    RoutineEvaluation leaves = plan.leaves().on(present.cells);
    Trace trace = Trace.random(random, 300);
    double[] least = new double[Stl.SIGNALS.size()];
    double[] most = new double[least.length];
    for (int sample = 0; sample < trace.size(); sample++) {
      for (int input = 0; input < plan.model().signals().size(); input++) {
        // Each signal keeps to a narrow band for long, so that obligations stay open.
        if (sample == 0 || random.nextInt(90) == 0) {
          least[input] = random.nextInt(9) - 4.5;
          most[input] = least[input] + random.nextInt(5);
        }
        double value = trace.signals().get(Stl.SIGNALS.get(input))[sample];
        present
            .inputs
            .port(input)
            .set(least[input] + (most[input] - least[input]) * (value + 4) / 8);
      }
      long time = trace.nanos(sample);
      present.sample(time);
      leaves.run();
      boolean silence = !trace.isTied(sample) && random.nextInt(10) == 0;
      for (Watched each : List.of(whole, merged, restless)) {
        each.judge.sample(
            time, trace.isTied(sample) ? time - 1 : time, leaves.lower(), leaves.upper());
      }
      // Asking for a verdict ends a rest's savings, so some samples go by without.
      boolean asks = random.nextInt(4) == 0;
      assertThat(whole.prompt(asks)).as("sample %d", sample).isEqualTo(restless.prompt(asks));
      List<Object> before = lazy.said;
      boolean changed =
          lazy.judge.take(
              time, trace.isTied(sample) ? time - 1 : time, leaves.lower(), leaves.upper());
      assertThat(lazy.prompt(asks).subList(0, 3))
          .as("sample %d", sample)
          .isEqualTo(restless.prompt(asks).subList(0, 3));
      if (asks) {
        lazy.said = List.of(lazy.judge.verdict(), lazy.judge.failed());
        assertThat(lazy.said)
            .as("sample %d", sample)
            .isEqualTo(
                changed || before == null
                    ? List.of(restless.judge.verdict(), restless.judge.failed())
                    : before);
        assertThat(lazy.judge.verdict()).isEqualTo(restless.judge.verdict());
      } else if (changed) {
        lazy.said = null;
      }
      if (traced) {
        assertThat(lazy.heard).as("sample %d", sample).isEqualTo(restless.heard);
      }
      if (asks) {
        assertAlike(merged, whole, traced, sample);
      }
      if (silence) {
        restless.judge.advance(time + 49_000_000);
        lazy.judge.advance(time + 49_000_000);
        lazy.said = null;
        whole.judge.advance(time + 49_000_000);
        merged.judge.advance(time + 49_000_000);
        assertAlike(merged, whole, traced, sample);
      }
      if (random.nextInt(25) == 0) {
        StateCopy.of(merged.judge).restore(spare.judge);
        spare.edges.clear();
        spare.edges.addAll(merged.edges);
        Watched left = merged;
        merged = spare;
        spare = left;
      }
    }
  }

  private static void assertAlike(Watched merged, Watched whole, boolean traced, int sample) {
    assertThat(merged.seen(traced)).as("sample %d", sample).isEqualTo(whole.seen(traced));
  }

  private static final class Watched implements EpisodeListener {
    final VerdictTracker judge;
    int heard;

    /** What it said when last asked, unless it has told of a change since. */
    List<Object> said;

    private final List<Long> edges = new ArrayList<>();

    Watched(Plan plan, DetailRetention recall) {
      var compiled = plan.compiledRequirements().getFirst();
      judge = VerdictTrackers.of(compiled, compiled.threeValued(), plan.slots(), recall).get();
      judge.onEpisode(this);
    }

    @Override
    public void started(long start) {
      edges.add(start);
      heard++;
    }

    @Override
    public void ended(long start, long end, double robustness) {
      edges.add(end);
      heard++;
    }

    /** What resting must not delay. */
    List<Object> prompt(boolean withVerdict) {
      return List.of(
          judge.failed(),
          withVerdict && judge.undecided(),
          judge.decidedAt(),
          heard,
          withVerdict ? List.of(judge.verdict(), judge.pending()) : List.of());
    }

    List<Object> seen(boolean traced) {
      List<Object> seen =
          List.of(
              judge.verdict(),
              judge.decidedAt(),
              judge.failed(),
              judge.undecided(),
              judge.quietFrom(),
              traced ? judge.pending() : judge.pending().stream().findFirst(),
              traced ? List.copyOf(edges) : List.of());
      edges.clear();
      return seen;
    }
  }
}
