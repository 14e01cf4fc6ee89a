package dev.verge.pairs;

import dev.verge.pairs.Piece.Between;
import dev.verge.pairs.Piece.Claim;
import dev.verge.pairs.Piece.Place;
import dev.verge.pairs.Piece.Quantity;
import dev.verge.reference.Stl;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A feature of the language. Most write a piece of a formula around an operand, and say what it
 * means in terms of the naive reference. The others change how a {@link Draft} declares its inputs
 * or uses the formula.
 */
enum Feature {
  INT(draft -> draft.number("int")),
  RATIONAL(draft -> draft.number("rational")),
  TEXT(draft -> draft.flag("text", "(%s == \"up\")")),
  BOOL(draft -> draft.flag("bool", "%s")),
  EVENT("event", draft -> draft.flag("event", "%s")),
  AGE("age", draft -> draft.age()),
  BELIEF("belief|environment", draft -> Models.belief(draft)),

  WINDOW("look ahead", Claim.class, (draft, p) -> ahead(draft, "F", 2, false, p)),
  UNBOUNDED("look ahead", Claim.class, (draft, p) -> ahead(draft, "F", Draft.EVER, false, p)),
  ALWAYS("look ahead", Claim.class, (draft, p) -> ahead(draft, "G", 1, true, p)),
  NEXT("look ahead|WX", Claim.class, (draft, p) -> ahead(draft, "WX", Draft.EVER, true, p)),
  UNTIL("look ahead", Claim.class, Feature::until),
  PAST_WINDOW("temporal operator", Claim.class, (draft, p) -> behind(draft, "H", 1, p)),
  PAST("temporal operator", Claim.class, (draft, p) -> behind(draft, "O", Draft.EVER, p)),
  PREVIOUS("temporal operator|Y", Claim.class, (draft, p) -> behind(draft, "Y", Draft.EVER, p)),
  IFF("<->", Claim.class, Feature::iff),
  PRIME("prime", Quantity.class, (draft, x) -> shifted("(" + x.text() + ")'", x, 1)),
  AGO("ago", Quantity.class, (draft, x) -> shifted("ago(" + x.text() + ", 1s)", x, -1)),
  AGO_OF_FORMULA("ago", Claim.class, Feature::agoOfFormula),
  DURATION("duration", Claim.class, Feature::duration),
  MINIMUM("min", Quantity.class, OverTime::minimum),
  MEAN("mean", Quantity.class, OverTime::mean),
  INTEGRAL("integral", Quantity.class, OverTime::integral),
  COUNT("count", Claim.class, OverTime::count),
  RATE("rate", Quantity.class, OverTime::rate),
  SLOPE("rate", draft -> OverTime.slope(draft)),
  WHEN("when", Quantity.class, OverTime::when),
  BRANCH("if", Quantity.class, OverTime::branch),
  CONDITION("if", Claim.class, OverTime::condition),
  BRANCH_FORMULA("if", Claim.class, OverTime::branchFormula),
  OPEN_WINDOW("look ahead|window", Claim.class, OverTime::openWindow),
  MEASURE(
      "unit", Quantity.class, (draft, x) -> x.as("(2 m * sign(" + x.text() + "))", x.between())),
  TABLE("interp", Quantity.class, (draft, x) -> real("interp(%s, -4: -4, 4: 4)", x)),
  FUNCTION("let", Quantity.class, Feature::function),
  IMPORT("import", Claim.class, Feature::imported),
  EXTENSION("extension", Quantity.class, (draft, x) -> real("same(%s)", x)),
  OPERATOR("operator 'throughout'", Claim.class, Feature::operator),

  OBSERVED("environment", Claim.class, Models::observed),
  PARAMETER("environment", Quantity.class, Models::parameter),
  HIDDEN("environment", Quantity.class, Models::hidden),
  MACHINE("machine", Claim.class, Models::machine),
  TIMER("machine", Claim.class, Models::timer),
  VARIABLE("machine", Quantity.class, Models::variable),
  MODES("mode", Claim.class, Models::modes),

  NAN("NaN"),
  EXPIRES("expires"),
  LATE_START("start"),
  UNIT("unit"),
  CONTEXT("context"),
  DENSE_HOLD("dense"),
  DENSE_LINEAR("dense"),
  FINITE("finite"),
  ASSUMING("assuming"),
  NOISE("\\bP\\b"),
  SAMPLED("\\bP\\b"),
  OUTPUT("output"),
  RULE("rule"),
  FLAGS("violated"),
  RISK("risk"),
  PREDICTION("risk|time_to_violation");

  /** A pattern for what messages call it. */
  final String called;

