package dev.verge.lang.syntax;

import dev.verge.Rational;
import dev.verge.lang.logic.Operator;
import dev.verge.lang.logic.Relation;
import dev.verge.lang.units.MeasureUnit;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A term or a formula as it was written; which of the two is not known until names are. */
public sealed interface Expr {
  SourcePosition at();

  /**
   * A number; if it carries a unit of time, in seconds.
   *
   * @param whole whether it was written with digits alone
   */
  record Numeral(SourcePosition at, Rational value, boolean whole, boolean timed) implements Expr {}

  /** A number with a unit of motion, as {@code 60 km/h}. */
  record Measure(SourcePosition at, Rational value, MeasureUnit unit, String text)
      implements Expr {}

  /** A string. */
  record Text(SourcePosition at, String value) implements Expr {}

  /** {@code true} or {@code false}. */
  record Bool(SourcePosition at, boolean value) implements Expr {}

  /** A name, without its backticks. */
  record Name(SourcePosition at, String text) implements Expr {}

  /** {@code road.dry}. */
  record Member(SourcePosition at, Name owner, Name part) implements Expr {}

  /** {@code x''}. */
  record Primed(SourcePosition at, Expr operand, int primes) implements Expr {}

  /** {@code f(a, b)} or {@code duration[0, 5](p)}. */
  record Call(SourcePosition at, Name function, @Nullable Bounds window, List<Expr> arguments)
      implements Expr {}

  /** An argument of the form {@code key: value}. */
  record Pair(SourcePosition at, Expr key, Expr value) implements Expr {}

  /** A sign, a power or {@code |x|}. */
  record Arithmetic(SourcePosition at, Operator operator, List<Expr> operands) implements Expr {}

  /** A sum or a product, to be read from the left; there is one operator fewer than operands. */
  record Chain(SourcePosition at, List<Expr> operands, List<Operator> operators) implements Expr {}

  /** {@code a < b <= c}; there is one relation fewer than operands. */
  record Comparison(SourcePosition at, List<Expr> operands, List<Relation> relations)
      implements Expr {}

  /** A Boolean or temporal operator. Only "and" and "or" have more than two operands. */
  record Logical(
      SourcePosition at, Connective connective, @Nullable Bounds window, List<Expr> operands)
      implements Expr {}

  /** {@code if condition then a else b}. */
  record Conditional(SourcePosition at, Expr condition, Expr then, Expr otherwise)
      implements Expr {}

  /** An operator letter before a sign or bar, which would also parse with the letter as a name. */
  record Doubtful(SourcePosition at, String letter, Expr reading) implements Expr {}

  /** {@code P>=0.9 (formula)}. */
  record Chance(SourcePosition at, Relation relation, Expr threshold, Expr operand)
      implements Expr {}

  /** {@code cars["AV"]}, or with a part {@code cars["AV"].x}. */
  record Indexed(SourcePosition at, Name set, Expr identity, @Nullable Name part) implements Expr {}

  /** {@code forall c in cars: body}, or else {@code exists}. */
  record Quantified(SourcePosition at, boolean all, Name variable, Name set, Expr body)
      implements Expr {}

  /** {@code min(c in cars where p: operand)}. */
  record Reduction(
      SourcePosition at, Name function, Name variable, Name set, @Nullable Expr where, Expr operand)
      implements Expr {}

  /** {@code freeze variable = value in body}. */
  record Freeze(SourcePosition at, Name variable, Expr value, Expr body) implements Expr {}

  /** {@code greatest(input in low .. high: condition)}, or else {@code least}. */
  record Search(
      SourcePosition at, boolean greatest, Name input, Expr low, Expr high, Expr condition)
      implements Expr {}

  /** The ends of a window. An open end is left out of it. */
  record Bounds(Expr from, Expr to, boolean openFrom, boolean openTo) {}

  /** The expressions directly inside this one. */
  default List<Expr> parts() {
    return switch (this) {
      case Primed primed -> List.of(primed.operand);
      case Call call -> withBounds(call.window, call.arguments);
      case Pair pair -> List.of(pair.key, pair.value);
      case Arithmetic arithmetic -> arithmetic.operands;
      case Chain chain -> chain.operands;
      case Comparison comparison -> comparison.operands;
      case Logical logical -> withBounds(logical.window, logical.operands);
      case Conditional it -> List.of(it.condition, it.then, it.otherwise);
      case Indexed it -> List.of(it.identity);
      case Quantified it -> List.of(it.body);
      case Reduction it -> it.where == null ? List.of(it.operand) : List.of(it.where, it.operand);
      case Freeze it -> List.of(it.value, it.body);
      case Search it -> List.of(it.input, it.low, it.high, it.condition);
      case Doubtful doubtful -> List.of(doubtful.reading);
      case Chance chance -> List.of(chance.threshold, chance.operand);
      default -> List.of();
    };
  }

  private static List<Expr> withBounds(@Nullable Bounds window, List<Expr> operands) {
    return window == null
        ? operands
        : Stream.concat(Stream.of(window.from, window.to), operands.stream()).toList();
  }
}
