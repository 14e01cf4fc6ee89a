package dev.verge.engine.environment.learning;

import dev.verge.lang.text.Spelling;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a fitted environment as specification text. */
final class EnvironmentFit {
  /** A state, with its {@code when}, if any, and the lines of its block as text. */
  record State(String name, String condition, List<String> block) {
    State(String name, String condition) {
      this(name, condition, List.of());
    }

    State with(ParameterTask task, ParameterReadings.Estimate estimate) {
      String source =
          estimate.readings() == 0
              ? "no readings in this state: the extreme of all states"
              : "the %s quantile of %s readings"
                  .formatted(number(task.quantile()), estimate.readings());
      List<String> lines = new ArrayList<>(block);
      lines.add(Spelling.name(task.name()) + " = " + number(estimate.value()) + "  # " + source);
      return new State(name, condition, lines);
    }

    private String text() {
      String head = condition.isEmpty() ? "" : " " + condition;
      if (block.isEmpty()) {
        return head;
      }
      return condition.isEmpty() && block.size() == 1
          ? " { " + block.getFirst() + " }"
          : head + " {\n    " + String.join("\n    ", block) + "\n  }";
    }
  }

  /** Rounding down keeps each state's transitions within probability 1, and none becomes zero. */
  private static final MathContext DIGITS = new MathContext(5, RoundingMode.DOWN);

  /**
   * A drive may hold only one report of something this slow, which would count as a dropout. So
   * from this step on, in nanoseconds, a report is declared good for two steps.
   */
  private static final long SLOW_STEP = 60_000_000_000L;

  private EnvironmentFit() {}

  /** The environment, after a declaration of its input as text or as a real. */
  static String text(
      LearningTask lesson,
      boolean textual,
      long steps,
      List<State> states,
      double[] initial,
      double[][] transitions) {
    List<String> names =
        lesson.names(states.stream().map(State::name).toList()).stream()
            .map(Spelling::name)
            .toList();
    List<String> lines = new ArrayList<>();
    lines.add("# Learned from " + steps + " steps.");
    String type = textual ? ": text" : ": real";
    String expires = lesson.period() < SLOW_STEP ? "" : " expires " + duration(2 * lesson.period());
    lines.add("input " + Spelling.name(lesson.column()) + type + expires);
    lines.add("");
    String every = lesson.period() == 0 ? "" : " every " + duration(lesson.period());
    lines.add("environment " + Spelling.name(lesson.name()) + every + " {");
    for (int state = 0; state < names.size(); state++) {
      lines.add("  " + names.get(state) + states.get(state).text());
    }
    lines.add("  initial " + initial(names, initial));
    for (int from = 0; from < names.size(); from++) {
      for (int to = 0; to < names.size(); to++) {
        if (from != to && transitions[from][to] > 0) {
          String probability = plain(round(transitions[from][to]));
          lines.add("  " + names.get(from) + " -> " + names.get(to) + " " + probability);
        }
      }
    }
    lines.add("}\n");
    return String.join("\n", lines);
  }

  /** The likeliest state gets what rounding leaves, so that the total is exactly 1. */
  private static String initial(List<String> names, double[] probabilities) {
    List<BigDecimal> shares =
        new ArrayList<>(Arrays.stream(probabilities).mapToObj(EnvironmentFit::round).toList());
    BigDecimal left = shares.stream().reduce(BigDecimal.ONE, BigDecimal::subtract);
    int likeliest = shares.indexOf(Collections.max(shares));
    shares.set(likeliest, shares.get(likeliest).add(left));
    return IntStream.range(0, names.size())
        .filter(state -> shares.get(state).signum() > 0)
        .mapToObj(state -> names.get(state) + " " + plain(shares.get(state)))
        .collect(Collectors.joining(", "));
  }

  private static BigDecimal round(double value) {
    return BigDecimal.valueOf(value).round(DIGITS);
  }

  /** A number that reads back as the same double. */
  static String number(double value) {
    return plain(BigDecimal.valueOf(value));
  }

  private static String duration(long nanos) {
    long second = 1_000_000_000;
    if (nanos % (60 * second) != 0) {
      return plain(BigDecimal.valueOf(nanos, 9)) + "s";
    }
    long minutes = nanos / (60 * second);
    return minutes % 60 == 0 ? minutes / 60 + "h" : minutes + "min";
  }

  /** A normal distribution, to a ten-thousandth of its deviation. */
  static String normal(double mean, double deviation) {
    BigDecimal spread = BigDecimal.valueOf(deviation).round(new MathContext(4));
    int scale = spread.scale() - spread.precision() + 4;
    BigDecimal centre = BigDecimal.valueOf(mean).setScale(scale, RoundingMode.HALF_EVEN);
    return "normal(" + plain(centre) + ", " + plain(spread) + ")";
  }

  private static String plain(BigDecimal value) {
    BigDecimal bare = value.stripTrailingZeros();
    return Math.abs(bare.scale()) > 20 ? bare.toString() : bare.toPlainString();
  }
}
