package dev.verge.engine.window;

import java.util.Arrays;

/**
 * Where one {@link WindowEdge} lies for each of a batch of rows.
 *
 * <p>Under a clock with jitter an edge is nearly always the same number of rows away: one second at
 * 100 Hz is 100 or 101 rows. So the elements at the edges are a copy of a column, shifted by 100,
 * into which those shifted by 101 are blended where the times say so. That takes only vector loops.
 * Where the offsets spread too far for it, each row's edge is listed.
 */
final class EdgeBatch {
  /** Blending more offsets than this is slower than listing. */
  private static final int MOST_SPREAD = 24;

  private static final int PROBED = 8;

  /** The edges of the first row and of the last. */
  int first;

  int last;

  private final ScratchArrays scratch;
  private WindowEdge edge = WindowEdge.rowsOn(0);
  private long[] times = {};
  private int row;
  private int rows;

  /** Once measured, each edge is from so many rows after its own row to so many. */
  private int nearest;

  private int furthest;
  private boolean measured;
  private int[] edges = {};
  private boolean listed;

  EdgeBatch(ScratchArrays scratch) {
    this.scratch = scratch;
  }

  /** Moves on to so many rows, whose edges are from {@code least} to {@code most}. */
  EdgeBatch of(WindowEdge edge, SampleTimes tape, int row, int rows, int least, int most) {
    this.edge = edge;
    this.row = row;
    this.rows = rows;
    times = tape.times;
    first = edge.of(times, row, least, most);
    last = edge.of(times, row + rows - 1, first, most);
    nearest = Math.min(first - row, last - (row + rows - 1));
    furthest = Math.max(first - row, last - (row + rows - 1));
    measured = !edge.timed() || (nearest == furthest && Math.min(row, first) > tape.steadyFrom);
    listed = false;
    return this;
  }

  /** Whether the offsets are few enough to blend. Only then are the two that follow known. */
  boolean isBanded() {
    if (!measured) {
      measured = true;
      while (furthest - nearest <= MOST_SPREAD
          && any(row, Math.min(row + rows, last - furthest), furthest, -1)) {
        furthest++;
      }
      while (furthest - nearest <= MOST_SPREAD
          && any(first - nearest + 1, row + rows, nearest - 1, 0)) {
        nearest--;
      }
    }
    return furthest - nearest <= MOST_SPREAD;
  }

  int nearest() {
    return nearest;
  }

  int furthest() {
    return furthest;
  }

  /** Whether, for some row in a range, the one at an offset is beyond the edge; flipped, within. */
  private boolean any(int from, int to, int offset, long flip) {
    // Under jitter, if there is one then there are many.
    int soon = Math.min(to, from + PROBED);
    return anyAmong(from, soon, offset, flip) || anyAmong(soon, to, offset, flip);
  }

  private boolean anyAmong(int from, int to, int offset, long flip) {
    long[] all = times;
    long distance = edge.distance();
    long signs = 0;
    for (int at = from; at < to; at++) {
      signs |= (distance - (all[at + offset] - all[at])) ^ flip;
    }
    return signs < 0;
  }

  /**
   * Adds the rows that are inside some windows only: those beyond the edge, if it is their start.
   */
  void addFringe(ColumnNode operand, boolean isStart) {
    for (int offset = nearest; offset < furthest; offset++) {
      // No window reaches before the first one's start, or past the last one's end.
      int from = isStart ? Math.max(0, first - offset - row) : 0;
      int to = isStart ? rows : Math.min(rows, last - offset - row);
      scratch.doubling.addFringe(
          times,
          row,
          row + offset,
          edge.distance(),
          isStart ? -1 : 0,
          operand.keys,
          row + offset - operand.base,
          from,
          to);
    }
  }

  /** Each row's edge. */
  int[] edges() {
    if (!listed) {
      listed = true;
      edges = edges.length < rows ? new int[rows + rows / 4] : edges;
      edge.fill(times, row, rows, first, last, edges);
    }
    return edges;
  }

  /** Writes the element at each edge, from an array whose first is for the row {@code base}. */
  void pick(long[] source, int base, long[] target) {
    if (first == last) {
      Arrays.fill(target, 0, rows, source[first - base]);
    } else if (isBanded()) {
      int early = first - nearest - row;
      Arrays.fill(target, 0, early, source[first - base]);
      System.arraycopy(source, first - base, target, early, rows - early);
      for (int offset = nearest; offset < furthest; offset++) {
        blend(source, base, offset, target);
      }
    } else {
      int[] all = edges();
      for (int i = 0; i < rows; i++) {
        target[i] = source[all[i] - base];
      }
    }
  }

  /** Moves on by one element for the rows whose edge is further than an offset. */
  private void blend(long[] source, int base, int offset, long[] target) {
    int from = Math.max(0, first - offset - row);
    int to = Math.min(rows, last - offset - row);
    if (from >= to) {
      return;
    }
    long[] own = scratch.aligned(0, times, row, from, to);
    long[] later = scratch.aligned(1, times, row + offset, from, to);
    long[] next = scratch.aligned(2, source, row + offset + 1 - base, from, to);
    long distance = edge.distance();
    for (int i = from; i < to; i++) {
      long beyond = (distance - (later[i] - own[i])) >> 63;
      target[i] = next[i] ^ ((next[i] ^ target[i]) & beyond);
    }
  }
}
