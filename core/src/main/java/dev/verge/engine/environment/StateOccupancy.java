package dev.verge.engine.environment;

import dev.verge.Report.StateCoverage;
import dev.verge.engine.term.CellColumns;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The occupation time of each state of an environment in a recorded run. A sample's state lasts
 * until the next sample. Where several states are possible, they share that time by their beliefs:
 * 10 s at a belief of 0.2 in ice are an estimated 2 s on ice.
 */
public final class StateOccupancy {
  private final ForwardFilter filter;
  private final long[] known;
  private final double[] estimated;

  /** The time of the last row, and the states that were possible at it, with their beliefs. */
  private long since;

  private long possible;
  private final double[] beliefs;

  public StateOccupancy(ForwardFilter filter) {
    this.filter = filter;
    known = new long[filter.environment.states().size()];
    estimated = new double[known.length];
    beliefs = new double[known.length];
  }

  /** Takes the next rows, on which the filter has run. */
  public void add(CellColumns rows) {
    int sets = filter.cell + 1;
    for (int row = 0; row < rows.size(); ) {
      advance(rows.time(row));
      possible = rows.wholes(sets)[row];
      if (Long.bitCount(possible) > 1) {
        for (int state = 0; state < beliefs.length; state++) {
          beliefs[state] = rows.reals(filter.cell + ForwardFilter.beliefCell(state))[row];
        }
        row++;
      } else {
        row = rows.nextChange(sets, row, rows.size());
      }
    }
  }

  private void advance(long time) {
    if (Long.bitCount(possible) == 1) {
      known[Long.numberOfTrailingZeros(possible)] += time - since;
    } else if (possible != 0) {
      for (int state = 0; state < beliefs.length; state++) {
        estimated[state] += beliefs[state] * (double) (time - since);
      }
    }
    since = time;
  }

  /** The times of a run that ends then, in the order of the states. */
  public List<StateCoverage> finish(long end) {
    advance(Math.max(since, end));
    return IntStream.range(0, known.length)
        .mapToObj(
            state ->
                new StateCoverage(
                    filter.environment.name(),
                    filter.environment.states().get(state).name(),
                    known[state],
                    Math.round(estimated[state])))
        .toList();
  }
}
