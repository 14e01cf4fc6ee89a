package dev.verge.runner.evidence;

import dev.verge.Signal;
import dev.verge.compile.CompiledSpecification;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.RequirementDef;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.logs.ColumnBinding;
import dev.verge.runner.report.RunOutcome;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Finds the unit of a requirement's margin: that of every comparison outside its premises, if they
 * agree. For {@code G (speed > 5 -> gap >= 2 * speed)} it is the unit of {@code gap}.
 */
final class MarginUnits {
  /** Sums nested deeper than this are not searched for an input. */
  private static final int DEPTH = 8;

  /** By input, the unit in which all the logs give it; empty if they differ or name none. */
  private final Map<String, String> columns = new HashMap<>();

  private MarginUnits() {}

  /** The units by requirement, empty where there is none. There must be a run. */
  static Map<String, String> of(List<RunOutcome> runs) {
    MarginUnits finder = new MarginUnits();
    for (RunOutcome run : runs) {
      for (ColumnBinding binding : run.source().bindings()) {
        String unit = Objects.requireNonNullElse(binding.unit(), "");
        finder.columns.merge(binding.input(), unit, (one, other) -> one.equals(other) ? one : "");
      }
    }
    Map<String, String> units = new HashMap<>();
    for (RequirementDef claim :
        CompiledSpecification.of(runs.getFirst().specification()).plan().model().claims()) {
      units.put(claim.name(), claim.chance() == null ? finder.unit(claim.formula()) : "");
    }
    return units;
  }

  private String unit(Formula whole) {
    Set<String> units = new HashSet<>();
    Set<Formula> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Formula> pending = new ArrayDeque<>(List.of(whole));
    while (!pending.isEmpty()) {
      Formula next = pending.pop();
      if (seen.add(next)) {
        switch (next) {
          case Formula.Compare it -> units.add(first(Trees.terms(it), DEPTH));
          case Formula.Implies it -> pending.push(it.conclusion());
          case Formula.Conditional it -> pending.addAll(List.of(it.then(), it.otherwise()));
          case Formula.Holds(Term.Quantified it) -> pending.push(it.body());
          case Formula.Holds(Term.Frozen it) -> pending.push(it.body());
          case Formula.Holds(Term.Graded it) -> units.add("");
          case Formula.InMode it -> units.add("");
          default -> pending.addAll(Trees.operands(next));
        }
      }
    }
    return units.size() == 1 ? units.iterator().next() : "";
  }

  /** The unit of terms that are compared or added, of which one is enough to tell it. */
  private String first(List<Term> terms, int depth) {
    return terms.stream()
        .map(term -> depth == 0 ? "" : unit(term, depth - 1))
        .filter(unit -> !unit.isEmpty())
        .findFirst()
        .orElse("");
  }

  private String unit(Term term, int depth) {
    return switch (term) {
      case Term.Read(Signal signal) ->
          Objects.requireNonNullElse(signal.unit(), columns.getOrDefault(signal.name(), ""));
      case Term.Apply it ->
          switch (it.operator()) {
            case ADD, SUBTRACT, NEGATE, ABS, MIN, MAX, HYPOT -> first(it.operands(), depth);
            default -> "";
          };
      case Term.Widen it -> unit(it.operand(), depth);
      default -> "";
    };
  }
}
