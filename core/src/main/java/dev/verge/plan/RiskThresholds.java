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
import java.util.List;

/**
 * The lowest number with which a simulated risk is compared. Such a risk is the top of an interval,
 * and so is never 0: under a threshold that is too low, the comparison would not depend on the log.
 */
final class RiskThresholds {
  private double lowest = Double.POSITIVE_INFINITY;
  private String requirement = "";

  /** Notes the thresholds of a risk that is simulated. */
  void note(SpecModel model, Term risk, String name) {
    List<Term> roots = new ArrayList<>(model.outputs().values());
    model.rules().forEach(rule -> roots.addAll(Plan.terms(rule)));
    for (Term root : roots) {
      Trees.visit(
          root,
          part -> {
            if (part instanceof Formula.Compare && Trees.terms(part).contains(risk)) {
              for (Term side : Trees.terms(part)) {
                if (side instanceof Term.Real(double level) && level < lowest) {
                  lowest = level;
                  requirement = name;
                }
              }
            }
          },
          unused -> {});
    }
  }

  void requireReachable(SimulationPlan.Simulator simulator, Options options) {
    double least = lowest >= 1 ? 0 : simulator.leastRisk(options.sampling());
    if (lowest > least) {
      return;
    }
    double runs =
        Math.ceil(Math.log((1 - options.sampling().confidence()) / 2) / Math.log1p(-lowest));
    throw new VergeException(
        "the risk of '%s' is simulated, and these runs cannot show that it is under %s, but it is compared with %s; raise the threshold%s"
            .formatted(
                requirement,
                brief(least),
                brief(lowest),
                lowest > 0 ? ", or ask for " + (long) runs + " runs (--runs)" : ""));
  }

  private static String brief(double number) {
    return Double.isFinite(number)
        ? new BigDecimal(number, new MathContext(3)).stripTrailingZeros().toPlainString()
        : String.valueOf(number);
  }
}
