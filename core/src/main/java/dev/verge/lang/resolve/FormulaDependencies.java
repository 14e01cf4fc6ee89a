package dev.verge.lang.resolve;

import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.MachineDef;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The inputs and environments on which a formula depends, directly or through machines. */
final class FormulaDependencies {
  final Set<String> inputs = new HashSet<>();
  final Set<String> environments = new HashSet<>();
  private final Set<String> events = new HashSet<>();
  private final Set<String> entered = new HashSet<>();
  private final Deque<Term> pending = new ArrayDeque<>();
  private final List<MachineDef> machines;

  FormulaDependencies(Formula formula, List<MachineDef> machines) {
    this.machines = machines;
    pending.add(new Term.Truth(formula));
    while (!pending.isEmpty()) {
      Trees.visit(pending.pop(), this::note, this::note);
    }
  }

  /** The inputs that the machines which a formula mentions read. */
  static Set<String> throughMachines(Formula formula, List<MachineDef> machines) {
    Set<String> inputs = new HashSet<>();
    for (Term term : Trees.find(formula, Term.class)) {
      if (term instanceof Term.OfMachine || term instanceof Term.Raised) {
        inputs.addAll(new FormulaDependencies(new Formula.Holds(term), machines).inputs);
      }
    }
    return inputs;
  }

  private void note(Formula formula) {
    if (formula instanceof Formula.InState state) {
      environments.add(state.environment());
    }
  }

  private void note(Term term) {
    switch (term) {
      case Term.Read read -> inputs.add(read.signal().name());
      case Term.Parameter parameter -> environments.add(parameter.environment());
      case Term.Belief belief -> environments.add(belief.environment());
      case Term.OfMachine part -> enter(part.machine());
      case Term.Raised raised -> {
        // Any machine may be the one that raises it.
        if (events.add(raised.event())) {
          machines.forEach(machine -> enter(machine.name()));
        }
      }
      default -> {}
    }
  }

  private void enter(String name) {
    if (entered.add(name)) {
      machines.stream()
          .filter(it -> it.name().equals(name))
          .forEach(it -> pending.addAll(it.terms()));
    }
  }
}
