package dev.verge.engine.window;

import dev.verge.lang.logic.Window;
import java.util.Arrays;

/**
 * The {@link DecisionTimes decision time} of "another sample may fall within this distance", or of
 * its negation. It is what keeps {@code F[0,2] p} undecided until the window has closed.
 */
final class WindowClosing extends ColumnNode {
  private final long distance;
  private final long flip;
  private final long undecided;

  /** The sample that closes a row's window. */
  private final WindowEdge closer;

  /** It is {@code undecided} where the log ends within the distance. */
  WindowClosing(long distance, boolean negated, long undecided) {
    this.undecided = undecided;
    this.distance = distance;
    flip = negated ? -1 : 0;
    closer = distance == 0 ? WindowEdge.rowsOn(0) : WindowEdge.laterThan(distance - 1);
  }

  @Override
  void advance(SampleTimes tape) {
    if (distance != Window.INFINITE && count < tape.size) {
      int closed =
          WindowEdge.firstBeyond(
              tape.times, count, tape.size, tape.times[tape.size - 1], -distance);
      while (count < closed) {
        close(tape, ScratchArrays.batch(closed - count));
      }
    }
    if (tape.ended) {
      while (count < tape.size && tape.outlasts(tape.times[count], distance)) {
        add(closedAt(tape, tape.times[count] + distance));
      }
      reserve(tape.size);
      Arrays.fill(keys, count - base, tape.size - base, undecided);
      count = tape.size;
    }
  }

  private void close(SampleTimes tape, int rows) {
    long[] times;
    if (tape.ownClock) {
      times = tape.scratch().first(tape.times, count, rows);
      for (int i = 0; i < rows; i++) {
        times[i] += distance;
      }
    } else {
      times = tape.scratch().first(rows);
      tape.scratch()
          .ends
          .of(closer, tape, count, rows, count, tape.size)
          .pick(tape.times, 0, times);
    }
    for (int i = 0; i < rows; i++) {
      times[i] = closedAt(tape, times[i]);
    }
    add(times, 0, rows);
  }

  private long closedAt(SampleTimes tape, long time) {
    return ~DecisionTimes.trueAfter(time - tape.origin) ^ flip;
  }
}
