package dev.verge.plan;

import dev.verge.Type;
import dev.verge.engine.objects.BodyPlan;
import dev.verge.engine.objects.PastStage;
import dev.verge.engine.objects.QuantifierStage;
import dev.verge.engine.signal.PastFormulaValue;
import dev.verge.engine.signal.UserOperatorStage;
import dev.verge.engine.term.Cells;
import dev.verge.engine.term.Routine;
import dev.verge.lang.logic.BodyForms;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.NormalForm;
import dev.verge.lang.logic.ObjectVariable;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.TermPresence;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Adds the stages of quantifiers and of terms over a set. Each method returns the term's cell. */
record QuantifierWiring(CellWiring wiring) {
  int binder(Term.Binder binder) {
    return switch (binder) {
      case Term.Quantified it when it.normal() -> quantified(it);
      case Term.Quantified it ->
          wiring.cell(((Formula.Holds) NormalForm.of(new Formula.Holds(it))).flag());
      case Term.Reduction it -> reduction(it);
      case Term.Frozen it -> throw new IllegalArgumentException("outside a prefix: " + it);
    };
  }

  private int quantified(Term.Quantified term) {
    BodyWiring inner = new BodyWiring(wiring, List.of(term.variable()), Set.of());
    return add(
        term,
        plan(inner, term.variable(), term.body()),
        UserOperatorStage.CELLS,
        (run, cell) -> QuantifierStage.quantifier(term.all(), run, cell));
  }

  /** An object whose operand has no value, such as a rate at its first frame, is left out. */
  private int reduction(Term.Reduction term) {
    BodyWiring inner = new BodyWiring(wiring, List.of(term.variable()), Set.of());
    List<Formula> conditions = new ArrayList<>(List.of(term.body()));
    TermPresence.flags(List.of(term.operand()))
        .forEach(flag -> conditions.add(new Formula.Holds(flag)));
    int operand = inner.cell(term.operand());
    BodyPlan body = plan(inner, term.variable(), NormalForm.of(NormalForm.and(conditions)));
    return add(
        term,
        body,
        List.of(term.type()),
        (run, cell) -> QuantifierStage.reduction(term.kind(), operand, run, cell));
  }

  private int add(
      Term term,
      BodyPlan body,
      List<Type> types,
      BiFunction<Cells, Integer, QuantifierStage.Fold> fold) {
    int[] needed = wiring.inputsOf(term);
    int cell = wiring.allocate(types);
    wiring.add(
        (run, feeds, options) ->
            new QuantifierStage(
                body,
                HistoryStages.ready(run, feeds, needed),
                run,
                feeds,
                options,
                fold.apply(run, cell)));
    return cell;
  }

  private BodyPlan plan(BodyWiring inner, ObjectVariable variable, Formula normal) {
    BodyPlan body = inner.plan(List.of(BodyForms.whilePresent(normal, List.of(variable))));
    wiring.noteMemory(body.remembers());
    return body;
  }

  int past(Term.Past term) {
    LeafSlots slots = new LeafSlots();
    slots.addLeaves(term.formula());
    Routine leaves = Routine.ofKeys(slots.formulas(), wiring);
    Supplier<PastFormulaValue> instants = slots.instants(term.formula());
    int[] needed = wiring.inputsOf(term);
    int cell = wiring.allocate(UserOperatorStage.CELLS);
    wiring.add(
        (run, feeds, options) ->
            new PastStage(
                leaves.on(run),
                instants.get(),
                HistoryStages.ready(run, feeds, needed),
                run,
                cell));
    return cell;
  }
}
