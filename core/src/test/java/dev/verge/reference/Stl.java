package dev.verge.reference;

import java.util.List;
import java.util.Random;
import java.util.function.Predicate;

/** A random formula over the signals x, y and z, with times in milliseconds. */
public record Stl(
    String operator, int from, int to, String signal, int constant, Stl left, Stl right) {
  public static final int INFINITE = Integer.MAX_VALUE;
  public static final List<String> SIGNALS = List.of("x", "y", "z");

  private static final List<String> COMPARISONS =
      List.of("<", "<=", ">", ">=", "<", ">", "==", "!=");
  private static final List<String> UNARY =
      List.of("!", "G", "F", "H", "O", "G", "F", "X", "WX", "Y");
  private static final List<String> BINARY =
      List.of("&", "|", "->", "<->", "U", "R", "S", "U", "W");
  private static final String WINDOWED = "GFHOURS";

  public static Stl random(Random random, int depth) {
    if (depth == 0 || random.nextInt(8) == 0) {
      return new Stl(
          pick(random, COMPARISONS),
          0,
          0,
          pick(random, SIGNALS),
          random.nextInt(7) - 3,
          null,
          null);
    }
    Stl left = random(random, depth - 1);
    return random.nextBoolean()
        ? apply(random, pick(random, UNARY), left, null)
        : apply(random, pick(random, BINARY), left, random(random, depth - 1));
  }

  /** An operator with a random window, if it takes one. */
  public static Stl apply(Random random, String operator, Stl left, Stl right) {
    boolean windowed = operator.length() == 1 && WINDOWED.contains(operator);
    int from = windowed && random.nextInt(3) == 0 ? 50 * random.nextInt(8) : 0;
    int to = windowed && random.nextInt(5) > 0 ? from + 50 * random.nextInt(16) : INFINITE;
    return new Stl(operator, from, to, null, 0, left, right);
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  public boolean any(Predicate<Stl> test) {
    return test.test(this)
        || (left != null && left.any(test))
        || (right != null && right.any(test));
  }

  public boolean isFuture() {
    return List.of("G", "F", "U", "R", "W", "X", "WX").contains(operator);
  }

  public boolean hasWindow() {
    return from > 0 || to != INFINITE;
  }

  @Override
  public String toString() {
    if (signal != null) {
      return "(" + signal + " " + operator + " " + constant + ")";
    }
    String name =
        operator
            + (hasWindow() ? "[" + from + "ms, " + (to == INFINITE ? "inf" : to + "ms") + "]" : "");
    return right == null
        ? "(" + name + " " + left + ")"
        : "(" + left + " " + name + " " + right + ")";
  }
}
