package dev.verge.pairs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.verge.Checker;
import dev.verge.Log;
import dev.verge.Monitor;
import dev.verge.Options;
import dev.verge.Report;
import dev.verge.Result;
import dev.verge.Sampling;
import dev.verge.Specification;
import dev.verge.Verdict;
import dev.verge.compile.CompiledSpecification;
import dev.verge.offline.LogChecker;
import dev.verge.pairs.Piece.Claim;
import dev.verge.pairs.Piece.Place;
import dev.verge.reference.Stl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.LongStream;

/** One specification that uses two features, one log for it, and all that should come of them. */
final class Trial {
  private final Draft draft;
  private final Claim formula;
  private final Claim gate;
  private final Map<String, Stl> requirements = new LinkedHashMap<>();
  private final boolean chance;

  /** The formula is asked for at every sample, and denied at some, where a gate is open. */
  Trial(Draft draft, Claim formula) {
    this.draft = draft;
    this.formula = formula;
    gate = draft.gate();
    chance = draft.has(Feature.NOISE) || draft.has(Feature.SAMPLED);
    String open = chance ? gate.text() + " & " + draft.noisy() + " > -3" : gate.text();
    Stl kept = Draft.join("->", gate.at(Place.ALONE), formula.at(new Place(false, true)));
    Stl broken = Draft.join("!", formula.at(new Place(true, false)), null);
    require(
        "kept",
        "G (" + open + " -> " + formula.text() + ")",
        draft.operator("G", Draft.EVER, kept, null));
    require(
        "broken",
        "F (" + open + " & !" + formula.text() + ")",
        draft.operator("F", Draft.EVER, Draft.join("&", gate.at(Place.ALONE), broken), null));
    if (hasEpisodes()) {
      draft.declare("require each: G (" + formula.text() + " & (" + gate.text() + " | true))");
    }
    if (draft.has(Feature.OUTPUT)) {
      draft.declare("output shown = " + formula.text());
    }
    if (draft.has(Feature.RULE)) {
      draft.declare("on " + gate.text() + " & " + formula.text() + ": act()");
    }
    if (draft.has(Feature.FLAGS)) {
      draft.declare("on violated(kept): alarm()");
    }
    if (draft.has(Feature.RISK)) {
      draft.declare("output danger = risk(kept, 0)");
    }
    if (draft.has(Feature.PREDICTION)) {
      draft.declare("dynamics every 1s {}");
      draft.declare("output left = time_to_violation(kept, 0)");
      draft.declare("output chance = risk(kept, 0)");
    }
  }

  private boolean hasEpisodes() {
    return !chance && !draft.isDense();
  }

  private void require(String name, String text, Stl meaning) {
    if (draft.has(Feature.ASSUMING) && draft.environments().isEmpty()) {
      Models.observed(draft, gate);
    }
    draft.declare(
        "require %s%s%s: %s"
            .formatted(
                draft.has(Feature.FINITE) ? "finite " : "",
                name,
                draft.has(Feature.ASSUMING) ? " assuming " + draft.environments().getFirst() : "",
                chance ? "P>=0.5 (" + text + ")" : text));
    requirements.put(name, meaning);
  }

  String text() {
    return draft.text();
  }

  void run(Specification specification) {
    Sampling sampling = Sampling.defaults().withThreads(1).withRuns(64);
    Options options =
        Options.defaults()
            .withContext(draft.context)
            .withSampling(sampling.withExact(!draft.has(Feature.SAMPLED)));
    Report checked = specification.check(draft.log(), options);
    Checker pieces = new LogChecker(CompiledSpecification.of(specification).plan(), options, 2);
    pieces.add(draft.log());
    assertThat(summary(pieces.finish())).as("in small chunks").isEqualTo(summary(checked));
    Report live = watch(specification, specification.newMonitor(options));
    requirements.forEach(
        (name, meaning) ->
            compare(name, checked.requirement(name).verdict(), draft.verdict(meaning)));
    if (hasEpisodes()) {
      compareEpisodes(checked.requirement("each").episodes());
    }
    assertThat(summary(live)).as("live").isEqualTo(summary(checked));
  }

  private void compareEpisodes(List<Result.Episode> episodes) {
    // Near the end the reference is too sure: a prime's next sample may yet come.
    long end = (draft.size - (draft.has(Feature.PRIME) ? 3 : 0)) * Draft.SECOND;
    List<Long> failures = new ArrayList<>();
    for (Result.Episode episode : episodes) {
      // The reference begins at the start; SilencePropertyTest tries the failures before it.
      for (long time = Math.max(0, episode.start());
          time <= episode.end() && time < end;
          time += Draft.SECOND) {
        failures.add(time);
      }
    }
    assertThat(failures)
        .as("episodes")
        .isEqualTo(
            draft.failures(formula.at(new Place(false, true))).stream()
                .filter(time -> time < end)
                .toList());
  }

