package dev.verge.lang.resolve;

import dev.verge.Signal;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.ModelSlice;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the undeclared names that only searches give a value to. In {@code greatest(u in 0..9: u *
 * u <= x)}, nothing reads a recorded u, so u is no input and a log needs no column for it.
 */
final class SearchVariables {
  private final Signal variable;

  /** All that is computed from the recorded values. */
  private final ModelSlice recorded;

  private SearchVariables(SpecModel model, Signal variable) {
    this.variable = variable;
    recorded = new ModelSlice.Index(model).empty();
    model.claims().forEach(it -> recorded.addRequirement(it.name()));
    model.machines().forEach(it -> recorded.addRequirement(it.name()));
    model.environments().forEach(it -> recorded.addEnvironment(it.name()));
    model.modes().forEach(it -> recorded.addModes(it.name()));
    model.noises().forEach(it -> recorded.addInput(it.signal().name()));
    roots(model).forEach(root -> add(root, false));
  }

  /** The model with such names left out of its inputs. */
  static SpecModel leaveOut(SpecModel model) {
    List<Signal> inputs = new ArrayList<>(model.signals());
    roots(model).stream()
        .flatMap(root -> Trees.find(root, Term.Search.class).stream())
        .map(Term.Search::input)
        .distinct()
        .filter(it -> !it.declared())
        .filter(it -> !new SearchVariables(model, it).recorded.inputs().contains(it.name()))
        .forEach(inputs::remove);
    return model.withSignals(List.copyOf(inputs));
  }

  private static List<Term> roots(SpecModel model) {
    List<Term> roots = new ArrayList<>(model.outputs().values());
    for (SpecModel.Rule rule : model.rules()) {
      roots.add(new Term.Truth(rule.condition()));
      roots.addAll(rule.arguments());
    }
    return roots;
  }

  /**
   * @param tried whether a search around the term sets the variable
   */
  private void add(Term term, boolean tried) {
    switch (term) {
      case Term.Read read when tried && read.signal().equals(variable) -> {}
      case Term.Prediction it when tried -> add(it.dynamics().reads(), true);
      case Term.Truth truth -> add(truth.condition(), tried);
      case Term.Search search -> {
        Trees.operands(search).forEach(end -> add(end, tried));
        add(search.condition(), search.input().equals(variable));
      }
      default -> {
        if (Trees.operands(term).isEmpty() || Trees.remembers(term)) {
          recorded.addFormula(new Formula.Holds(term));
        } else {
          Trees.operands(term).forEach(operand -> add(operand, tried));
        }
      }
    }
  }

  private void add(Formula formula, boolean tried) {
    boolean present = tried && !(formula instanceof Formula.Temporal);
    Trees.terms(formula).forEach(term -> add(term, present));
    Trees.operands(formula).forEach(operand -> add(operand, present));
  }
}
