package dev.verge.engine.automata.arithmetic;

import com.microsoft.z3.ArithSort;
import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.Expr;
import com.microsoft.z3.IntExpr;
import com.microsoft.z3.RealExpr;
import com.microsoft.z3.Sort;
import dev.verge.Rational;
import dev.verge.Type;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Operator;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts the formulas of one question to Z3. Each rounded result is an unknown of its own. */
final class Z3Encoder {
  private final Context z3;
  private final EnvironmentCases cases;
  private final RoundingAxioms doubles;
  private final IdentityHashMap<Formula, BoolExpr> formulas = new IdentityHashMap<>();
  private final Map<Term, Expr<?>> terms = new HashMap<>();
  private final Map<Expr<?>, Term> meanings = new LinkedHashMap<>();
  private final List<BoolExpr> ranges = new ArrayList<>();

  Z3Encoder(Context z3, EnvironmentCases cases) {
    this.z3 = z3;
    this.cases = cases;
    doubles = new RoundingAxioms(z3);
  }

  /** The term for which an unknown or a text stands. */
  @Nullable Term meaning(Expr<?> constant) {
    return meanings.get(constant);
  }

  /** The unknowns so far to which the present sample gives a value. */
  List<Expr<?>> present() {
    List<Expr<?>> present = new ArrayList<>(meanings.keySet());
    present.removeIf(unknown -> LinearTerms.age(Objects.requireNonNull(meaning(unknown))) > 0);
    return present;
  }

  /** What always holds of the unknowns so far, as far as it involves one of at most that age. */
  BoolExpr facts(int age) {
    return and(all(ranges), all(doubles.facts(age)));
  }

  /** That no double lies between a constant and its neighbours. */
  BoolExpr gaps() {
    return all(doubles.gaps());
  }

  BoolExpr and(BoolExpr first, BoolExpr second) {
    return z3.mkAnd(first, second);
  }

  private BoolExpr all(List<BoolExpr> conjuncts) {
    return z3.mkAnd(conjuncts.toArray(new BoolExpr[0]));
  }

  BoolExpr formula(Formula formula) {
    BoolExpr encoded = formulas.get(formula);
    if (encoded == null) {
      encoded = encode(cases.expand(formula));
      formulas.put(formula, encoded);
    }
    return encoded;
  }

  private BoolExpr encode(Formula formula) {
    return switch (formula) {
      case Formula.Constant constant -> z3.mkBool(constant.value());
      case Formula.Not not -> z3.mkNot(formula(not.operand()));
      case Formula.And and -> z3.mkAnd(operands(and));
      case Formula.Or or -> z3.mkOr(operands(or));
      case Formula.Holds holds -> (BoolExpr) term(holds.flag());
      case Formula.Compare compare -> compare(compare);
      default -> (BoolExpr) term(new Term.Truth(formula));
    };
  }

  private BoolExpr[] operands(Formula formula) {
    return Trees.operands(formula).stream().map(this::formula).toArray(BoolExpr[]::new);
  }

  private BoolExpr compare(Formula.Compare compare) {
    return switch (compare.relation()) {
      case EQUAL -> z3.mkEq(term(compare.left()), term(compare.right()));
      case UNEQUAL -> z3.mkNot(z3.mkEq(term(compare.left()), term(compare.right())));
      case LESS -> z3.mkLt(number(compare.left()), number(compare.right()));
      case AT_MOST -> z3.mkLe(number(compare.left()), number(compare.right()));
      case GREATER -> z3.mkGt(number(compare.left()), number(compare.right()));
      case AT_LEAST -> z3.mkGe(number(compare.left()), number(compare.right()));
    };
  }

  private Expr<? extends ArithSort> number(Term term) {
    return term.type() == Type.INT ? (IntExpr) term(term) : (RealExpr) term(term);
  }

  private Expr<?> term(Term term) {
    Expr<?> encoded = terms.get(term);
    if (encoded == null) {
      encoded = LinearTerms.isVariable(term) ? variable(term) : interpret(term);
      terms.put(term, encoded);
    }
    return encoded;
  }

