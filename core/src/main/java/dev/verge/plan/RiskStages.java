package dev.verge.plan;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.engine.environment.ExactRisk;
import dev.verge.engine.environment.ProductChain;
import dev.verge.engine.prediction.PredictionStage;
import dev.verge.engine.term.Routine;
import dev.verge.lang.logic.RequirementDef;
import dev.verge.lang.logic.Term;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Adds the stage of a {@code risk} or a {@code time_to_violation}. */
record RiskStages(CellWiring wiring) {

  /** Returns its cell. */
  int risk(Term.Risk risk) {
    RequirementDef claim = wiring.model.claim(risk.requirement());
    Optional<ProductChain> exact = ProductChain.of(claim, wiring.model.environments());
    return exact.isPresent() ? exactRisk(claim, exact.get(), risk.steps()) : prediction(risk);
  }

  private int exactRisk(RequirementDef claim, ProductChain product, int steps) {
    Routine leaves = Routine.ofKeys(product.leaves(), wiring);
    int[] needed = wiring.inputsOf(new Term.Truth(claim.formula()));
    int cell = wiring.allocate(List.of(Type.REAL));
    wiring.add(
        (run, feeds, options) ->
            new ExactRisk(
                claim.name(),
                product,
                steps,
                leaves.on(run),
                HistoryStages.ready(run, feeds, needed),
                run,
                cell));
    return cell;
  }

  /** The cell of a {@link Term.Prediction}, or of a risk that has no {@link ProductChain}. */
  int prediction(Term term) {
    PredictionPlan plan = plan(term, null, 1);
    SimulationPlan.Simulator simulator = wiring.simulator;
    int cell = wiring.allocate(List.of(Type.REAL));
    wiring.add(
        (run, feeds, options) ->
            new PredictionStage(simulator.predictor(plan, run, feeds, options), run, cell));
    return cell;
  }

  /** Compiles either, with an input that a search sets, if there is one. */
  PredictionPlan plan(Term term, @Nullable Signal held, double ceiling) {
    PredictionPlan plan = new PredictionWiring(wiring, term, held).plan(ceiling);
    wiring.predictions.add(plan, wiring.model);
    return plan;
  }
}
