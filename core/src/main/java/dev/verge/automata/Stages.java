package dev.verge.automata;

import dev.verge.Verdict;
import dev.verge.arithmetic.Solver;
import dev.verge.automata.Graph.Acceptance;
import dev.verge.logic.Environment;
import dev.verge.logic.Formula;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Builds the stages of a translation for people and other tools to look at. */
public final class Stages {
  private final Goal goal;
  private final Translation translation;
  private final Sketch sketch;

  private Stages(Goal goal, Solver solver, Function<Formula, String> printer) {
    this.goal = goal;
    translation = new Translation(goal, solver, new Budget(2 * Budget.FULL));
    sketch = new Sketch(translation, goal.assumed(), printer);
  }

  /** Whether a goal, to which {@link Decider#applies}, passes through a stage. */
  public static boolean has(Goal goal, Stage stage) {
    return switch (stage) {
      case GENERALISED, BUCHI -> !goal.finite();
      case PRODUCT -> goal.assumed() != null;
      default -> true;
    };
  }

  /** A stage that the goal {@link #has}; empty if it is too large. */
  public static Optional<Graph> draw(Goal goal, Stage stage, Function<Formula, String> printer) {
    Goal shown =
        switch (stage) {
          case NFA, DFA -> new Goal(goal.formula(), true, null, goal.environments());
          case ALTERNATING, GENERALISED, BUCHI -> goal.withoutAssumption();
          case PRODUCT, MONITOR, VERDICTS -> goal;
        };
    try (Solver solver = new Solver(goal.environments())) {
      return Optional.of(new Stages(shown, solver, printer).draw(stage));
    } catch (TooLarge tooLarge) {
      return Optional.empty();
    }
  }

  private Graph draw(Stage stage) {
    int finals = Prospects.SATISFIED | Prospects.VIOLATED;
    return switch (stage) {
      case ALTERNATING -> sketch.alternating(translation.alternating.of(goal.formula(), true));
      case GENERALISED, NFA -> sketch.automaton(simplest(), false, "");
      case BUCHI -> sketch.automaton(merged(Buchi.degeneralised(simplest())), true, "");
      case PRODUCT -> product();
      case DFA -> {
        Union union =
            new Union().add(simplest(), Prospects.OPEN, Prospects.HOLDS_NOW, translation.budget);
        yield sketch.deterministic(translation.minimal(union, 0), Acceptance.FINAL, verdict -> "");
      }
      case MONITOR ->
          sketch.deterministic(
              translation.minimal(translation.sides(), finals),
              Acceptance.RECURRING,
              verdict -> verdict.isPermanent() || goal.finite() ? verdict.label() : "inconclusive");
      case VERDICTS ->
          sketch.deterministic(
              translation.minimal(translation.withTruthSoFar(), finals),
              Acceptance.RECURRING,
              Verdict::label);
    };
  }

  private Automaton simplest() {
    return merged(translation.explore(true, Assumption.NONE).pruned());
  }

  private Automaton merged(Automaton automaton) {
    return Buchi.merged(automaton, translation.diagrams, translation.budget);
  }

  private Graph product() {
    Environment environment = Objects.requireNonNull(goal.assumed());
    Automaton alone = translation.explore(true, Assumption.NONE);
    int situations = environment.states().size();
    long edges = 0;
    for (int situation = 0; situation < situations; situation++) {
      edges += (long) translation.assumption.changes(situation).size() * moves(alone.edges());
    }
    edges +=
        (long) translation.assumption.changes(Assumption.ANY).size()
            * moves(alone.edges().subList(0, 1));
    String before =
        String.format(
            Locale.ROOT,
            " after pruning; before, %d states (%d of the formula times %d of the environment, and a start) and %d edges",
            alone.size() * situations + 1,
            alone.size(),
            situations,
            edges);
    return sketch.automaton(translation.automaton(true), false, before);
  }

  private static int moves(List<List<Automaton.Edge>> edges) {
    return edges.stream().mapToInt(List::size).sum();
  }
}
