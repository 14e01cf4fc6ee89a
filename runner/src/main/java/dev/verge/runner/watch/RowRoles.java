package dev.verge.runner.watch;

import dev.verge.Log;
import dev.verge.Signal;
import dev.verge.engine.clock.RecordingSpan;
import dev.verge.groups.GroupedMonitor;
import dev.verge.groups.GroupedMonitor.Role;
import dev.verge.logs.LiveRows;
import dev.verge.logs.SavedValues;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells a monitor for which of its groups the present row is a sample, and what merges with it. */
final class RowRoles implements GroupedMonitor.Row {
  private final List<Signal> columns;
  private @Nullable RecordingSpan span;
  private boolean severalTopics;
  private boolean tied;
  private int row;

  /** The first row of the present instant. */
  private int instant;

  /** By a group's inputs, the first row of its present sample, if that is a later one. */
  private @Nullable Map<int[], Integer> starts;

  /**
   * Null unless the row needs a closer look, so that no block of rows is kept from the collector.
   */
  private @Nullable LiveRows rows;

  RowRoles(List<Signal> columns) {
    this.columns = columns;
  }

  @SuppressWarnings("ReferenceEquality") // Only a shortcut.
  void moveTo(LiveRows arrivals, int index, GroupedMonitor monitor) {
    RecordingSpan known = arrivals.span();
    if (known != null && known != span) {
      expect(known, monitor);
    } else if (known == null && !severalTopics && arrivals.hasSeveralTopics()) {
      long time = arrivals.time(index);
      monitor.expect(new RecordingSpan(time, time, 0, true, timeInputs(arrivals)));
    }
    severalTopics |= arrivals.hasSeveralTopics();
    if (!tied || index == 0) {
      instant = index;
      starts = null;
    }
    tied = arrivals.tied(index);
    row = index;
    LiveRows needed = tied || arrivals.hasSeveralTopics() ? arrivals : null;
    // Each store of a reference makes the collector look at the run again.
    if (rows != needed) {
      rows = needed;
    }
  }

  void expect(RecordingSpan known, GroupedMonitor monitor) {
    span = known;
    monitor.expect(known);
  }

  private Set<String> timeInputs(LiveRows arrivals) {
    return IntStream.range(0, columns.size())
        .filter(arrivals::isTime)
        .mapToObj(input -> columns.get(input).name())
        .collect(Collectors.toSet());
  }

  /** The end of the recording that is replayed, as far as it is known; else the least long. */
  long recordedEnd() {
    return span == null ? Long.MIN_VALUE : span.end();
  }

  @Override
  public Role roleFor(int[] inputs) {
    if (rows == null) {
      return Role.LAST;
    } else if (!isSample(rows, row, inputs)) {
      return Role.FOREIGN;
    }
    for (int next = row + 1; rows.tied(next - 1); next++) {
      if (next == rows.size()) {
        return Role.TIED;
      } else if (isSample(rows, next, inputs)) {
        return merges(rows, next, inputs) ? Role.MERGED : Role.TIED;
      }
    }
    return Role.LAST;
  }

  private static boolean isSample(LiveRows rows, int row, int[] inputs) {
    boolean decided = false;
    for (int index = 0; rows.hasSeveralTopics() && index < inputs.length; index++) {
      if (!rows.isTime(inputs[index])) {
        if (rows.isFromSourceOf(row, inputs[index])) {
          return true;
        }
        decided = true;
      }
    }
    return !decided;
  }

  /** Whether a later row agrees with this one, and with the earlier ones that merged with it. */
  private boolean merges(LiveRows rows, int next, int[] inputs) {
    int first = starts == null ? instant : starts.getOrDefault(inputs, instant);
    for (int input : inputs) {
      Log.Column column = rows.column(input);
      if (column.has(next)) {
        int last = row;
        while (last >= first && !column.has(last)) {
          last--;
        }
        if (last >= first
            && !Objects.equals(SavedValues.value(column, last), SavedValues.value(column, next))) {
          starts = starts == null ? new IdentityHashMap<>() : starts;
          starts.put(inputs, next);
          return false;
        }
      }
    }
    return true;
  }
}
