package dev.verge.runner.watch;

import dev.verge.Context;
import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.compile.CompiledSpecification;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Tells whether a context report would have mattered to the samples after its time. One that
 * repeats the standing value does not, unless an input minds when its reports were made.
 */
public final class LateReports {
  private final Context context;
  private final List<Signal> inputs;
  private final Set<String> timed = new HashSet<>();

  public LateReports(Specification specification, Context context) {
    this.context = context;
    inputs = specification.inputs();
    SpecModel model = CompiledSpecification.of(specification).plan().model();
    findAges(model);
    for (Signal input : inputs) {
      boolean expires = input.expires().orElse(Signal.NEVER) != Signal.NEVER;
      if (expires || !model.noises().isEmpty() || !model.modes().isEmpty()) {
        timed.add(input.name());
      }
    }
  }

  private void findAges(SpecModel model) {
    Consumer<Term> term =
        it -> Trees.find(it, Term.Age.class).forEach(age -> timed.add(age.signal().name()));
    Consumer<Formula> formula = it -> term.accept(new Term.Truth(it));
    model.claims().forEach(claim -> formula.accept(claim.formula()));
    model.reactions().forEach(term);
    model.machines().forEach(machine -> machine.terms().forEach(term));
    for (var environment : model.environments()) {
      environment.states().forEach(state -> formula.accept(state.evidence()));
      environment.transitions().forEach(transition -> formula.accept(transition.trigger()));
    }
  }

  /** Ask before the report is added to the context. */
  public boolean matters(String location, String tag, long time, String value) {
    for (Signal input : inputs) {
      if (input.source() instanceof Signal.Reports source && source.tag().equals(tag)) {
        Map.Entry<Long, String> standing =
            context.reports(tag, source.at() == null ? null : location).floorEntry(time);
        if (standing == null
            || !standing.getValue().equals(value)
            || (timed.contains(input.name()) && standing.getKey() != time)) {
          return true;
        }
      }
    }
    return false;
  }
}
