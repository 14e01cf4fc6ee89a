package dev.verge.probability.learning;

import dev.verge.Log;
import dev.verge.VergeException;
import dev.verge.logic.Distribution;
import dev.verge.logic.Printer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Finds the {@code noise} lines that turn readings into true values. */
public final class NoiseLearner {
  static final int FEWEST_PAIRS = 20;
  static final int MAX_PAIRS = 20_000_000;

  /** Families are fitted to at most so many errors, at even steps through their order of size. */
  private static final int FITTED = 20_000;

  private static final int RIVALS = 4;

  /** Kolmogorov's statistic at 0.1%, and a difference too small to mind however sure it is. */
  private static final double MISFIT = 1.95;

  private static final double TOLERABLE = 0.02;

  private final String name;
  private final String reading;
  private final String truth;
  private final Map<Object, Pairs> runs = new LinkedHashMap<>();
  private final StringBuilder text = new StringBuilder();
  private int count;

  /** It reads two columns of doubles, and writes lines for the input with that name. */
  public NoiseLearner(String name, String reading, String truth) {
    if (reading.equals(truth)) {
      throw new VergeException("the reading and the true value must be different columns");
    }
    if (name.isEmpty() || name.chars().anyMatch(it -> it == '`' || Character.isISOControl(it))) {
      throw new VergeException(
          "an input's name cannot be empty, or hold a backtick or a line break");
    }
    this.name = name;
    this.reading = reading;
    this.truth = truth;
  }

  /** Adds the next rows of a run. Only those with a new, finite value in both columns count. */
  public void add(Object run, Log log) {
    if (!(log.columns().get(reading) instanceof Log.Reals read
        && log.columns().get(truth) instanceof Log.Reals known)) {
      throw new VergeException("the log needs numbers in '" + reading + "' and '" + truth + "'");
    }
    for (int row = 0; row < log.size(); row++) {
      if (read.has(row)
          && known.has(row)
          && Double.isFinite(known.values()[row] - read.values()[row])) {
        if (++count > MAX_PAIRS) {
          throw new VergeException("noise is fitted to at most " + MAX_PAIRS + " pairs; use fewer");
        }
        runs.computeIfAbsent(run, unused -> new Pairs())
            .add(log.times()[row], read.values()[row], known.values()[row]);
      }
    }
  }

  /** Specification text, with the reasons in comments. */
  public String finish() {
    if (count < FEWEST_PAIRS) {
      throw new VergeException(
          "fitting noise takes at least %d rows with a number in both '%s' and '%s', but there are %d"
              .formatted(FEWEST_PAIRS, reading, truth, count));
    }
    comment(count + " pairs in " + runs.size() + (runs.size() == 1 ? " run." : " runs."));
    double[] sums = sorted(false);
    if (isConstant(sums, readings().map(Math::abs).max().orElseThrow())) {
      comment("The error never varies.");
      line(false, new Distribution.Normal(sums[sums.length / 2], 0), "");
      return text.toString();
    }
    Structure structure = count < 2 * runs.size() ? null : structure();
    if (structure != null && (structure.drift > 0 || structure.bias > 0)) {
      correlated(structure);
    } else {
      independent(sums);
    }
    return text.toString();
  }

  /** Whether errors differ by no more than the rounding of numbers of that size. */
  private static boolean isConstant(double[] sorted, double size) {
    double last = sorted[sorted.length - 1];
    return last - sorted[0] <= 8 * Math.ulp(Math.max(size, Math.abs(last)));
  }

  private Structure structure() {
    double interval =
        runs.values().stream().mapToDouble(Pairs::seconds).sum() / (count - runs.size());
    return new Structure(
        runs.values().stream().map(it -> it.errors(false).toArray()).toList(), interval);
  }

  private void correlated(Structure structure) {
    if (structure.drift > 0) {
      comment(
          "Successive errors are correlated ("
              + Fit.number(structure.correlation)
              + "), so they drift.");
      line(false, new Distribution.Drift(Math.sqrt(structure.drift), structure.tau), "");
    }
    if (structure.bias > 0) {
      comment("The runs differ in their mean error.");
      line(false, new Distribution.Normal(0, Math.sqrt(structure.bias)), " per run");
    }
    comment("What is left is taken as normal; its tails were not tested.");
    line(false, new Distribution.Normal(structure.mean, Math.sqrt(structure.fresh)), "");
  }

  private void independent(double[] sums) {
    List<Fit> fits = new ArrayList<>(Fit.all(sums, false, 0));
    double[] factors = sorted(true);
    if (DoubleStream.of(factors).allMatch(Double::isFinite)) {
      if (isConstant(factors, 1)) {
        comment("The ratio never varies.");
        line(true, new Distribution.Normal(factors[0], 0), "");
        return;
      }
      double stretch = readings().map(it -> Math.log(Math.abs(it))).average().orElseThrow();
      fits.addAll(Fit.all(factors, true, stretch * factors.length));
    }
    fits.sort(Comparator.comparingDouble(Fit::criterion));
    Fit best = fits.getFirst();
    comment("No correlation in time was found. The best fits, by how far their BIC is behind:");
    Set<String> shown = new HashSet<>();
    for (Fit fit : fits) {
      if (shown.size() < RIVALS && shown.add(fit.family())) {
        comment(
            String.format(
                Locale.ROOT, "  %-14s %.1f", fit.family(), fit.criterion() - best.criterion()));
      }
    }
    if (best.distance(best.multiplies() ? factors : sums)
        > Math.max(TOLERABLE, MISFIT / Math.sqrt(sums.length))) {
      comment(
          "Even the best fits poorly: consider empirical(\"file\") with the errors themselves.");
    }
    comment("The data says little of errors rarer than 1 in " + count + ".");
    line(best.multiplies(), best.distribution(), "");
  }

  private DoubleStream readings() {
    return runs.values().stream().flatMapToDouble(Pairs::readings);
  }

  private double[] sorted(boolean multiplies) {
    double[] all = runs.values().stream().flatMapToDouble(it -> it.errors(multiplies)).toArray();
    Arrays.sort(all);
    int size = Math.min(FITTED, all.length);
    return IntStream.range(0, size)
        .mapToDouble(index -> all[(int) (index * (all.length - 1L) / (size - 1))])
        .toArray();
  }

  private void comment(String words) {
    text.append("# ").append(words).append('\n');
  }

  private void line(boolean multiplies, Distribution distribution, String suffix) {
    text.append("noise ").append(Printer.name(name)).append(multiplies ? " * " : " + ");
    text.append(Fit.text(distribution)).append(suffix).append('\n');
  }
}
