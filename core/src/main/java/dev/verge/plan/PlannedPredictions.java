package dev.verge.plan;

import dev.verge.Options;
import dev.verge.VergeException;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The predictions of a plan, and the lowest number with which a simulated risk is compared. */
final class PlannedPredictions {
  /** More runs than this take too long at each sample. */
  private static final int WORTH_ADVISING = 1_000_000;

  private final List<PredictionPlan> all = new ArrayList<>();
  private double lowest = Double.POSITIVE_INFINITY;
  private String requirement = "";

  List<PredictionPlan> all() {
    return Collections.unmodifiableList(all);
  }

  void add(PredictionPlan plan, SpecModel model) {
    all.add(plan);
    if (!plan.isSampled()) {
      return;
    }
    model
        .reactions()
        .forEach(root -> Trees.visit(root, part -> noteThreshold(part, plan), unused -> {}));
  }

  private void noteThreshold(Formula formula, PredictionPlan plan) {
    if (formula instanceof Formula.Compare && Trees.terms(formula).contains(plan.term())) {
      for (Term side : Trees.terms(formula)) {
        if (side instanceof Term.Real(double level) && level < lowest) {
          lowest = level;
          requirement = plan.requirement();
        }
      }
    }
  }

  /**
   * A simulated risk is the top of an interval, and so is never 0. Its comparison with a threshold
   * that is too low would not depend on the log.
   */
  void requireReachableThresholds(SimulationPlan.Simulator simulator, Options options) {
    if (lowest >= 1) {
      return;
    }
    double least = simulator.leastRisk(options.sampling());
    if (lowest <= least) {
      double runs = Math.log((1 - options.sampling().confidence()) / 2) / Math.log1p(-lowest);
      throw new VergeException(
          "the risk of '%s' is simulated, and these runs cannot show that it is under %s, but it is compared with %s; raise the threshold%s"
              .formatted(
                  requirement,
                  brief(least),
                  brief(lowest),
                  lowest > 0 && runs <= WORTH_ADVISING
                      ? ", or ask for " + (long) Math.ceil(runs) + " runs (--runs)"
                      : ""));
    }
  }

  private static String brief(double number) {
    return Double.isFinite(number)
        ? new BigDecimal(number, new MathContext(3)).stripTrailingZeros().toPlainString()
        : String.valueOf(number);
  }
}
