package dev.verge.plan;

import dev.verge.Options;
import dev.verge.lang.logic.Term;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** What the cells of a finished plan hold. */
public final class CellCatalog {
  private final Map<Term, Integer> terms;
  private final Map<String, Integer> environments;
  private final CellWiring wiring;

  CellCatalog(Map<Term, Integer> terms, Map<String, Integer> environments, CellWiring wiring) {
    this.terms = Collections.unmodifiableMap(terms);
    this.environments = Collections.unmodifiableMap(environments);
    this.wiring = wiring;
  }

  /** The cell of each term that has one. */
  public Map<Term, Integer> terms() {
    return terms;
  }

  /** Each environment's first cell, by name. */
  public Map<String, Integer> environments() {
    return environments;
  }

  /** The inputs that a term reads, at any depth. */
  public int[] inputsOf(Term term) {
    return wiring.inputsOf(term);
  }

  /** See {@link Term.Aggregate#awaited}. */
  public int[] awaitedBy(Term term) {
    return wiring.awaitedBy(term);
  }

  /** The predictions, other than an exact risk with the inputs held still. */
  public List<PredictionPlan> predictions() {
    return wiring.predictions.all();
  }

  /** Refuses options under which a simulated risk could never be under its threshold. */
  public void requireReachableThresholds(Options options) {
    wiring.predictions.requireReachableThresholds(wiring.simulator, options);
  }

  SimulationPlan.Simulator simulator() {
    return wiring.simulator;
  }
}
