package dev.verge.analysis.inspect;

import dev.verge.Signal;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Takes a formula apart, and gives each part a probe that values it as the whole formula does. */
final class SubformulaSplitter {
  private static final int MAX_PARTS = 120;
  private static final int MAX_DEPTH = 24;
  private static final int MAX_INPUTS = 8;

  private final GroupScope scope;
  private final ProbeColumns probes;
  private final Map<Term, Subformula.Quantity> quantities = new HashMap<>();
  private int parts = 1;

  /** Where a part stands; see {@link dev.verge.lang.logic.NormalForm}. */
  private record Place(boolean negated, boolean lenient, boolean top, int depth) {}

  private SubformulaSplitter(GroupScope scope, ProbeColumns probes) {
    this.scope = scope;
    this.probes = probes;
  }

  static Subformula of(GroupScope scope, ProbeColumns probes, Formula formula) {
    return new SubformulaSplitter(scope, probes).part(formula, new Place(false, false, true, 0));
  }

  private Subformula part(Formula formula, Place place) {
    boolean once = place.top && Trees.looksAhead(formula);
    int column =
        probes.formula(place.negated ? new Formula.Not(formula) : formula, place.lenient, once);
    List<Formula> inner = Trees.operands(formula);
    List<Subformula> operands = new ArrayList<>();
    if (place.depth < MAX_DEPTH && parts + inner.size() <= MAX_PARTS) {
      parts += inner.size();
      for (Formula operand : inner) {
        operands.add(part(operand, within(formula, operands.isEmpty(), place)));
      }
    }
    List<Term> sides = Trees.terms(formula).stream().filter(SubformulaSplitter::isNumber).toList();
    Set<Term> inputs = new LinkedHashSet<>();
    if (formula instanceof Formula.Atom) {
      Trees.visit(formula, unused -> {}, inputs::add);
      inputs.removeIf(term -> !isShown(term) || !isNumber(term) || sides.contains(term));
    }
    return new Subformula(
        formula,
        text(formula),
        column,
        place.negated,
        once,
        operands,
        sides.stream().map(this::quantity).toList(),
        inputs.stream().limit(MAX_INPUTS).map(this::quantity).toList());
  }

  /** The serial number by which objects are compared would mean nothing to a reader. */
  private static boolean isNumber(Term term) {
    return term.type().isNumeric()
        && !(term instanceof Term.Read read
            && read.signal().source() instanceof Signal.Member member
            && member.field().equals(Signal.Member.IDENTITY));
  }

  /** Whether a part of a comparison's sides is worth a value of its own. */
  private static boolean isShown(Term term) {
    return term instanceof Term.Read
        || term instanceof Term.Parameter
        || term instanceof Term.Aggregate
        || term instanceof Term.Rate
        || term instanceof Term.Slope
        || term instanceof Term.Latest;
  }

  /** A comparison that has a name is spelt out too, since no operand will show it. */
  private String text(Formula formula) {
    String text = GroupScope.label(scope.printer().print(formula));
    if (formula instanceof Formula.Compare it && scope.model().names().containsKey(it)) {
      Formula unnamed = new Formula.Compare(it.relation(), it.left(), it.right());
      return text + ": " + GroupScope.label(scope.printer().print(unnamed));
    }
    return text;
  }

  private static Place within(Formula formula, boolean first, Place place) {
    if (formula instanceof Formula.Conditional && first) {
      return new Place(false, false, place.top, place.depth + 1);
    }
    boolean flips = formula instanceof Formula.Not || (formula instanceof Formula.Implies && first);
    if (!(formula instanceof Formula.Temporal temporal)) {
      return new Place(place.negated != flips, place.lenient, place.top, place.depth + 1);
    }
    boolean obliged =
        switch (temporal) {
          case Formula.Next next -> next.weak();
          case Formula.Always always -> true;
          case Formula.Eventually eventually -> false;
          case Formula.Release release -> !first;
          default -> first;
        };
    boolean lenient = obliged != place.negated;
    return new Place(place.negated, lenient, false, place.depth + 1);
  }

  private Subformula.Quantity quantity(Term term) {
    return quantities.computeIfAbsent(
        term,
        unused ->
            new Subformula.Quantity(
                GroupScope.label(scope.printer().print(term)),
                probes.term(term),
                term instanceof Term.Real || term instanceof Term.Exact));
  }
}
