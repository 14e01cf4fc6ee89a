package dev.verge.runner.mining;

import dev.verge.Result;
import dev.verge.Verdict;
import dev.verge.VergeException;
import dev.verge.runner.report.CheckResults;
import dev.verge.runner.report.RunOutcome;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How each requirement in each run has answered to the values tried. That gives the direction in
 * which a constant loosens them, or shows that there is none.
 */
final class VerdictTrends {
  /** Margins that differ by less than this share of their size may differ by rounding alone. */
  private static final double ROUNDING = 1e-9;

  private record Subject(String run, String requirement) {}

  private record Point(long steps, boolean violated, double margin) {}

  /** Between two values, a verdict or a margin got better or worse. */
  private record Change(Subject subject, Point from, Point to) {}

  private final ConstantRange range;
  private final Map<Subject, SortedMap<Long, Point>> points = new LinkedHashMap<>();

  /** An example of each kind of change, under 1 if it is for the better and -1 if for the worse. */
  private final Map<Integer, Change> verdicts = new HashMap<>();

  private final Map<Integer, Change> margins = new HashMap<>();

  VerdictTrends(ConstantRange range) {
    this.range = range;
  }

  void add(long steps, CheckResults results) {
    for (RunOutcome run : results.runs()) {
      run.report()
          .requirements()
          .forEach(
              (name, result) ->
                  points
                      .computeIfAbsent(new Subject(run.title(), name), unused -> new TreeMap<>())
                      .put(
                          steps,
                          new Point(steps, result.verdict() == Verdict.VIOLATED, margin(result))));
    }
  }

  /** An estimate varies with the runs drawn, and a margin beside hops is in no one unit. */
  private static double margin(Result result) {
    return result.estimate() == null && result.marginHops() == null ? result.margin() : Double.NaN;
  }

  /**
   * 1 if higher values are looser, -1 if lower ones are, and 0 if nothing has changed. Margins
   * decide only if no verdict has.
   *
   * @throws VergeException if a verdict has changed each way
   */
  int direction() {
    verdicts.clear();
    margins.clear();
    points.forEach(this::compare);
    if (verdicts.size() > 1) {
      throw notMonotone(
          verdicts, "is violated at %s but not at %s", "is not violated at %s but is at %s");
    }
    return (verdicts.isEmpty() ? margins : verdicts).keySet().stream().mapToInt(it -> it).sum();
  }

  /**
   * Whether {@link #direction} found that one margin rises and one falls, or that one does both.
   */
  boolean marginsDisagree() {
    return margins.size() > 1;
  }

  /** The refusal where {@link #direction} is 0; {@code mixed} if the text may go both ways. */
  VergeException noDirection(boolean mixed) {
    if (marginsDisagree() || mixed) {
      return notMonotone(margins, "gains margin from %s to %s", "loses margin from %s to %s");
    }
    return new VergeException(
        "no verdict or margin changes with '%s' in this range. Does a requirement use it, and do the logs test that one?"
            .formatted(range.name()));
  }

  private void compare(Subject subject, SortedMap<Long, Point> series) {
    @Nullable Point last = null;
    for (Point point : series.values()) {
      if (last != null) {
        Change change = new Change(subject, last, point);
        if (last.violated != point.violated) {
          verdicts.putIfAbsent(last.violated ? 1 : -1, change);
        }
        double gain = point.margin - last.margin;
        if (Math.abs(gain) > ROUNDING * Math.min(Math.abs(point.margin), Math.abs(last.margin))) {
          margins.putIfAbsent(gain > 0 ? 1 : -1, change);
        }
      }
      last = point;
    }
  }

  private VergeException notMonotone(Map<Integer, Change> changes, String better, String worse) {
    StringBuilder text =
        new StringBuilder(
            "the verdict is not monotone in '" + range.name() + "', so no value is the tightest.");
    changes.forEach(
        (sign, it) ->
            text.append("\n  %s in %s ".formatted(it.subject.requirement, it.subject.run))
                .append(
                    (sign > 0 ? better : worse)
                        .formatted(range.text(it.from.steps), range.text(it.to.steps))));
    return new VergeException(
        text
            + "\nNarrow the range, choose requirements with --only, or give each use its own const.");
  }
}
