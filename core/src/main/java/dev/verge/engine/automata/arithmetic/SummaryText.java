package dev.verge.engine.automata.arithmetic;

import dev.verge.Rational;
import dev.verge.Type;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Operator;
import dev.verge.lang.logic.PrimeShifter;
import dev.verge.lang.logic.Relation;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A summary as words in prefix order. Terms that the guards supply are written as numbers. */
final class SummaryText {
  private final List<Term> supplied;

  SummaryText(List<Formula> atoms) {
    Set<Term> terms = new LinkedHashSet<>();
    for (Formula atom : atoms) {
      for (Term term : Trees.find(atom, Term.class)) {
        int age = LinearTerms.age(term);
        for (int samples = 0; samples <= (age == Integer.MAX_VALUE ? 0 : age); samples++) {
          terms.add(PrimeShifter.shift(term, samples));
        }
      }
    }
    supplied = List.copyOf(terms);
  }

  String write(FiniteSummary summary) {
    List<Object> words = new ArrayList<>(List.of(summary.exact(), summary.conditions().size()));
    summary.conditions().forEach(condition -> write(condition, words));
    return words.stream().map(Object::toString).collect(Collectors.joining(" "));
  }

  private void write(Formula formula, List<Object> words) {
    words.addAll(
        switch (formula) {
          case Formula.Constant constant -> List.of(constant.value());
          case Formula.And and -> List.of("and", and.operands().size());
          case Formula.Or or -> List.of("or", or.operands().size());
          case Formula.Not not -> List.of("not");
          case Formula.Compare compare -> List.of(compare.relation());
          default -> List.of("holds");
        });
    Trees.operands(formula).forEach(operand -> write(operand, words));
    Trees.terms(formula).forEach(term -> write(term, words));
  }

  private void write(Term term, List<Object> words) {
    if (supplied.contains(term)) {
      words.addAll(List.of("term", supplied.indexOf(term)));
      return;
    }
    words.addAll(
        switch (term) {
          case Term.Real real -> List.of("real", real.value());
          case Term.Exact(Rational value, Type type) ->
              List.of("exact", value.numerator(), value.denominator(), type);
          case Term.Widen widen -> List.of("widen", widen.type());
          case Term.Apply apply -> List.of(apply.operator(), apply.type());
          default -> throw new IllegalArgumentException("not from the guards: " + term);
        });
    Trees.operands(term).forEach(operand -> write(operand, words));
  }

  /** Reads what {@link #write} gave for the same guards. */
  FiniteSummary read(String text) {
    Iterator<String> words = List.of(text.split(" ", -1)).iterator();
    boolean exact = Boolean.parseBoolean(words.next());
    return new FiniteSummary(formulas(words), exact);
  }

  private List<Formula> formulas(Iterator<String> words) {
    return Stream.generate(() -> formula(words)).limit(Integer.parseInt(words.next())).toList();
  }

  private Formula formula(Iterator<String> words) {
    String word = words.next();
    return switch (word) {
      case "true", "false" -> new Formula.Constant(Boolean.parseBoolean(word));
      case "and" -> new Formula.And(formulas(words));
      case "or" -> new Formula.Or(formulas(words));
      case "not" -> new Formula.Not(formula(words));
      case "holds" -> new Formula.Holds(term(words));
      default -> new Formula.Compare(Relation.valueOf(word), term(words), term(words));
    };
  }

  private Term term(Iterator<String> words) {
    String word = words.next();
    return switch (word) {
      case "term" -> supplied.get(Integer.parseInt(words.next()));
      case "real" -> new Term.Real(Double.parseDouble(words.next()));
      case "exact" ->
          new Term.Exact(
              Rational.of(new BigInteger(words.next()), new BigInteger(words.next())),
              Type.valueOf(words.next()));
      case "widen" -> {
        Type type = Type.valueOf(words.next());
        yield new Term.Widen(term(words), type);
      }
      default -> {
        Operator operator = Operator.valueOf(word);
        Type type = Type.valueOf(words.next());
        List<Term> operands =
            operator.arity() == 1 ? List.of(term(words)) : List.of(term(words), term(words));
        yield new Term.Apply(operator, operands, type);
      }
    };
  }
}