  /** The kind of its operand; null if it has none. */
  @SuppressWarnings("ImmutableEnumChecker")
  final Class<? extends Piece> takes;

  @SuppressWarnings("ImmutableEnumChecker")
  private final BiFunction<Draft, Piece, Piece> writer;

  Feature(String called) {
    this.called = called;
    takes = null;
    writer = null;
  }

  Feature(Function<Draft, Piece> source) {
    this("input", source);
  }

  Feature(String called, Function<Draft, Piece> source) {
    this.called = called;
    takes = null;
    writer = (draft, unused) -> source.apply(draft);
  }

  <T extends Piece> Feature(String called, Class<T> takes, BiFunction<Draft, T, Piece> writer) {
    this.called = called;
    this.takes = takes;
    this.writer = (draft, operand) -> writer.apply(draft, takes.cast(operand));
  }

  /** Whether it is a piece of a formula. */
  boolean isWritten() {
    return writer != null;
  }

  /** Its piece around an operand, which is compared with zero if a formula is needed. */
  Piece around(Draft draft, Piece operand) {
    return writer.apply(draft, takes == Claim.class ? draft.claim(operand) : operand);
  }

  /** Its piece, on a new input if it takes an operand. */
  Piece alone(Draft draft) {
    return around(draft, takes == null ? null : draft.number("real"));
  }

  private static Claim ahead(Draft draft, String operator, int seconds, boolean every, Claim p) {
    return new Claim(
        "(" + operator + window(seconds) + " " + p.text() + ")",
        place -> draft.operator(operator, seconds, p.at(place.under(every)), null));
  }

  private static Claim behind(Draft draft, String operator, int seconds, Claim p) {
    return new Claim(
        "(" + operator + window(seconds) + " " + p.text() + ")",
        place -> draft.operator(operator, seconds, p.at(place.under(operator.equals("H"))), null));
  }

  private static String window(int seconds) {
    return seconds == Draft.EVER ? "" : "[0, " + seconds + "s]";
  }

  private static Claim until(Draft draft, Claim p) {
    Claim goal = draft.flag("bool", "%s");
    return new Claim(
        "(" + p.text() + " U " + goal.text() + ")",
        place ->
            draft.operator(
                "U",
                Draft.EVER,
                p.at(new Place(place.negated(), !place.negated())),
                goal.at(place)));
  }

  private static Claim iff(Draft draft, Claim p) {
    Claim q = draft.flag("bool", "%s");
    return new Claim(
        "(" + p.text() + " <-> " + q.text() + ")",
        place -> {
          Stl premise = p.at(new Place(!place.negated(), place.lenient()));
          return Draft.join(
              "&",
              Draft.join("->", premise, q.at(place)),
              Draft.join("->", q.at(place), p.at(place)));
        });
  }

  private static Quantity shifted(String text, Quantity x, int samples) {
    return new Quantity(text, shift(x.values(), samples), x.between());
  }

  private static double[] shift(double[] values, int samples) {
    return values(
        values.length,
        i -> i + samples < 0 || i + samples >= values.length ? Piece.ABSENT : values[i + samples]);
  }

  private static Claim agoOfFormula(Draft draft, Claim p) {
    double[] values = shift(draft.truth(p, Place.ALONE), -1);
    return draft.atom(new Quantity("(!!ago(" + p.text() + ", 1s))", values, Between.HELD));
  }

  /** Positive if the formula held at either of the two samples before. */
  private static Quantity duration(Draft draft, Claim p) {
    double[] held = draft.truth(p, Place.ALONE);
    return new Quantity(
        "min(2, 4 * duration[0, 2s](" + p.text() + ") - 2)",
        values(held.length, i -> Math.max(i < 1 ? -2 : held[i - 1], i < 2 ? -2 : held[i - 2])),
        Between.LINE);
  }

  private static Quantity real(String format, Quantity x) {
    return x.as(format.formatted(x.text()), Between.LINE);
  }

  private static Quantity function(Draft draft, Quantity x) {
    String name = draft.name();
    draft.declare("let " + name + "(value) = 2 * value - value");
    return x.as(name + "(" + x.text() + ")", x.between());
  }

  private static Claim imported(Draft draft, Claim p) {
    draft.declare("import \"definitions.verge\"");
    return new Claim("twice(" + p.text() + ")", p.meaning());
  }

  private static Claim operator(Draft draft, Claim p) {
    Claim same = new Claim(p.text(), place -> p.at(Place.ALONE));
    return new Claim("throughout[0, 1s](" + p.text() + ")", behind(draft, "H", 1, same).meaning());
  }

  static double[] values(int size, IntToDoubleFunction value) {
    return IntStream.range(0, size).mapToDouble(value).toArray();
  }
}
