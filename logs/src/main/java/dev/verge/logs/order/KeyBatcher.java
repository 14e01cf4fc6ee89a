package dev.verge.logs.order;

import dev.verge.Log;
import dev.verge.Signal;
import dev.verge.engine.clock.InputGroup;
import dev.verge.engine.clock.RecordedRows;
import dev.verge.logs.Recording.Batch;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gathers ordered rows into batches for each key, and makes samples of them. The rows of a key's
 * last instant stay back until it is known that no other merges with them.
 */
final class KeyBatcher {
  /** With many keys, batches get smaller so that no more cells than this wait in all. */
  private static final int MOST_WAITING = 1 << 21;

  /** So many rows of one instant are handed on before it is over. */
  private static final int LONGEST_INSTANT = 64 * RowBlock.BLOCK;

  private final ReadSession shape;
  private final RecordingSpans spans;
  private final GroupSamples all;
  private final List<GroupSamples> groups;
  private final Map<String, RowBlock> open = new LinkedHashMap<>();
  private final Deque<Batch> ready = new ArrayDeque<>();
  private long waiting;

  KeyBatcher(ReadSession shape, RecordingSpans spans) {
    this.shape = shape;
    this.spans = spans;
    List<String> inputs = shape.request().inputs().stream().map(Signal::name).toList();
    all = new GroupSamples(shape, new InputGroup(inputs, List.of()));
    groups = shape.request().groups().stream().map(it -> new GroupSamples(shape, it)).toList();
  }

  @Nullable Batch poll() {
    return ready.poll();
  }

  /** Whether no row has been added. */
  boolean isEmpty() {
    return open.isEmpty();
  }

  void add(RowBlock rows) {
    if (shape.options().key() == null && (rows.size() >= RowBlock.BLOCK / 4 || open.isEmpty())) {
      RowBlock last = open.get("");
      if (last == null || last.time(last.size() - 1) < rows.time(0)) {
        finish();
        open.put("", rows);
        return;
      }
    }
    for (int row = 0; row < rows.size(); row++) {
      String key = shape.key(rows, row);
      RowBlock run = open.get(key);
      if (run == null || isFull(run, rows.time(row))) {
        if (run != null) {
          emit(key, run);
        }
        run = shape.newRows(run == null ? 2 : RowBlock.BLOCK);
        open.put(key, run);
      }
      run.add(rows, row);
      waiting++;
    }
    if (open.size() > 1 && waiting > Math.max(MOST_WAITING / shape.slots(), 4L * open.size())) {
      emitAllButLastInstants();
    }
  }

  private static boolean isFull(RowBlock run, long next) {
    return run.size() >= (run.time(run.size() - 1) == next ? LONGEST_INSTANT : RowBlock.BLOCK);
  }

  /** Makes everything that waits ready. */
  void finish() {
    open.forEach(this::emit);
    open.clear();
  }

  /** Makes a batch that has only the recording's span. */
  void finishWithoutRows() {
    RowBlock none = shape.newRows(1);
    List<Log> byGroup = groups.stream().map(group -> group.of("", none)).toList();
    ready.add(new Batch("", new RecordedRows(all.of("", none), byGroup, spans.upTo("", none))));
  }

  private void emitAllButLastInstants() {
    for (Map.Entry<String, RowBlock> entry : open.entrySet()) {
      RowBlock run = entry.getValue();
      int first = run.size() - 1;
      while (first > 0 && run.time(first - 1) == run.time(first)) {
        first--;
      }
      if (first > 0) {
        RowBlock last = shape.newRows(2);
        for (int row = first; row < run.size(); row++) {
          last.add(run, row);
        }
        run.truncate(first);
        emit(entry.getKey(), run);
        entry.setValue(last);
      }
    }
  }

  private void emit(String key, RowBlock run) {
    boolean distinct = run.rises(1);
    Log samples = distinct ? all.ofEach(run) : all.of(key, run);
    List<Log> byGroup = new ArrayList<>();
    for (GroupSamples group : groups) {
      byGroup.add(
          distinct && !run.hasSources() && !group.carries(key) ? samples : group.of(key, run));
    }
    ready.add(new Batch(key, new RecordedRows(samples, byGroup, spans.upTo(key, run))));
    waiting -= run.size();
  }
}