  private Expr<?> variable(Term term) {
    Sort sort =
        switch (term.type()) {
          case INT -> z3.getIntSort();
          case RATIONAL, REAL -> z3.getRealSort();
          case TEXT -> z3.getStringSort();
          case BOOL, EVENT -> z3.getBoolSort();
        };
    Expr<?> unknown = z3.mkConst("v" + meanings.size(), sort);
    meanings.put(unknown, term);
    if (term.type() == Type.REAL) {
      doubles.add((RealExpr) unknown, LinearTerms.age(term));
    } else if (EnvironmentCases.range(term) > 0) {
      ranges.add(z3.mkGe((IntExpr) unknown, z3.mkInt(0)));
      ranges.add(z3.mkLt((IntExpr) unknown, z3.mkInt(EnvironmentCases.range(term))));
    }
    return unknown;
  }

  private Expr<?> interpret(Term term) {
    return switch (term) {
      case Term.Real real -> doubles.constant(real.value());
      case Term.Exact(Rational value, Type type) ->
          type == Type.INT ? z3.mkInt(value.numerator().toString()) : doubles.number(value);
      case Term.Widen widen -> widen(widen);
      case Term.Apply apply -> apply(apply);
      default -> {
        Expr<?> text = z3.mkString("text" + meanings.size());
        meanings.put(text, term);
        yield text;
      }
    };
  }

  private Expr<?> widen(Term.Widen widen) {
    Expr<?> operand = term(widen.operand());
    RealExpr value = operand instanceof IntExpr whole ? z3.mkInt2Real(whole) : (RealExpr) operand;
    return widen.type() == Type.REAL
        ? doubles.widen((RealExpr) variable(widen), value, operand.isInt())
        : value;
  }

  private Expr<?> apply(Term.Apply apply) {
    Term first = apply.operands().getFirst();
    Term last = apply.operands().getLast();
    Expr<? extends ArithSort> a = number(first);
    Expr<? extends ArithSort> b = number(last);
    Operator operator = apply.operator();
    if (apply.type() == Type.REAL && RoundingAxioms.rounds(operator)) {
      RealExpr result = (RealExpr) variable(apply);
      return operator == Operator.MULTIPLY && !LinearTerms.isFactor(last)
          ? doubles.apply(operator, result, (RealExpr) term(last), (RealExpr) term(first))
          : doubles.apply(operator, result, (RealExpr) term(first), (RealExpr) term(last));
    }
    return switch (operator) {
      case ADD -> z3.<ArithSort>mkAdd(a, b);
      case SUBTRACT -> z3.<ArithSort>mkSub(a, b);
      case MULTIPLY -> z3.<ArithSort>mkMul(a, b);
      case DIVIDE -> z3.<ArithSort>mkDiv(a, b);
      case REMAINDER -> remainder(a, b, Objects.requireNonNull(LinearTerms.number(last)).signum());
      case NEGATE -> z3.mkUnaryMinus(a);
      case ABS -> z3.<ArithSort>mkITE(z3.mkGe(a, z3.mkUnaryMinus(a)), a, z3.mkUnaryMinus(a));
      case MIN -> z3.<ArithSort>mkITE(z3.mkLe(a, b), a, b);
      case MAX -> z3.<ArithSort>mkITE(z3.mkGe(a, b), a, b);
      case FLOOR -> floor(a);
      case CEIL -> z3.mkUnaryMinus(floor(z3.mkUnaryMinus(a)));
      default -> throw new IllegalArgumentException("not linear: " + operator);
    };
  }

  /** Z3's remainder is never negative; ours has the sign of the divisor. */
  private Expr<? extends ArithSort> remainder(
      Expr<? extends ArithSort> a, Expr<? extends ArithSort> b, int sign) {
    if (sign < 0) {
      return z3.mkUnaryMinus(remainder(z3.mkUnaryMinus(a), z3.mkUnaryMinus(b), 1));
    }
    return a instanceof IntExpr whole
        ? z3.mkMod(whole, (IntExpr) b.simplify())
        : z3.<ArithSort>mkSub(a, z3.<ArithSort>mkMul(b, floor(z3.<ArithSort>mkDiv(a, b))));
  }

  private Expr<? extends ArithSort> floor(Expr<? extends ArithSort> a) {
    return a instanceof RealExpr real ? z3.mkInt2Real(z3.mkReal2Int(real)) : a;
  }
}
