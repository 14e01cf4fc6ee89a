package dev.verge.plan;

import dev.verge.Type;
import dev.verge.engine.prediction.SearchStage;
import dev.verge.engine.term.CellLayout;
import dev.verge.engine.term.Routine;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.NormalForm;
import dev.verge.lang.logic.Relation;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Adds the stage of a {@code greatest} or a {@code least}. The predictions in its condition are its
 * own, since they are made again for each value that it tries. All other cells are shared.
 */
final class SearchWiring implements CellLayout {
  private final CellWiring wiring;
  private final Term.Search search;
  private final Formula condition;
  private final Map<Term, Integer> cells = new LinkedHashMap<>();
  private final List<PredictionPlan> plans = new ArrayList<>();

  SearchWiring(CellWiring wiring, Term.Search search) {
    this.wiring = wiring;
    this.search = search;
    condition = NormalForm.of(withPastAsFlags(search.condition()));
  }

  private static Formula withPastAsFlags(Formula formula) {
    return Trees.replace(
        formula,
        part -> part instanceof Formula.Temporal ? new Formula.Holds(new Term.Truth(part)) : part);
  }

  /** Returns its cell. */
  int wire() {
    Routine holds = Routine.ofKeys(List.of(condition), this);
    SearchStage.Layout layout =
        new SearchStage.Layout(
            search.greatest(),
            wiring.cell(new Term.Read(search.input())),
            wiring.cell(search.low()),
            wiring.cell(search.high()),
            List.copyOf(cells.values()),
            wiring.allocate(List.of(search.type())));
    SimulationPlan.Simulator simulator = wiring.simulator;
    wiring.add(
        (run, feeds, options) ->
            new SearchStage(
                layout,
                plans.stream().map(plan -> simulator.predictor(plan, run, feeds, options)).toList(),
                holds.on(run),
                run));
    return layout.result();
  }

  @Override
  public int cell(Term term) {
    if (!(term instanceof Term.Risk || term instanceof Term.Prediction)) {
      return wiring.cell(term);
    }
    return cells.computeIfAbsent(
        term,
        unused -> {
          double ceiling = ceilings(condition, term).max(Double::compare).orElse(1.0);
          plans.add(new RiskStages(wiring).plan(term, search.input(), ceiling));
          return wiring.allocate(List.of(Type.REAL));
        });
  }

  /** For each literal that reads a risk, a level above which it is false; else 1. */
  private static Stream<Double> ceilings(Formula formula, Term risk) {
    if (!Trees.isLiteral(formula)) {
      return Trees.operands(formula).stream().flatMap(part -> ceilings(part, risk));
    } else if (formula instanceof Formula.Compare(Relation relation, Term left, Term right)) {
      boolean under = relation == Relation.LESS || relation == Relation.AT_MOST;
      boolean over = relation == Relation.GREATER || relation == Relation.AT_LEAST;
      if ((under || over)
          && (under ? left : right).equals(risk)
          && (under ? right : left) instanceof Term.Real(double level)) {
        return Stream.of(level);
      }
    }
    boolean reads = Trees.contains(new Term.Truth(formula), part -> false, risk::equals);
    return reads ? Stream.of(1.0) : Stream.empty();
  }

  @Override
  public int stateCell(String environment) {
    return wiring.stateCell(environment);
  }

  @Override
  public int modeCell(String modes) {
    return wiring.modeCell(modes);
  }

  @Override
  public int pairCell(Formula.Paired literal) {
    return wiring.pairCell(literal);
  }
}