  private static List<Object> summary(Report report) {
    List<Object> summary = new ArrayList<>(List.of(report.outcome(), report.surprises()));
    for (Result result : report.requirements().values()) {
      summary.add(List.of(result.verdict(), result.decidedAt(), result.open(), result.vacuous()));
    }
    return summary;
  }

  /** Automata may decide sooner than the reference; it sees a prime's next sample too soon. */
  private void compare(String name, Verdict verdict, Verdict expected) {
    assertThat(truth(verdict))
        .as("%s is %s, not %s", name, verdict, expected)
        .isEqualTo(truth(expected));
    if (expected.isPermanent() && !draft.has(Feature.PRIME)) {
      assertThat(verdict).as(name).isEqualTo(expected);
    }
  }

  private static int truth(Verdict verdict) {
    return switch (verdict) {
      case SATISFIED, CURRENTLY_SATISFIED -> 1;
      case UNKNOWN -> 0;
      case VIOLATED, CURRENTLY_VIOLATED -> -1;
    };
  }

  private Report watch(Specification specification, Monitor monitor) {
    Map<String, List<Long>> raised = new HashMap<>();
    for (String action : specification.actions()) {
      raised.put(action, new ArrayList<>());
      monitor.onAction(action, it -> raised.get(action).add(it.time() / Draft.SECOND));
    }
    Map<String, Verdict> decided = new HashMap<>();
    double[] truth = draft.truth(formula, Place.ALONE);
    Log log = draft.log();
    for (int row = 0; row < log.size(); row++) {
      for (var signal : specification.inputs()) {
        Log.Column column = log.columns().get(signal.name());
        if (column != null) {
          monitor.input(signal.name()).set(column, row);
        }
      }
      Verdict before = monitor.requirement("kept").verdict();
      monitor.step(log.times()[row]);
      for (String name : requirements.keySet()) {
        Verdict verdict = monitor.requirement(name).verdict();
        assertThat(decided.getOrDefault(name, verdict))
            .as("a permanent verdict")
            .isEqualTo(verdict);
        if (verdict.isPermanent()) {
          decided.put(name, verdict);
        }
      }
      if (row >= draft.wait) {
        compareOutputs(monitor, truth[row - draft.wait], before);
      }
    }
    compareActions(raised, truth, monitor.report().requirement("kept"));
    return monitor.report();
  }

  private void compareOutputs(Monitor monitor, double truth, Verdict before) {
    if (draft.has(Feature.OUTPUT)) {
      assertThat((Double) monitor.output("shown").value())
          .as("output")
          .isEqualTo((Double) ((truth + 2) / 4));
    }
    // A simulated risk needs two samples to know how long a step takes.
    Verdict now = monitor.requirement("kept").verdict();
    if (draft.has(Feature.RISK)
        && monitor.report().samples() > 1
        && before != Verdict.VIOLATED
        && now != Verdict.UNKNOWN) {
      assertThat(monitor.output("danger").value())
          .as("risk")
          .isEqualTo(now == Verdict.VIOLATED ? 1 : 0);
    }
    if (draft.has(Feature.PREDICTION) && before != Verdict.VIOLATED && now != Verdict.UNKNOWN) {
      assertThat(monitor.output("left").value())
          .as("time to violation")
          .isEqualTo(now == Verdict.VIOLATED ? 0 : Double.POSITIVE_INFINITY);
      assertThat(monitor.output("chance").value())
          .as("predicted risk")
          .isCloseTo(now == Verdict.VIOLATED ? 1 : 0, within(0.2));
    }
  }

  private void compareActions(Map<String, List<Long>> raised, double[] truth, Result kept) {
    if (draft.has(Feature.RULE)) {
      double[] open = draft.truth(gate, Place.ALONE);
      IntPredicate holds = i -> i >= 0 && open[i] > 0 && truth[i] > 0;
      assertThat(raised.get("act"))
          .isEqualTo(
              LongStream.range(0, draft.size)
                  .filter(i -> holds.test((int) i) && !holds.test((int) i - 1))
                  .boxed()
                  .toList());
    }
    if (draft.has(Feature.FLAGS)) {
      assertThat(raised.get("alarm").stream().limit(1).map(second -> second * Draft.SECOND))
          .as("the first alarm")
          .isEqualTo(
              kept.verdict() == Verdict.VIOLATED
                  ? List.of(kept.decidedAt().getAsLong())
                  : List.of());
    }
  }
}
