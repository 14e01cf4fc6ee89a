package dev.verge.logs.live;

import dev.verge.Log;
import dev.verge.logs.LiveRows;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import java.util.BitSet;

/** Finished rows, as a monitor takes them. The rows must not change afterwards. */
public final class LiveBatch implements LiveRows {
  private final ReadSession reading;
  private final RowBlock rows;
  private final Log.Column[] columns;
  private final BitSet ties;
  private final boolean severalTopics;
  private final BitSet times = new BitSet(0);

  /** Rows that each close their instant. */
  public LiveBatch(ReadSession reading, RowBlock rows) {
    this(reading, rows, new BitSet(0));
  }

  private LiveBatch(ReadSession reading, RowBlock rows, BitSet ties) {
    this.reading = reading;
    this.rows = rows;
    this.ties = ties;
    severalTopics = reading.hasSeveralTopics();
    columns = new Log.Column[reading.request().inputs().size()];
    for (int slot = 0; slot < columns.length; slot++) {
      columns[slot] = rows.slot(slot).column(rows.size());
      times.set(slot, severalTopics && reading.isTime(slot));
    }
  }

  /**
   * Merges the rows of one key and instant, which stand together, until one disagrees. From there
   * on, which of them merge depends on the inputs that a requirement reads.
   */
  public static LiveBatch merged(ReadSession reading, RowBlock sorted) {
    RowBlock rows = reading.newRows(sorted.size());
    BitSet ties = new BitSet();
    for (int row = 0; row < sorted.size(); row++) {
      boolean sameInstant =
          row > 0
              && sorted.time(row - 1) == sorted.time(row)
              && reading.key(sorted, row - 1).equals(reading.key(sorted, row));
      boolean disagreed = rows.size() > 1 && ties.get(rows.size() - 2);
      if (!sameInstant || disagreed || !rows.absorb(sorted, row)) {
        if (sameInstant) {
          ties.set(rows.size() - 1);
        }
        rows.add(sorted, row);
      }
    }
    return new LiveBatch(reading, rows, ties);
  }

  @Override
  public int size() {
    return rows.size();
  }

  @Override
  public long time(int row) {
    return rows.time(row);
  }

  @Override
  public String key(int row) {
    return reading.key(rows, row);
  }

  @Override
  public boolean tied(int row) {
    return ties.get(row);
  }

  @Override
  public Log.Column column(int input) {
    return columns[input];
  }

  @Override
  public boolean hasSeveralTopics() {
    return severalTopics;
  }

  @Override
  public boolean isFromSourceOf(int row, int input) {
    return rows.isFromSourceOf(row, input);
  }

  @Override
  public boolean isTime(int input) {
    return times.get(input);
  }
}
