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
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers ordered rows into batches for each key, and makes samples of them. The rows of a key's
 * last instant stay back until it is known that no other merges with them.
 */
final class KeyBatcher {
  /** So many rows of one instant are handed on before it is over. */
  private static final int LONGEST_INSTANT = 64 * RowBlock.BLOCK;

  private final ReadSession shape;
  private final RecordingSpans spans;
  private final GroupSamples all;
  private final List<GroupSamples> groups;
  private final Deque<Batch> ready = new ArrayDeque<>();

  /** The rows that wait: by key if there is one, and else in one block. */
  private final @Nullable RowsByKey keyed;

  private @Nullable RowBlock open;

  KeyBatcher(ReadSession shape, RecordingSpans spans) {
    this.shape = shape;
    this.spans = spans;
    keyed = shape.options().key() == null ? null : new RowsByKey(shape, LONGEST_INSTANT);
    List<String> inputs = shape.request().inputs().stream().map(Signal::name).toList();
    all = new GroupSamples(shape, new InputGroup(inputs, List.of()));
    groups = shape.request().groups().stream().map(it -> new GroupSamples(shape, it)).toList();
  }

  @Nullable Batch poll() {
    if (keyed != null) {
      keyed.next(this::emit);
    }
    return ready.poll();
  }

  /** Whether no row has been added. */
  boolean isEmpty() {
    return keyed == null ? open == null : keyed.isEmpty();
  }

  /** Takes rows, once {@link #poll} has given null. */
  void add(RowBlock rows) {
    if (keyed != null) {
      keyed.add(rows);
      return;
    }
    RowBlock run = open;
    if (run == null
        || (rows.size() >= RowBlock.BLOCK / 4 && run.time(run.size() - 1) < rows.time(0))) {
      finish();
      open = rows.size() == 0 ? null : rows;
      return;
    }
    for (int row = 0; row < rows.size(); row++) {
      if (isFull(run, rows.time(row))) {
        emit("", run);
        run = shape.newRows(RowBlock.BLOCK);
      }
      run.add(rows, row);
    }
    open = run;
  }

  private static boolean isFull(RowBlock run, long next) {
    return run.size() >= (run.time(run.size() - 1) == next ? LONGEST_INSTANT : RowBlock.BLOCK);
  }

  /** Makes everything that waits ready. */
  void finish() {
    if (keyed != null) {
      keyed.finish();
    } else if (open != null) {
      emit("", open);
      open = null;
    }
  }

  /** Makes a batch that has only the recording's span. */
  void finishWithoutRows() {
    RowBlock none = shape.newRows(1);
    List<Log> byGroup = groups.stream().map(group -> group.of("", none)).toList();
    ready.add(new Batch("", new RecordedRows(all.of("", none), byGroup, spans.upTo("", none))));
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
  }
}
