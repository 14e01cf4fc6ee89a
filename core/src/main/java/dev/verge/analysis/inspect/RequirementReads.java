package dev.verge.analysis.inspect;

import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.MachineDef;
import dev.verge.lang.logic.RequirementDef;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.HashSet;
import java.util.Set;

/** What a requirement reads: inputs as signals, and environments, modes and machines by name. */
final class RequirementReads {
  private final SpecModel model;
  private final Set<Object> found = new HashSet<>();

  private RequirementReads(SpecModel model) {
    this.model = model;
  }

  static Set<Object> of(SpecModel model, RequirementDef claim) {
    RequirementReads uses = new RequirementReads(model);
    Trees.visit(claim.formula(), uses::formula, uses::term);
    if (claim.assuming() != null) {
      uses.environment(claim.assuming());
    }
    return uses.found;
  }

  static Set<Object> of(SpecModel model, MachineDef machine) {
    RequirementReads uses = new RequirementReads(model);
    uses.found.add(machine.name());
    machine.terms().forEach(term -> Trees.visit(term, uses::formula, uses::term));
    return uses.found;
  }

  private void formula(Formula formula) {
    if (formula instanceof Formula.InState in) {
      environment(in.environment());
    } else if (formula instanceof Formula.InMode in) {
      found.add(in.modes());
    }
  }

  private void term(Term term) {
    switch (term) {
      case Term.Read it -> found.add(it.signal());
      case Term.Age it -> found.add(it.signal());
      case Term.Parameter it -> environment(it.environment());
      case Term.Belief it -> environment(it.environment());
      case Term.OfMachine it -> found.add(it.machine());
      default -> {}
    }
  }

  /** A hidden environment comes with the measurements that its belief rests on. */
  private void environment(String name) {
    found.add(name);
    model
        .environment(name)
        .states()
        .forEach(it -> it.observations().forEach(on -> found.add(on.signal())));
  }
}
