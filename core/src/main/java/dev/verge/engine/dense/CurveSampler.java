package dev.verge.engine.dense;

import dev.verge.engine.state.LongQueue;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.window.Chunk;
import dev.verge.lang.logic.Formula;
import java.util.List;

/** A formula's robustness at each sample, to be taken as it becomes final. */
public final class CurveSampler implements Stateful {
  private final LiteralSegments stretches;
  private final ChunkRowReader columns;
  private final CurveBounds bounds;
  private final boolean firstOnly;
  private final CurveSegment scratch = new CurveSegment();

  /** The place on the curve of each sample that has not been taken. */
  private final LongQueue waiting = new LongQueue();

  public CurveSampler(Formula formula, LiteralSegments stretches) {
    this(formula, stretches, false);
  }

  /** With {@code firstOnly}, it has one value, for which the outermost window keeps no history. */
  public CurveSampler(Formula formula, LiteralSegments stretches, boolean firstOnly) {
    this.firstOnly = firstOnly;
    this.stretches = stretches;
    columns = new ChunkRowReader(stretches.slots());
    bounds = new CurveBounds(List.of(formula), stretches, firstOnly);
  }

  /** Takes a sample, with the bounds of its robustness values by slot. */
  void add(long time, long[] lower, long[] upper) {
    stretches.sample(time, lower, upper);
    bounds.add();
    if (!firstOnly || waiting.isEmpty()) {
      waiting.add(stretches.clock());
    }
  }

  /** Takes a chunk from a row on. */
  public void add(Chunk chunk, int from) {
    columns.open(chunk);
    for (int row = from; row < chunk.size(); row++) {
      columns.read(row);
      add(chunk.time(row), columns.lower, columns.upper);
      if (row == from && stretches.skip(chunk, row)) {
        bounds.add(chunk, row + 1);
        if (!firstOnly) {
          int offset = chunk.offset();
          waiting.addAll(
              chunk.times(), offset + row + 1, offset + chunk.size(), -stretches.origin());
        }
        return;
      }
    }
  }

  /** How many values are final and not taken, given whether the run has ended. */
  public int ready(boolean ended) {
    if (stretches.clock() < 0) {
      return 0;
    }
    bounds.advance(ended);
    return (int) (waiting.search(bounds.lower(0).end + 1) - waiting.start());
  }

  /** Writes so many of the values that are ready; NaN where missing data leaves one open. */
  public void take(int count, double[] target, int at) {
    bounds.lower(0).valuesAt(waiting, count, target, at, scratch);
    for (int index = 0; bounds.isForked() && index < count; index++) {
      double upper = bounds.upper(0).valueAt(waiting.get(waiting.start() + index), scratch);
      target[at + index] = CurveBounds.agreed(target[at + index], upper);
    }
    waiting.dropBefore(waiting.start() + count);
  }

  @Override
  public void transfer(StateChannel channel) {
    stretches.transfer(channel);
    bounds.transfer(channel);
    waiting.transfer(channel);
  }
}
