package dev.verge.logs.order;

import dev.verge.Signal;
import dev.verge.lang.text.Spelling;
import dev.verge.logs.TimeBound;
import dev.verge.logs.rows.Extent;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows from {@code --start} to {@code --end}. An input with {@code expires never} may
 * have had its only value long before, so that is carried into the first row.
 */
final class TimeExcerpt {
  private final ReadSession shape;
  private final @Nullable TimeBound start;
  private final @Nullable TimeBound end;
  private final int[] lasting;

  /** By key, a row with the last values of those inputs; gone once it has been handed on. */
  private final Map<String, RowBlock> before = new HashMap<>();

  TimeExcerpt(ReadSession shape) {
    this.shape = shape;
    start = shape.options().start();
    end = shape.options().end();
    List<Signal> inputs = shape.request().inputs();
    lasting =
        IntStream.range(0, inputs.size())
            .filter(slot -> inputs.get(slot).expires().equals(OptionalLong.of(Signal.NEVER)))
            .toArray();
  }

  boolean isWhole() {
    return start == null && end == null;
  }

  long from(long recordingStart) {
    return start == null ? Long.MIN_VALUE : start.in(recordingStart);
  }

  long to(long recordingStart) {
    return end == null ? Long.MAX_VALUE : end.in(recordingStart);
  }

  /** Whether some of a recording's time lies in it. */
  boolean meets(Extent whole) {
    return Math.max(whole.first(), from(whole.first()))
        <= Math.min(whole.last(), to(whole.first()));
  }

  /** Those of some rows that lie in the excerpt. */
  RowBlock of(RowBlock rows, long recordingStart) {
    RowBlock kept = shape.newRows(rows.size());
    RowBlock values = rows.select(lasting);
    for (int row = 0; row < rows.size(); row++) {
      String key = shape.key(rows, row);
      if (rows.time(row) < from(recordingStart)) {
        before.computeIfAbsent(key, unused -> oneRow()).overwrite(0, values, row);
      } else if (rows.time(row) <= to(recordingStart)) {
        kept.add(rows, row);
        RowBlock carried = before.remove(key);
        if (carried != null) {
          carried.overwrite(0, values, row);
          kept.select(lasting).overwrite(kept.size() - 1, carried, 0);
          kept.addSources(kept.size() - 1, lasting);
        }
      }
    }
    return kept;
  }

  private RowBlock oneRow() {
    RowBlock rows = shape.newRows(lasting, 1);
    rows.add(1);
    return rows;
  }

  /** Why there is nothing to check in a recording with these first and last times. */
  String isEmptyIn(long first, long last) {
    return "it has no samples between --start and --end: it runs from %s s to %s s, and +%s s is its end"
        .formatted(Spelling.seconds(first), Spelling.seconds(last), Spelling.seconds(last - first));
  }
}
