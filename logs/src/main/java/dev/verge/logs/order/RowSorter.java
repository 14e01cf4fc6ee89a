package dev.verge.logs.order;

import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.rows.RowSource;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sorts a recording's rows by time. A row is held until nothing before or at its time can follow:
 * by the format's own word, or because a row beyond the allowed delay has come. So the rows of one
 * instant always leave in one block.
 */
final class RowSorter implements RowSource {
  private final RowSource source;
  private final ReadSession reading;
  private final boolean byKey;
  private final Map<String, ReorderBuffer<RowBlock>> queues = new LinkedHashMap<>();
  private long held;
  private boolean ended;

  /** If {@code byKey}, the rows of each key are sorted apart from the others. */
  RowSorter(RowSource source, ReadSession reading, boolean byKey) {
    this.source = source;
    this.reading = reading;
    this.byKey = byKey && !reading.isUnsorted();
  }

  @Override
  public @Nullable RowBlock next() {
    if (ended) {
      return null;
    }
    RowBlock rows = source.next();
    ended = rows == null;
    RowBlock sorted = reading.newRows(rows == null ? 0 : rows.size());
    if (rows == null) {
      for (ReorderBuffer<RowBlock> queue : queues.values()) {
        queue.release(Long.MAX_VALUE, sorted::add);
      }
      return sorted;
    }
    long delay = reading.options().reorder().orElse(0);
    for (int row = 0; row < rows.size(); row++) {
      ReorderBuffer<RowBlock> queue = queue(byKey ? reading.key(rows, row) : "");
      queue.add(rows.time(row), rows, row);
      if (!reading.isUnsorted()) {
        queue.releaseBehind(delay, sorted::add);
      }
    }
    if (rows.settled() > Long.MIN_VALUE) {
      queue("").release(rows.settled() - 1, sorted::add);
    }
    held += rows.size() - sorted.size();
    ReorderBuffer.limit(held, rows, reading);
    return sorted;
  }

  private ReorderBuffer<RowBlock> queue(String key) {
    return queues.computeIfAbsent(key, unused -> new ReorderBuffer<>());
  }
}
