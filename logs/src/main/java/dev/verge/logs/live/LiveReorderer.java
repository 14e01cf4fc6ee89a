package dev.verge.logs.live;

import dev.verge.Frame;
import dev.verge.Log;
import dev.verge.Rational;
import dev.verge.logs.LiveRows;
import dev.verge.logs.SavedValues;
import dev.verge.logs.objects.FrameAssembler;
import dev.verge.logs.order.ReorderBuffer;
import dev.verge.logs.rows.CellConverter;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Puts live rows in the order in which they are checked: as they came, late ones too, unless they
 * are to be reordered. Then a row is held until one that much later comes or its key falls silent,
 * and rows are sorted and merged as in a recording.
 */
public final class LiveReorderer {
  /** The nanoseconds of silence, beyond the allowed delay, after which held rows leave. */
  public static final long GRACE = 250_000_000;

  private final ReadSession reading;
  private final OptionalLong delay;
  // The key that has been silent for longest comes first.
  private final Map<String, Waiting> keys = new LinkedHashMap<>(16, 0.75f, true);
  private long held;

  /** Null unless a set of objects comes as a row for each. */
  private final @Nullable FrameAssembler frames;

  private static final class Waiting {
    final ReorderBuffer<RowBlock> rows = new ReorderBuffer<>();
    long lastHeard;
  }

  public LiveReorderer(ReadSession reading) {
    this.reading = reading;
    delay = reading.options().reorder();
    frames = FrameAssembler.isNeeded(reading) ? new FrameAssembler(reading, true) : null;
  }

  /** How many rows are waiting. */
  public long held() {
    return held;
  }

  /** Takes rows that came at a time of some wall clock, and gives those whose turn it is. */
  public LiveRows add(RowBlock rows, long now) {
    if (delay.isEmpty() && frames != null) {
      RowBlock done = reading.newRows(1);
      frames.add(rows, now, done);
      return new LiveBatch(reading, done);
    } else if (delay.isEmpty()) {
      // A block of CAN frames has all those of its instant.
      boolean whole = !reading.options().databases().isEmpty();
      return whole ? LiveBatch.merged(reading, rows) : new LiveBatch(reading, rows);
    }
    RowBlock sorted = reading.newRows(rows.size());
    if (rows.size() == 0) {
      keys.values().forEach(waiting -> waiting.rows.release(rows.settled(), sorted::add));
      return leave(sorted);
    }
    for (int row = 0; row < rows.size(); row++) {
      hold(rows, row, now).releaseBehind(delay.getAsLong(), sorted::add);
    }
    ReorderBuffer.limit(held - sorted.size(), rows, reading);
    return leave(sorted);
  }

  /** The rows of the keys that have been silent for too long. */
  public LiveRows overdue(long now) {
    RowBlock sorted = reading.newRows(0);
    for (Iterator<Waiting> all = keys.values().iterator(); all.hasNext(); ) {
      Waiting waiting = all.next();
      if (now - waiting.lastHeard - GRACE <= delay.orElse(0)) {
        break;
      }
      waiting.rows.release(Long.MAX_VALUE, sorted::add);
      all.remove();
    }
    return leave(sorted);
  }

  /** The frames of objects to which no row has been added for a while. */
  public LiveRows overdueFrames(long now) {
    RowBlock done = reading.newRows(0);
    if (frames != null) {
      frames.release(now - GRACE, done);
    }
    return new LiveBatch(reading, done);
  }

  /** Every row that is waiting. */
  public LiveRows rest() {
    RowBlock sorted = reading.newRows(0);
    keys.values().forEach(waiting -> waiting.rows.release(Long.MAX_VALUE, sorted::add));
    keys.clear();
    return leave(sorted);
  }

  private ReorderBuffer<RowBlock> hold(RowBlock rows, int row, long now) {
    Waiting waiting = keys.computeIfAbsent(reading.key(rows, row), unused -> new Waiting());
    waiting.lastHeard = now;
    waiting.rows.add(rows.time(row), rows, row);
    held++;
    return waiting.rows;
  }

  private LiveRows leave(RowBlock sorted) {
    held -= sorted.size();
    if (frames == null) {
      return LiveBatch.merged(reading, sorted);
    }
    // The rows of one instant leave together, so their frames are complete.
    RowBlock done = reading.newRows(1);
    frames.add(sorted, 0, done);
    frames.release(Long.MAX_VALUE, done);
    return LiveBatch.merged(reading, done);
  }

  public void save(DataOutput out) throws IOException {
    RowBlock rows = reading.newRows(0);
    keys.values()
        .forEach(waiting -> waiting.rows.contents().forEach(it -> rows.add(it.rows(), it.row())));
    write(rows, out);
    if (frames != null) {
      write(frames.unfinished(), out);
    }
  }

  private void write(RowBlock rows, DataOutput out) throws IOException {
    out.writeInt(rows.size());
    for (int row = 0; row < rows.size(); row++) {
      out.writeLong(rows.time(row));
    }
    for (int slot = 0; slot < reading.slots(); slot++) {
      Log.Column column = rows.slot(slot).column(rows.size());
      for (int row = 0; row < rows.size(); row++) {
        out.writeByte(
            (column.has(row) ? SavedValues.VALUE : 0)
                | (rows.isFromSourceOf(row, slot) ? 0 : SavedValues.FOREIGN));
        if (column.has(row)) {
          SavedValues.writeValue(out, SavedValues.value(column, row));
        }
      }
    }
  }

  /** Holds the saved rows again, as if they had just come. */
  public void load(DataInput in, long now) throws IOException {
    RowBlock rows = read(in);
    for (int row = 0; row < rows.size(); row++) {
      hold(rows, row, now);
    }
    if (frames != null) {
      frames.resume(read(in), now);
    }
  }

  private RowBlock read(DataInput in) throws IOException {
    int size = in.readInt();
    RowBlock rows = reading.newRows(size);
    for (int row = 0; row < size; row++) {
      rows.setTime(rows.add(0), in.readLong());
    }
    for (int slot = 0; slot < reading.slots(); slot++) {
      for (int row = 0; row < size; row++) {
        int marks = in.readByte();
        if ((marks & SavedValues.FOREIGN) != 0) {
          BitSet fed = Objects.requireNonNullElseGet(rows.sources(row), this::allSlots);
          fed.clear(slot);
          rows.setSources(row, fed);
          reading.expectSeveralTopics();
        }
        if ((marks & SavedValues.VALUE) != 0) {
          set(rows.slot(slot), row, SavedValues.readValue(in));
        }
      }
    }
    return rows;
  }

  private BitSet allSlots() {
    BitSet all = new BitSet();
    all.set(0, reading.slots());
    return all;
  }

  private static void set(CellConverter cells, int row, @Nullable Object value) {
    switch (value) {
      case null -> cells.setUnknown(row);
      case Double real -> cells.set(row, real.doubleValue());
      case Long whole -> cells.set(row, whole.longValue());
      case Rational fraction -> cells.setFraction(row, fraction);
      case Frame frame -> cells.setFrame(row, frame);
      default -> cells.set(row, value.toString());
    }
  }
}
