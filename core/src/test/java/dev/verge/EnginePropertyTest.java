package dev.verge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.engine.probability.ProbabilityEngine;
import dev.verge.lang.syntax.SourceText;
import dev.verge.offline.LogChecker;
import dev.verge.plan.Plan;
import dev.verge.reference.Naive;
import dev.verge.reference.Naive.Meaning;
import dev.verge.reference.Naive.Range;
import dev.verge.reference.Resolved;
import dev.verge.reference.Stl;
import dev.verge.reference.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Both engines against the definitions, on random formulas and logs. */
class EnginePropertyTest {
  private static final int CASES = Integer.getInteger("cases", 300);

  private record Case(Stl formula, Trace trace, Random random) {
    String text() {
      return "require r: " + formula;
    }

    /** Without a window ahead, automata may decide before three-valued evaluation does. */
    boolean mayBeEarly() {
      return !formula.any(part -> part.isFuture() && part.hasWindow());
    }

    boolean isAlways() {
      return formula.operator().equals("G");
    }

    boolean inWindow(int sample) {
      int elapsed = trace.times()[sample] - trace.times()[0];
      return elapsed >= formula.from() && elapsed <= formula.to();
    }

    Range[] values(Stl part, int size, Meaning meaning) {
      return Naive.evaluate(part, trace, size, meaning);
    }
  }

