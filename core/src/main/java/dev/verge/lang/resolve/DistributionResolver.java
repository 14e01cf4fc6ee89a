package dev.verge.lang.resolve;

import dev.verge.lang.logic.Distribution;
import dev.verge.lang.syntax.Expr;
import dev.verge.lang.syntax.SourcePosition;
import dev.verge.lang.syntax.SourceText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Resolves distributions, and checks their parameters. */
record DistributionResolver(ConstantEvaluator constants, ImportFolder folder, UseSite site) {
  static final List<String> NAMES =
      List.of(
          "normal",
          "uniform",
          "lognormal",
          "laplace",
          "exponential",
          "gamma",
          "beta",
          "weibull",
          "student_t",
          "mixture",
          "empirical",
          "drift");

  DistributionResolver(ConstantEvaluator constants, ImportFolder folder) {
    this(constants, folder, UseSite.CONSTANT);
  }

  /** The same where parameters may use the names of some place. */
  DistributionResolver at(UseSite other) {
    return new DistributionResolver(constants, folder, other);
  }

  /** A distribution with a density, as evidence needs. */
  Distribution withDensity(Expr expr) {
    Distribution distribution = any(expr);
    if (!hasDensity(distribution)) {
      throw expr.at()
          .error("evidence needs a density, so no empirical, no drift and no deviation of 0");
    }
    return distribution;
  }

  Distribution any(Expr expr) {
    if (!(expr instanceof Expr.Call call) || call.window() != null) {
      throw expr.at().error("expected a distribution, such as normal(0, 0.1)");
    }
    return switch (call.function().text()) {
      case "normal" -> normal(call);
      case "uniform" -> uniform(call);
      case "lognormal" ->
          new Distribution.LogNormal(real(call, 0, 2), positive(call, 1, 2, "deviation"));
      case "laplace" -> new Distribution.Laplace(real(call, 0, 2), positive(call, 1, 2, "scale"));
      case "exponential" -> new Distribution.Exponential(positive(call, 0, 1, "rate"));
      case "gamma" ->
          new Distribution.Gamma(positive(call, 0, 2, "shape"), positive(call, 1, 2, "scale"));
      case "beta" ->
          new Distribution.Beta(positive(call, 0, 2, "shape"), positive(call, 1, 2, "shape"));
      case "weibull" ->
          new Distribution.Weibull(positive(call, 0, 2, "shape"), positive(call, 1, 2, "scale"));
      case "student_t" ->
          call.arguments().size() == 1
              ? new Distribution.StudentT(positive(call, 0, 1, "degrees of freedom"), 0, 1)
              : new Distribution.StudentT(
                  positive(call, 0, 3, "degrees of freedom"),
                  real(call, 1, 3),
                  positive(call, 2, 3, "scale"));
      case "mixture" -> mixture(call);
      case "empirical" -> empirical(BuiltInFunctions.arguments(call, 1).getFirst());
      case "drift" -> {
        constants.useClock();
        yield new Distribution.Drift(
            positive(call, 0, 2, "deviation"), positive(call, 1, 2, "correlation time"));
      }
      default -> throw Scope.unknown("distribution", call.function(), NAMES);
    };
  }

  private static boolean hasDensity(Distribution distribution) {
    return distribution instanceof Distribution.Mixture mixture
        ? mixture.components().stream().allMatch(DistributionResolver::hasDensity)
        : !(distribution instanceof Distribution.Empirical
            || distribution instanceof Distribution.Drift);
  }

  /** One of a call's arguments, of which there must be {@code count}. */
  private double real(Expr.Call call, int index, int count) {
    Expr argument = BuiltInFunctions.arguments(call, count).get(index);
    return constants.real(argument, site, "a distribution's parameter");
  }

  private double positive(Expr.Call call, int index, int count, String role) {
    double value = real(call, index, count);
    if (value <= 0) {
      throw call.arguments()
          .get(index)
          .at()
          .error(
              "the %s of '%s' must be positive, but is %s (%s)"
                  .formatted(role, call.function().text(), value < 0 ? "negative" : "zero", value));
    }
    return value;
  }

  private Distribution normal(Expr.Call call) {
    double mean = real(call, 0, 2);
    return real(call, 1, 2) == 0
        ? new Distribution.Empirical(List.of(mean))
        : new Distribution.Normal(mean, positive(call, 1, 2, "deviation"));
  }

  private Distribution uniform(Expr.Call call) {
    double low = real(call, 0, 2);
    double high = real(call, 1, 2);
    if (low >= high) {
      throw call.at().error("the lower end of 'uniform' must be below the upper one");
    }
    return new Distribution.Uniform(low, high);
  }

  private Distribution mixture(Expr.Call call) {
    List<Double> weights = new ArrayList<>();
    List<Distribution> components = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      if (!(argument instanceof Expr.Pair pair)) {
        throw argument
            .at()
            .error("expected a weight and a distribution, as in '0.9: normal(0, 1)'");
      }
      double weight = constants.probability(pair.key(), site).doubleValue();
      Distribution component = any(pair.value());
      if (component instanceof Distribution.Drift) {
        throw pair.value().at().error("drift cannot be mixed; give it a 'noise' line of its own");
      } else if (weight > 0) {
        weights.add(weight);
        components.add(component);
      }
    }
    double[] shares =
        ConstantEvaluator.shares(
            weights.stream().mapToDouble(weight -> weight).toArray(), "the weights", call.at());
    return new Distribution.Mixture(
        Arrays.stream(shares).boxed().toList(), List.copyOf(components));
  }

  /** A file has a number a line, after an optional heading; {@code #} starts a comment. */
  private Distribution empirical(Expr argument) {
    SourceText file = folder.read(constants.text(argument), argument.at());
    List<Double> values = new ArrayList<>();
    boolean first = true;
    int offset = 0;
    for (String line : file.text().lines().toList()) {
      int comment = line.indexOf('#');
      String cell = (comment < 0 ? line : line.substring(0, comment)).replace('"', ' ').strip();
      if (!cell.isEmpty() && !(first && isHeading(cell))) {
        values.add(number(cell, new SourcePosition(file, offset)));
      }
      first &= cell.isEmpty();
      offset += line.codePointCount(0, line.length()) + 1;
    }
    if (values.isEmpty()) {
      throw argument.at().error(file.name() + " holds no numbers");
    }
    return new Distribution.Empirical(values.stream().sorted().toList());
  }

  private static boolean isHeading(String cell) {
    return Character.isLetter(cell.codePointAt(0)) && !cell.matches("(?i)nan|inf|infinity");
  }

  private static double number(String cell, SourcePosition at) {
    if (cell.matches("[+-]?+(\\d++\\.?+\\d*+|\\.\\d++)([eE][+-]?+\\d++)?+")) {
      double value = Double.parseDouble(cell);
      if (Double.isFinite(value)) {
        return value;
      }
    }
    throw at.error("expected one finite number on this line, with a point for any decimals");
  }
}
