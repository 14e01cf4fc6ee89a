package dev.verge.logs.order;

import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Rows that wait to be handed on by key. They lie in one block in the order in which they came, and
 * each key has a linked list of its own. So a key costs a few words until its rows are gathered.
 */
final class RowsByKey {
  /** So many cells may wait in all, or else so many rows for each key. */
  private static final int MOST_CELLS = 1 << 21;

  private static final int FEWEST_ROWS = 64;

  private final ReadSession shape;
  private final int[] inputs;
  private final int longestInstant;
  private final Map<String, Run> runs = new LinkedHashMap<>();
  private Waiting waiting;

  /** While keys are being handed on: those that are left, and the block that has their rows. */
  private Iterator<Map.Entry<String, Run>> leaving = Collections.emptyIterator();

  private Waiting left;
  private boolean ended;

  private static final class Run {
    int first;
    int last;
    int size;
  }

  private final class Waiting {
    final RowBlock rows = shape.newRows(inputs, RowBlock.BLOCK);

    /** By row, the next of its key. */
    int[] next = new int[RowBlock.BLOCK];

    void add(Run run, RowBlock source, int row) {
      int place = rows.size();
      rows.add(source, row);
      next = place < next.length ? next : Arrays.copyOf(next, 2 * place);
      if (run.size++ == 0) {
        run.first = place;
      } else {
        next[run.last] = place;
      }
      run.last = place;
    }
  }

  /** A key's last instant stays back, unless it has so many rows. */
  RowsByKey(ReadSession shape, int longestInstant) {
    this.shape = shape;
    this.longestInstant = longestInstant;
    inputs = IntStream.range(0, shape.slots() - 1).toArray();
    waiting = new Waiting();
    left = waiting;
  }

  boolean isEmpty() {
    return runs.isEmpty();
  }

  /** Takes rows. All that was ready must have been handed on. */
  void add(RowBlock rows) {
    for (int row = 0; row < rows.size(); row++) {
      waiting.add(runs.computeIfAbsent(shape.key(rows, row), unused -> new Run()), rows, row);
    }
    long keys = runs.size();
    long room = Math.max(MOST_CELLS / shape.slots(), FEWEST_ROWS * keys);
    if (waiting.rows.size() >= Math.min(room, RowBlock.BLOCK * keys)) {
      release();
    }
  }

  /** Makes everything that waits ready. */
  void finish() {
    ended = true;
    release();
  }

  private void release() {
    left = waiting;
    waiting = new Waiting();
    leaving = runs.entrySet().iterator();
  }

  /** Hands on the ready rows of the next key that has any. Returns whether there was one. */
  boolean next(BiConsumer<String, RowBlock> taker) {
    while (leaving.hasNext()) {
      Map.Entry<String, Run> entry = leaving.next();
      RowBlock rows = gather(entry.getValue());
      if (rows.size() > 0) {
        taker.accept(entry.getKey(), rows);
        return true;
      }
    }
    left = waiting;
    return false;
  }

  private RowBlock gather(Run run) {
    RowBlock rows = shape.newRows(inputs, run.size);
    for (int row = run.first; run.size > 0; run.size--, row = left.next[row]) {
      rows.add(left.rows, row);
    }
    int instant = rows.size();
    while (!ended && instant > 0 && rows.time(instant - 1) == rows.time(rows.size() - 1)) {
      instant--;
    }
    if (rows.size() - instant < longestInstant) {
      for (int row = instant; row < rows.size(); row++) {
        waiting.add(run, rows, row);
      }
      rows.truncate(instant);
    }
    return rows;
  }
}
