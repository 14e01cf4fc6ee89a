package dev.verge.lang.resolve;

import dev.verge.VergeException;
import dev.verge.lang.syntax.Expr;
import dev.verge.lang.text.NameSuggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Words the error for a function that does not exist, with what to write in its place. */
final class UnknownFunctions {
  /** A line for each group of functions that other languages have: their names, and the advice. */
  private static final String ELSEWHERE =
      """
      log: use 'ln' or 'log10'
      log2: write ln(x) / ln(2)
      pow power square cbrt: a power is written with '^'
      never: write 'G !(...)'
      Always: write 'always' or 'G'
      Eventually: write 'eventually' or 'F'
      avg average movmean rolling moving_average: an average over time is mean[0, 2s](x)
      sum cumsum integrate trapz: use integral[0, 2s](x) over time, or count[0, 2s](p) for samples
      diff der deriv derivative ddt gradient slope: a slope is rate(x), or rate(x, 1s) over a second
      delta change: write x - ago(x, 1s)
      lag delay shift previous pre: an earlier value is ago(x, 1s)
      last latch hold sample: when(p, x) is x at the latest sample at which p held
      rms: write sqrt(mean[0, 2s](x^2))
      std stdev stddev variance: the variance is mean[0, 2s](x^2) - mean[0, 2s](x)^2
      median percentile quantile: bound the time beyond a limit, as in duration[0, 10s](x > 3) <= 5s
      arcsin arccos arctan arctan2: they are called asin, acos, atan and atan2
      sinh cosh tanh asinh acosh atanh: write it with 'exp' and 'ln'
      cot sec csc: write it with 'sin', 'cos' and 'tan'
      norm magnitude length dist distance: a length is hypot(x, y), or hypot(x, y, z)
      deg degrees rad2deg radians deg2rad: angles are in radians; write 5 deg, or x * 180 / pi()
      mod fmod rem: a remainder is written with '%'
      sgn signum: it is called 'sign'
      clip saturate sat limit: write clamp(x, low, high)
      int trunc fix: use 'round', 'floor' or 'ceil'
      if iif ite ifelse where select: write 'if p then a else b'
      greatest least: write greatest(u in -8 .. 2: condition) for a search, or use 'max' and 'min'
      isnan is_nan: NaN makes a comparison unknown; in a rule, unknown(requirement) tells when
      """;

  private UnknownFunctions() {}

  static VergeException error(Scope scope, Expr.Name function) {
    String name = function.text();
    Set<String> builtIn = new TreeSet<>(BuiltInFunctions.NAMES);
    builtIn.addAll(BuiltInFunctions.REPLACEABLE);
    List<String> known = new ArrayList<>(scope.functions.keySet());
    known.addAll(builtIn);
    known.addAll(scope.customs.keySet());
    String advice =
        ELSEWHERE
            .lines()
            .map(line -> line.split(": ", 2))
            .filter(parts -> List.of(parts[0].split(" ", -1)).contains(name))
            .map(parts -> "; " + parts[1])
            .findFirst()
            .or(
                () ->
                    Imports.libraryWith(name).map(library -> "; it needs 'import " + library + "'"))
            .orElseGet(() -> NameSuggestions.suggestion(name, known));
    return function
        .at()
        .error(
            "there is no function called '"
                + name
                + "'"
                + (advice.isEmpty()
                    ? "; the built-in ones are " + String.join(", ", builtIn)
                    : advice));
  }
}
