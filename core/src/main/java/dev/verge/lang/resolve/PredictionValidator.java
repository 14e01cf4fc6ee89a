package dev.verge.lang.resolve;

import dev.verge.Signal;
import dev.verge.lang.logic.Dynamics;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.FormulaPrinter;
import dev.verge.lang.logic.ModelSlice;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.syntax.SourcePosition;
import java.util.List;
import java.util.function.Predicate;

/** Refuses a prediction or a search in which something would not follow an input that changes. */
record PredictionValidator(SpecModel model) {
  /** Checks that a requirement's future can follow some inputs. */
  void checkMoving(
      String requirement, Dynamics dynamics, Predicate<Signal> moves, SourcePosition at) {
    Formula formula = model.claim(requirement).formula();
    for (Formula.InMode mode : Trees.find(formula, Formula.InMode.class)) {
      if (moves.test(model.automaton(mode.modes()).input())) {
        throw at.error("the future of the modes '" + mode.modes() + "' is not simulated");
      }
    }
    Formula all = new Formula.And(List.of(formula, dynamics.reads()));
    for (Environment environment : Environment.mentioned(all, model.environments())) {
      boolean remembers =
          environment.transitions().stream()
              .flatMap(it -> Trees.find(it.trigger(), Term.class).stream())
              .anyMatch(Trees::remembers);
      if (remembers && Dynamics.triggering(environment).stream().anyMatch(moves)) {
        throw at.error(
            "the triggers of '%s' read an input that changes in this prediction, so they cannot have a term over time"
                .formatted(environment.name()));
      }
    }
  }

  /**
   * Checks that all in a search's condition which depends on its input can be tried with others.
   */
  void checkSearch(String name, Term.Search search, SourcePosition at) {
    Predicate<Term> depends =
        term ->
            new ModelSlice.Index(model)
                .empty()
                .addFormula(new Formula.Holds(term))
                .inputs()
                .contains(search.input().name());
    new Trial(this, name, search.input(), depends, at).check(search.condition());
  }

  /** Walks down the parts of a condition that are computed again for each value of the input. */
  private record Trial(
      PredictionValidator outer,
      String name,
      Signal input,
      Predicate<Term> depends,
      SourcePosition at) {
    void check(Term term) {
      switch (term) {
        case Term.Truth(Formula condition) -> check(condition);
        case Term.Risk it ->
            outer.checkMoving(it.requirement(), new Dynamics(0, List.of()), input::equals, at);
        case Term.Prediction it ->
            outer.checkMoving(it.requirement(), it.dynamics(), input::equals, at);
        case Term.Ago it when it.nanos() > 0 -> {}
        case Term.Rate it -> check(it.ago().operand());
        case Term.Belief unused -> {}
        case Term.Read unused -> {}
        default -> {
          boolean arithmetic = !Trees.operands(term).isEmpty() && !Trees.remembers(term);
          if (arithmetic && !(term instanceof Term.Search)) {
            Trees.operands(term).forEach(this::check);
          } else {
            refuseIfDependent(term);
          }
        }
      }
    }

    private void check(Formula formula) {
      if (formula instanceof Formula.Temporal
          || (formula instanceof Formula.InMode mode
              && outer.model.automaton(mode.modes()).input().equals(input))) {
        refuseIfDependent(new Term.Truth(formula));
      } else {
        Trees.terms(formula).forEach(this::check);
        Trees.operands(formula).forEach(this::check);
      }
    }

    private void refuseIfDependent(Term term) {
      if (depends.test(term)) {
        throw at.error(
            "%s cannot try other values of '%s' in %s; put that in a requirement, and ask for its risk"
                .formatted(name, input.name(), new FormulaPrinter(outer.model).print(term)));
      }
    }
  }
}
