package dev.verge.runner.mining;

import dev.verge.VergeException;
import dev.verge.runner.report.Status;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * Finds the tightest value of a constant at which no log is violated, as {@code verge mine} does.
 *
 * @param requireTested whether a value is no answer if it leaves a requirement untested by every
 *     log
 */
public record ConstantMiner(HeldLogs logs, boolean requireTested) {
  private static final int MOST_POINTS = 1000;

  /**
   * One point of a trade-off curve: so many steps of the first constant, and the second's search.
   */
  public record CurvePoint(long steps, MinedValue mined) {}

  /**
   * Searches one range.
   *
   * @throws VergeException if the verdict is seen not to be monotone in the constant, or nothing
   *     depends on it
   */
  public MinedValue mine(ConstantRange range) throws InterruptedException {
    ConstantSearch search = new ConstantSearch(logs, usable(range), Map.of());
    return search.finish(search.requireDirection(), requireTested);
  }

  /** The tightest value of the second constant, for so many evenly spaced values of the first. */
  public List<CurvePoint> curve(ConstantRange first, ConstantRange second, int points)
      throws InterruptedException {
    if (first.name().equals(second.name())) {
      throw new VergeException("--find names '" + first.name() + "' twice");
    } else if (points < 2 || points > MOST_POINTS) {
      throw new VergeException("--points is from 2 to " + MOST_POINTS);
    }
    long least = usable(first).first();
    long[] values =
        LongStream.of(first.evenlySpaced(points))
            .map(it -> Math.max(it, least))
            .distinct()
            .toArray();
    ConstantRange sought = usable(second);
    List<ConstantSearch> searches = new ArrayList<>();
    Set<Integer> directions = new HashSet<>();
    for (long steps : values) {
      searches.add(new ConstantSearch(logs, sought, Map.of(first.name(), first.text(steps))));
      directions.add(searches.getLast().direction());
    }
    // At some values of the first constant the second may not matter.
    directions.remove(0);
    if (directions.size() > 1) {
      throw notMonotone(second, "its direction depends on '" + first.name() + "'");
    }
    int direction =
        directions.isEmpty()
            ? searches.get(values.length / 2).requireDirection()
            : directions.iterator().next();
    List<CurvePoint> curve = new ArrayList<>();
    for (int i = 0; i < values.length; i++) {
      curve.add(new CurvePoint(values[i], searches.get(i).finish(direction, requireTested)));
    }
    requireMonotone(first, second, curve);
    return curve;
  }

  /** The range, less a start at zero where that is no legal value, as for a machine's timer. */
  private ConstantRange usable(ConstantRange range) {
    boolean fromOneStep =
        range.first() == 0
            && range.last() > 1
            && !logs.accepts(range.name(), range.text(0))
            && logs.accepts(range.name(), range.text(1));
    return fromOneStep
        ? new ConstantRange(
            range.name(), range.step(), 1, range.last(), range.unit(), range.written())
        : range;
  }

  private static void requireMonotone(
      ConstantRange first, ConstantRange second, List<CurvePoint> curve) {
    long[] bounds =
        curve.stream()
            .map(CurvePoint::mined)
            .filter(it -> it.status() != Status.INCONCLUSIVE)
            .mapToLong(it -> it.steps() + (it.found().isPresent() ? 0 : it.higherPasses() ? 1 : -1))
            .toArray();
    Set<Integer> slopes = new HashSet<>();
    for (int i = 1; i < bounds.length; i++) {
      slopes.add(Long.signum(bounds[i] - bounds[i - 1]));
    }
    if (slopes.containsAll(Set.of(1, -1))) {
      throw notMonotone(first, "the tightest '" + second.name() + "' both rises and falls with it");
    }
  }

  private static VergeException notMonotone(ConstantRange range, String why) {
    return new VergeException("the verdict is not monotone in '" + range.name() + "': " + why);
  }
}
