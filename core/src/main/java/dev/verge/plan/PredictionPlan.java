package dev.verge.plan;

import dev.verge.engine.environment.ProductChain;
import dev.verge.engine.term.LockstepRoutine;
import dev.verge.engine.term.Routine;
import dev.verge.lang.logic.Distribution;
import dev.verge.lang.logic.Term;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A requirement compiled for runs that go on into the future. The cells are those of a run.
 *
 * @param term a {@link Term.Risk} or a {@link Term.Prediction}
 * @param step the nanoseconds of a step; 0 for as long as the last between two samples
 * @param timed whether an environment moves as far as it would in that time, and not just once
 * @param needed the inputs that must have had a value
 * @param automata whether a run is judged with the requirement's automata
 * @param hiddenPast whether what a run remembers may depend on the path of an environment
 * @param ceiling a risk above this need not be known any better
 */
public record PredictionPlan(
    Term term,
    Term.Prediction.Question kind,
    SimulationPlan runs,
    int steps,
    long step,
    boolean timed,
    List<Integer> needed,
    Motion motion,
    boolean automata,
    boolean hiddenPast,
    @Nullable Exact exact,
    @Nullable Lockstep lockstep,
    double ceiling) {

  /**
   * What changes in a step.
   *
   * @param next the next value of each input in {@code moving}
   * @param updates the cells of the times at which something was last updated, where it now is
   * @param triggers by environment, the keys of those that may differ from the present sample's
   */
  public record Motion(
      List<Integer> moving,
      Routine next,
      List<Draw> draws,
      List<Integer> updates,
      Map<String, Routine> triggers) {}

  /** A cell that is drawn afresh for each step. */
  public record Draw(int cell, Distribution distribution) {}

  /** For a risk that can be calculated: the product, and the keys of its leaves. */
  public record Exact(ProductChain product, Routine leaves) {}

  /**
   * For a requirement with no term over time, whose runs can all be simulated side by side.
   *
   * @param terms the next value of each moving input, and then a margin for each condition p: a
   *     real that is positive only if p is true, and negative only if it is false. A memoryless
   *     {@code G p} has one condition; any other requirement has those of its leaves that move.
   * @param zeros for each condition, what a margin of zero says of it
   * @param excuse the key of a condition that is the same in all runs and steps, and prevents
   *     failure
   */
  public record Lockstep(LockstepRoutine terms, List<AtZero> zeros, Routine excuse) {}

  /** A condition's truth where its margin is zero. */
  public enum AtZero {
    TRUE,
    FALSE,
    EITHER
  }

  public String requirement() {
    return runs.compiled().claim().name();
  }

  /** Whether it is a risk that is estimated from runs which differ. */
  public boolean isSampled() {
    return kind == Term.Prediction.Question.RISK
        && exact == null
        && !(runs.environments().isEmpty() && motion.draws().isEmpty());
  }

  /** Whether each sample is judged by itself, by the key in slot 0. */
  public boolean isMemoryless() {
    return timed
        && PredictionWiring.bareInvariant(runs.compiled()).isPresent()
        && runs.steps().isEmpty();
  }
}
