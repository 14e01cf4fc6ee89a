package dev.verge.logs.order;

import dev.verge.VergeException;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.rows.SetSlots;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Joins logs that are each in order of time. At one time, the log named first comes first. */
final class LogMerger implements RowSource {
  private final List<RowSource> sources;
  private final List<ReadSession> logs;
  private final ReadSession shape;
  private final @Nullable RowBlock[] blocks;
  private final int[] positions;
  private final int[] setSlots;

  /** By key and set, the logs that have given it frames, in turn. */
  private final Map<List<Object>, List<Integer>> suppliers = new HashMap<>();

  private boolean started;

  LogMerger(List<RowSource> sources, List<ReadSession> logs) {
    this.sources = sources;
    this.logs = logs;
    shape = logs.getFirst();
    blocks = new RowBlock[sources.size()];
    positions = new int[sources.size()];
    setSlots = shape.sets().stream().mapToInt(SetSlots::slot).toArray();
  }

  @Override
  public @Nullable RowBlock next() {
    for (int log = 0; !started && log < blocks.length; log++) {
      refill(log);
    }
    started = true;
    RowBlock merged = shape.newRows(RowBlock.BLOCK);
    while (merged.size() < RowBlock.BLOCK) {
      RowBlock first = null;
      int chosen = 0;
      for (int log = 0; log < blocks.length; log++) {
        RowBlock rows = blocks[log];
        if (rows != null
            && (first == null || rows.time(positions[log]) < first.time(positions[chosen]))) {
          first = rows;
          chosen = log;
        }
      }
      if (first == null) {
        break;
      }
      for (int slot : setSlots) {
        if (first.slot(slot).has(positions[chosen])) {
          noteFrame(logs.get(chosen).key(first, positions[chosen]), slot, chosen);
        }
      }
      merged.add(first, positions[chosen]++);
      if (positions[chosen] == first.size()) {
        refill(chosen);
      }
    }
    return merged.size() == 0 ? null : merged;
  }

  /** A frame lists all of a set's objects, so frames of two logs in turn would undo each other. */
  private void noteFrame(String key, int slot, int log) {
    List<Integer> before =
        suppliers.computeIfAbsent(List.of(key, slot), unused -> new ArrayList<>());
    if (!before.contains(log)) {
      before.add(log);
    } else if (before.getLast() != log) {
      throw new VergeException(
          "%s and %s both have frames of '%s' for the same stretch of time; put its objects in one log, or declare a set for each"
              .formatted(
                  logs.get(log).name(),
                  logs.get(before.getLast()).name(),
                  shape.signals().get(slot).name()));
    }
  }

  private void refill(int log) {
    RowBlock rows;
    do {
      rows = sources.get(log).next();
    } while (rows != null && rows.size() == 0);
    BitSet fed = logs.get(log).boundSlots();
    for (int row = 0;
        rows != null && !logs.get(log).hasSeveralTopics() && row < rows.size();
        row++) {
      rows.setSources(row, fed);
    }
    blocks[log] = rows;
    positions[log] = 0;
  }
}
