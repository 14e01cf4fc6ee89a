package dev.verge.logic;

/**
 * An arithmetic function. Its operands have the type of its result, except that an exact {@code
 * POWER} has a constant {@code int} exponent that is not negative. {@code DIVIDE} is never on ints.
 */
public enum Operator {
  ADD("+", 2, true),
  SUBTRACT("-", 2, true),
  MULTIPLY("*", 2, true),
  DIVIDE("/", 2, true),
  /** Takes the sign of its divisor. */
  REMAINDER("%", 2, true),
  POWER("^", 2, true),
  NEGATE("-", 1, true),
  ABS("abs", 1, true),
  FLOOR("floor", 1, true),
  CEIL("ceil", 1, true),
  MIN("min", 2, true),
  MAX("max", 2, true),
  SQRT("sqrt", 1, false),
  EXP("exp", 1, false),
  LN("ln", 1, false),
  LOG10("log10", 1, false),
  SIN("sin", 1, false),
  COS("cos", 1, false),
  TAN("tan", 1, false),
  ATAN2("atan2", 2, false);

  private final String symbol;
  private final int arity;
  private final boolean exact;

  Operator(String symbol, int arity, boolean exact) {
    this.symbol = symbol;
    this.arity = arity;
    this.exact = exact;
  }

  public String symbol() {
    return symbol;
  }

  public int arity() {
    return arity;
  }

  /** Whether it exists for {@code int} and {@code rational} too, and not only for reals. */
  public boolean isExact() {
    return exact;
  }
}