  private static void forAll(int maxSize, Consumer<Case> property) {
    for (int seed = 0; seed < CASES; seed++) {
      Random random = new Random(seed * 7919L + maxSize);
      Stl formula = Stl.random(random, 1 + random.nextInt(4));
      if (seed % 10 == 0) {
        Stl answered = new Stl("F", 0, Stl.INFINITE, null, 0, formula, null);
        Stl body =
            seed % 30 == 0 ? answered : Stl.apply(random, "->", Stl.random(random, 1), answered);
        formula = new Stl("G", 0, Stl.INFINITE, null, 0, body, null);
      } else if (random.nextBoolean()) {
        Stl body =
            random.nextBoolean()
                ? formula
                : Stl.apply(random, "->", Stl.random(random, 1), formula);
        formula = Stl.apply(random, "G", body, null);
      }
      Case tried = new Case(formula, Trace.random(random, 1 + random.nextInt(maxSize)), random);
      try {
        property.accept(tried);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed + ": " + formula, e);
      }
    }
  }

  /** Checks the log in pieces and chunks of random sizes. */
  private static Result check(Case tried) {
    Plan plan =
        Plan.of(Resolved.model(SourceText.of("test", tried.text())), ProbabilityEngine.RISK);
    Checker checker =
        new LogChecker(plan, Options.defaults().withSeries(true), 1 + tried.random.nextInt(40));
    for (int from = 0; from < tried.trace.size(); ) {
      int to = Math.min(tried.trace.size(), from + 1 + tried.random.nextInt(150));
      checker.add(tried.trace.log(from, to));
      from = to;
    }
    return checker.finish().requirement("r");
  }

  private static void step(Specification specification, Monitor monitor, Trace trace, int sample) {
    for (Signal signal : specification.inputs()) {
      monitor.input(signal.name()).set(trace.signals().get(signal.name())[sample]);
    }
    if (trace.isTied(sample)) {
      monitor.stepTied(trace.nanos(sample));
    } else {
      monitor.step(trace.nanos(sample));
    }
  }

  private static List<Double> robustness(Case tried) {
    return Arrays.stream(tried.values(tried.formula, tried.trace.size(), Meaning.ROBUSTNESS))
        .map(Range::value)
        .toList();
  }

  /** Each run of samples at which the body is certainly false, as its first and last. */
  private static List<int[]> episodes(Case tried) {
    Range[] body = tried.values(tried.formula.left(), tried.trace.size(), Meaning.CERTAINTY);
    List<int[]> episodes = new ArrayList<>();
    for (int i = 0; i < body.length; i++) {
      if (tried.inWindow(i) && body[i].isFalse()) {
        if (episodes.isEmpty() || episodes.getLast()[1] != i - 1) {
          episodes.add(new int[] {i, i});
        }
        episodes.getLast()[1] = i;
      }
    }
    return episodes;
  }

  private static List<Long> pending(Case tried) {
    Range[] certain = tried.values(tried.formula.left(), tried.trace.size(), Meaning.CERTAINTY);
    Range[] current = tried.values(tried.formula.left(), tried.trace.size(), Meaning.TRUTH);
    return IntStream.range(0, certain.length)
        .filter(i -> tried.inWindow(i) && current[i].isFalse() && !certain[i].isFalse())
        .mapToObj(tried.trace::nanos)
        .toList();
  }

  /** For {@code a -> (b -> c)}: {@code a & b}, unless either has a temporal operator. */
  private static Stl premises(Stl body) {
    Stl all = body.left();
    for (Stl rest = body.right(); rest.operator().equals("->"); rest = rest.right()) {
      Stl both = new Stl("&", 0, Stl.INFINITE, null, 0, all, rest.left());
      all = both.any(part -> Character.isLetter(part.operator().charAt(0))) ? all : both;
    }
    return all;
  }

  private static double least(Range[] values, int[] episode) {
    return Arrays.stream(values, episode[0], episode[1] + 1)
        .reduce(Range::and)
        .orElseThrow()
        .value();
  }

  @Test
  void checkGivesTheRobustnessOfEverySample() {
    forAll(
        200,
        tried -> {
          Result result = check(tried);
          List<Double> expected = robustness(tried);
          assertThat(Arrays.stream(result.series()).map(value -> value + 0.0).boxed().toList())
              .isEqualTo(expected);
          assertThat(List.of(result.robustness() + 0.0)).containsExactly(expected.getFirst());
        });
  }

  @Test
  void checkDecidesWhenThreeValuedEvaluationDoes() {
    forAll(
        60,
        tried -> {
          Result result = check(tried);
          Trace trace = tried.trace;
          OptionalLong decidedAt =
              IntStream.range(0, trace.size())
                  .filter(i -> Naive.verdict(tried.formula, trace, i + 1).isPermanent())
                  .mapToLong(trace::nanos)
                  .findFirst();
          if (tried.mayBeEarly() && decidedAt.isEmpty()) {
            return;
          }
          assertThat(result.verdict()).isEqualTo(Naive.verdict(tried.formula, trace, trace.size()));
          if (tried.mayBeEarly()) {
            assertThat(result.decidedAt().orElseThrow())
                .isLessThanOrEqualTo(decidedAt.orElseThrow());
          } else {
            assertThat(result.decidedAt()).isEqualTo(decidedAt);
          }
        });
  }

  @Test
  void checkFindsEpisodesObligationsAndVacuity() {
    forAll(
        150,
        tried -> {
          if (!tried.isAlways()) {
            return;
          }
          Result result = check(tried);
          Trace trace = tried.trace;
          Stl body = tried.formula.left();
          List<int[]> episodes = episodes(tried);
          Range[] robustness = tried.values(body, trace.size(), Meaning.ROBUSTNESS);
          assertThat(
                  result.episodes().stream()
                      .map(each -> List.of(each.start(), each.end(), each.robustness() + 0.0))
                      .toList())
              .isEqualTo(
                  episodes.stream()
                      .map(
                          each ->
                              List.of(
                                  trace.nanos(each[0]),
                                  trace.nanos(each[1]),
                                  least(robustness, each)))
                      .toList());
          assertThat(result.pending().stream().map(Result.Pending::since).toList())
              .isEqualTo(result.verdict() == Verdict.SATISFIED ? List.of() : pending(tried));
          for (Result.Episode episode : result.episodes()) {
            episode
                .values()
                .forEach(
                    (name, value) ->
                        assertThat(
                                IntStream.range(0, trace.size())
                                    .filter(i -> trace.nanos(i) == episode.worstAt())
                                    .<Object>mapToObj(i -> trace.signals().get(name)[i]))
                            .contains(value));
          }
          if (body.operator().equals("->")) {
            Range[] conclusion = tried.values(body.right(), trace.size(), Meaning.ROBUSTNESS);
            assertThat(
                    result.episodes().stream()
                        .map(each -> each.shortfall().orElseThrow() + 0.0)
                        .toList())
                .isEqualTo(episodes.stream().map(each -> least(conclusion, each)).toList());
            Range[] premise = tried.values(premises(body), trace.size(), Meaning.TRUTH);
            assertThat(result.vacuous())
                .isEqualTo(
                    IntStream.range(0, trace.size())
                        .allMatch(i -> !tried.inWindow(i) || premise[i].isFalse()));
          }
        });
  }

  @Test
  void monitorGivesEachVerdictAndFailureInTime() {
    forAll(
        110,
        tried -> {
          Specification specification =
              Specification.parse(tried.text() + "\noutput failed = violated(r)");
          Monitor monitor = specification.newMonitor();
          // A run that is thrown away must leave no trace.
          Trace other = Trace.random(tried.random, 40);
          IntStream.range(0, other.size()).forEach(i -> step(specification, monitor, other, i));
          monitor.reset();
          long failures = 0;
          for (int i = 0; i < tried.trace.size(); i++) {
            step(specification, monitor, tried.trace, i);
            Verdict expected = Naive.verdict(tried.formula, tried.trace, i + 1);
            Verdict verdict = monitor.requirement("r").verdict();
            if (!tried.mayBeEarly()
                || expected.isPermanent()
                || (!verdict.isPermanent() && expected != Verdict.UNKNOWN)) {
              assertThat(verdict).as("sample %d", i).isEqualTo(expected);
            }
            if (tried.isAlways() && !tried.mayBeEarly()) {
              Range[] body = tried.values(tried.formula.left(), i + 1, Meaning.CERTAINTY);
              long now =
                  IntStream.range(0, i + 1)
                      .filter(j -> tried.inWindow(j) && body[j].isFalse())
                      .count();
              assertThat(monitor.output("failed").exact())
                  .as("sample %d", i)
                  .isEqualTo(now > failures);
              failures = now;
            }
          }
        });
  }

  @Test
  void monitorReportsWhatCheckDoes() {
    forAll(
        400,
        tried -> {
          Specification specification = Specification.parse(tried.text());
          Monitor monitor = specification.newMonitor();
          List<Double> series = new ArrayList<>();
          boolean bounded =
              !tried.formula.any(
                  part ->
                      part.isFuture()
                          && !part.operator().endsWith("X")
                          && part.to() == Stl.INFINITE);
          if (bounded) {
            monitor
                .requirement("r")
                .onRobustness((time, robustness) -> series.add(robustness + 0.0));
          }
          List<Long> edges = new ArrayList<>();
          monitor
              .requirement("r")
              .onEpisode(
                  new Requirement.EpisodeListener() {
                    @Override
                    public void started(long start) {
                      edges.add(start);
                    }

                    @Override
                    public void ended(long start, long end, double robustness) {
                      edges.add(end);
                    }
                  });
          IntStream.range(0, tried.trace.size())
              .forEach(i -> step(specification, monitor, tried.trace, i));
          monitor.finish();
          Result live = monitor.report().requirement("r");
          Result recorded = check(tried);
          assertThat(live)
              .usingRecursiveComparison()
              .ignoringFields("robustness", "margin", "episodes", "series")
              .isEqualTo(recorded);
          assertThat(edges)
              .containsExactlyInAnyOrderElementsOf(
                  recorded.episodes().stream()
                      .flatMap(each -> Stream.of(each.start(), each.end()))
                      .toList());
          assertThat(series).isEqualTo(bounded ? robustness(tried) : List.of());
        });
  }
}
