package dev.verge.logs.order;

import dev.verge.Log;
import dev.verge.Signal;
import dev.verge.logs.Recording.Batch;
import dev.verge.logs.rows.Reading;
import dev.verge.logs.rows.Rows;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gathers ordered rows into batches for each key, merging those at one time that agree. A key's
 * last row stays back until it is known that no other merges with it.
 */
final class Batches {
  /** With many keys, batches get smaller so that no more cells than this wait in all. */
  private static final int MOST_WAITING = 1 << 21;

  private final Reading shape;
  private final Map<String, Rows> open = new LinkedHashMap<>();
  private final Deque<Batch> ready = new ArrayDeque<>();
  private long waiting;

  Batches(Reading shape) {
    this.shape = shape;
  }

  @Nullable Batch poll() {
    return ready.poll();
  }

  void add(Rows rows) {
    if (shape.options().key() == null && rows.size() >= Rows.BLOCK / 4 && rows.rises(1)) {
      Rows last = open.get("");
      if (last == null || last.time(last.size() - 1) < rows.time(0)) {
        finish();
        open.put("", rows);
        return;
      }
    }
    for (int row = 0; row < rows.size(); row++) {
      String key = shape.key(rows, row);
      Rows run = open.get(key);
      if (run != null && run.absorb(rows, row)) {
        continue;
      }
      if (run == null || run.size() >= Rows.BLOCK) {
        if (run != null) {
          emit(key, run);
        }
        run = shape.newRows(run == null ? 2 : Rows.BLOCK);
        open.put(key, run);
      }
      run.add(rows, row);
      waiting++;
    }
    if (open.size() > 1 && waiting > Math.max(MOST_WAITING / shape.slots(), 4L * open.size())) {
      emitAllButLastRows();
    }
  }

  /** Makes everything that waits ready. */
  void finish() {
    for (Map.Entry<String, Rows> entry : open.entrySet()) {
      emit(entry.getKey(), entry.getValue());
    }
    open.clear();
  }

  private void emitAllButLastRows() {
    for (Map.Entry<String, Rows> entry : open.entrySet()) {
      Rows run = entry.getValue();
      if (run.size() > 1) {
        Rows last = shape.newRows(2);
        last.add(run, run.size() - 1);
        run.truncate(run.size() - 1);
        emit(entry.getKey(), run);
        entry.setValue(last);
      }
    }
  }

  private void emit(String key, Rows run) {
    Log log = Log.of(run.times());
    List<Signal> inputs = shape.request().inputs();
    for (int slot = 0; slot < inputs.size(); slot++) {
      log = log.with(inputs.get(slot).name(), run.slot(slot).column(run.size()));
    }
    ready.add(new Batch(key, log));
    waiting -= run.size();
  }
}
