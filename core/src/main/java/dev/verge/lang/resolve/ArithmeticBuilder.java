package dev.verge.lang.resolve;

import dev.verge.Rational;
import dev.verge.Type;
import dev.verge.lang.logic.Operator;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.ArrayList;
import java.util.List;

/** Builds arithmetic whose operands have one type, and folds it where they are constant. */
final class ArithmeticBuilder {
  /** A longer sum is added in groups of this many terms, which keeps it shallow. */
  private static final int GROUP = 100;

  /** A higher power of an exact input is taken in reals. */
  private static final int MAX_EXACT_EXPONENT = 64;

  private ArithmeticBuilder() {}

  static boolean isConstant(Term term) {
    return term instanceof Term.Exact || term instanceof Term.Real;
  }

  static double doubleValue(Term constant) {
    return constant instanceof Term.Exact exact
        ? exact.value().doubleValue()
        : ((Term.Real) constant).value();
  }

  /** A constant of a type; an {@code int} that does not fit becomes a rational. */
  static Term.Exact exact(Rational value, Type type) {
    return new Term.Exact(value, fitsInt(value) ? type : Type.RATIONAL);
  }

  static boolean fitsInt(Rational value) {
    return value.isWhole() && value.numerator().abs().bitLength() < Long.SIZE;
  }

  /** Operands joined from the left by operators of one precedence. */
  static Term chain(List<Term> operands, List<Operator> operators) {
    boolean sum = operators.contains(Operator.ADD) || operators.contains(Operator.SUBTRACT);
    List<Term> groups = new ArrayList<>();
    Term result = operands.getFirst();
    for (int i = 1; i < operands.size(); i++) {
      Operator operator = operators.get(i - 1);
      Term next = operands.get(i);
      if (sum && i % GROUP == 0) {
        groups.add(result);
        result = operator == Operator.ADD ? next : apply(Operator.NEGATE, List.of(next));
      } else {
        result = apply(operator, List.of(result, next));
      }
    }
    groups.add(result);
    return balanced(Operator.ADD, groups);
  }

  /** An associative operator over one or more operands. */
  static Term balanced(Operator operator, List<Term> operands) {
    int half = (operands.size() + 1) / 2;
    return operands.size() == 1
        ? operands.getFirst()
        : apply(
            operator,
            List.of(
                balanced(operator, operands.subList(0, half)),
                balanced(operator, operands.subList(half, operands.size()))));
  }

  static Term apply(Operator operator, List<Term> operands) {
    if (operator == Operator.POWER) {
      return power(operands.getFirst(), operands.getLast());
    }
    Type least =
        !operator.isExact() ? Type.REAL : operator == Operator.DIVIDE ? Type.RATIONAL : Type.INT;
    return folded(operator, unify(operands, least));
  }

  /** Numbers as their narrowest common type. A constant takes the others' type where it fits. */
  static List<Term> unify(List<Term> operands) {
    return unify(operands, Type.INT);
  }

  private static List<Term> unify(List<Term> operands, Type least) {
    boolean constant = operands.stream().allMatch(ArithmeticBuilder::isConstant);
    Type type = least;
    for (Term operand : operands) {
      boolean yields = !constant && operand instanceof Term.Exact it && fitsInt(it.value());
      if (!yields && operand.type().compareTo(type) > 0) {
        type = operand.type();
      }
    }
    Type common = type;
    return operands.stream().map(operand -> convert(operand, common)).toList();
  }

  /** A number as a type that can hold it. */
  static Term convert(Term term, Type type) {
    if (term.type() == type) {
      return term;
    } else if (term instanceof Term.Exact exact) {
      return type == Type.REAL ? real(exact.value()) : new Term.Exact(exact.value(), type);
    } else if (!isMadeOfLiterals(term)) {
      return new Term.Widen(term instanceof Term.Widen widen ? widen.operand() : term, type);
    }
    if (term instanceof Term.Choice it) {
      return new Term.Choice(
          it.condition(), convert(it.then(), type), convert(it.otherwise(), type));
    }
    List<Term> parts = Trees.operands(term).stream().map(part -> convert(part, type)).toList();
    if (term instanceof Term.Parameter parameter) {
      return new Term.Parameter(parameter.environment(), parameter.name(), parts);
    }
    return apply(((Term.Apply) term).operator(), parts);
  }

  /**
   * Whether a term is continuous arithmetic on parameters and choices whose values are literals. It
   * then takes the other operand's type as a literal does, and a monitor of reals computes with no
   * fractions.
   */
  private static boolean isMadeOfLiterals(Term term) {
    if (term instanceof Term.Choice choice) {
      return isMadeOfLiterals(choice.then()) && isMadeOfLiterals(choice.otherwise());
    }
    boolean continuous =
        term instanceof Term.Apply apply
            && apply.operator() != Operator.FLOOR
            && apply.operator() != Operator.CEIL
            && apply.operator() != Operator.ROUND
            && apply.operator() != Operator.SIGN
            && apply.operator() != Operator.REMAINDER;
    return (continuous || term instanceof Term.Parameter)
        ? Trees.operands(term).stream().allMatch(ArithmeticBuilder::isMadeOfLiterals)
        : term instanceof Term.Exact;
  }

  /** A term as an output has it: a choice between fractions, as 0.5 and 1, is a real. */
  static Term shown(Term term) {
    return term instanceof Term.Choice && term.type() == Type.RATIONAL && isMadeOfLiterals(term)
        ? convert(term, Type.REAL)
        : term;
  }

  private static Term real(Rational value) {
    double nearest = value.doubleValue();
    if (Double.isInfinite(nearest)) {
      throw new ArithmeticException("a constant here is too large for a real");
    }
    return new Term.Real(nearest + 0.0);
  }

  private static Term power(Term base, Term exponent) {
    if (base.type() == Type.REAL
        || !(exponent instanceof Term.Exact(Rational value, Type unused))
        || !value.isWhole()
        || Math.abs(value.doubleValue())
            > (isConstant(base) ? Rational.MAX_BITS : MAX_EXACT_EXPONENT)) {
      return folded(Operator.POWER, unify(List.of(base, exponent), Type.REAL));
    } else if (value.signum() < 0) {
      Term positive = power(base, exact(value.negate(), Type.INT));
      return apply(Operator.DIVIDE, List.of(exact(Rational.ONE, Type.INT), positive));
    }
    return folded(Operator.POWER, List.of(base, exact(value, Type.INT)));
  }

  private static Term folded(Operator operator, List<Term> operands) {
    Term first = operands.getFirst();
    Term last = operands.getLast();
    if (!isConstant(first) || !isConstant(last)) {
      return new Term.Apply(operator, operands, first.type());
    }
    boolean divides = operator == Operator.DIVIDE || operator == Operator.REMAINDER;
    return first instanceof Term.Exact a
            && last instanceof Term.Exact b
            && !(divides && b.value().signum() == 0)
        ? exact(operator.apply(a.value(), b.value()), a.type())
        : new Term.Real(operator.apply(doubleValue(first), doubleValue(last)) + 0.0);
  }
}
