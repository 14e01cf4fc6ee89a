package dev.verge.engine.automata.arithmetic;

import dev.verge.Type;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Relation;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Restates environments as arithmetic. An environment's state becomes a whole-number unknown, and a
 * comparison with parameters becomes one case for each state.
 */
final class EnvironmentCases {
  private static final String INDEX = "";

  /** In a comparison with more cases than this, each parameter stays an unknown. */
  private static final int MAX_CASES = 1024;

  private final Map<String, Term> indices = new HashMap<>();

  EnvironmentCases(List<Environment> environments) {
    for (Environment environment : environments) {
      List<Term> values = new ArrayList<>();
      for (int state = 0; state < environment.states().size(); state++) {
        values.add(LinearTerms.whole(state));
      }
      indices.put(environment.name(), new Term.Parameter(environment.name(), INDEX, values));
    }
  }

  /** How many values an unknown has, from 0 up, if it is an environment's state; else 0. */
  static int range(Term variable) {
    return variable instanceof Term.Parameter index && index.name().equals(INDEX)
        ? index.byState().size()
        : 0;
  }

  /** The atom without states or parameters; the same object if it has none, or too many. */
  Formula expand(Formula atom) {
    if (atom instanceof Formula.InState(String environment, int state)) {
      Term index = Objects.requireNonNull(indices.get(environment));
      return new Formula.Compare(Relation.EQUAL, index, LinearTerms.whole(state));
    }
    if (!(atom instanceof Formula.Compare(Relation relation, Term left, Term right))) {
      return atom;
    }
    Term.Parameter parameter = parameterIn(List.of(left, right));
    if (parameter == null || count(atom) > MAX_CASES) {
      return atom;
    }
    String environment = parameter.environment();
    List<Formula> cases = new ArrayList<>();
    for (int state = 0; state < parameter.byState().size(); state++) {
      Formula inState = new Formula.InState(environment, state);
      Formula there =
          new Formula.Compare(
              relation, in(environment, state, left), in(environment, state, right));
      cases.add(new Formula.And(List.of(expand(inState), expand(there))));
    }
    return cases.size() == 1 ? cases.getFirst() : new Formula.Or(cases);
  }

  private static double count(Formula atom) {
    Map<String, Integer> sizes = new HashMap<>();
    for (Term.Parameter parameter : Trees.find(atom, Term.Parameter.class)) {
      sizes.put(parameter.environment(), parameter.byState().size());
    }
    return sizes.values().stream().mapToDouble(size -> size).reduce(1, (a, b) -> a * b);
  }

  /** A parameter among the terms that is read at the present sample. */
  static Term.@Nullable Parameter parameterIn(List<Term> terms) {
    for (Term term : terms) {
      Term.Parameter found =
          term instanceof Term.Apply || term instanceof Term.Widen
              ? parameterIn(Trees.operands(term))
              : term instanceof Term.Parameter parameter && range(term) == 0 ? parameter : null;
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private static Term in(String environment, int state, Term term) {
    return switch (term) {
      case Term.Parameter parameter when parameter.environment().equals(environment) ->
          parameter.byState().get(state);
      case Term.Widen widen -> widen(in(environment, state, widen.operand()), widen.type());
      case Term.Apply apply ->
          fold(
              new Term.Apply(
                  apply.operator(),
                  apply.operands().stream().map(part -> in(environment, state, part)).toList(),
                  apply.type()));
      default -> term;
    };
  }

  private static Term widen(Term term, Type type) {
    if (!(term instanceof Term.Exact exact)) {
      return new Term.Widen(term, type);
    }
    return type == Type.REAL
        ? new Term.Real(exact.value().doubleValue())
        : new Term.Exact(exact.value(), type);
  }

  /** Computes what the case has made constant, so that a product with it is linear. */
  private static Term fold(Term.Apply apply) {
    Term first = apply.operands().getFirst();
    Term last = apply.operands().getLast();
    if (LinearTerms.isVariable(apply)) {
      return apply;
    }
    if (first instanceof Term.Real a && last instanceof Term.Real b) {
      return new Term.Real(apply.operator().apply(a.value(), b.value()));
    }
    if (first instanceof Term.Exact a && last instanceof Term.Exact b) {
      return new Term.Exact(apply.operator().apply(a.value(), b.value()), apply.type());
    }
    return apply;
  }
}
