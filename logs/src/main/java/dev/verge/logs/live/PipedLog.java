package dev.verge.logs.live;

import dev.verge.logs.ReadRequest;
import dev.verge.logs.formats.LogFormat;
import dev.verge.logs.order.LogValidation;
import dev.verge.logs.order.RowFinisher;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.rows.RowSource;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stream of CSV, JSON Lines or CAN frames. One thread may {@link #read} while another does all
 * the rest, so that what is saved belongs to the rows that have been checked.
 */
public final class PipedLog {
  private final InputStream stream;
  private final ReadSession reading;
  private final RowFinisher timeline;
  private final ReplaySkipper overlap;
  private final boolean lasting;
  private @Nullable RowSource source;
  private @Nullable RowBlock accepted;
  private boolean started;

  /** A lasting log can be saved, and may be only a part of its run. */
  public PipedLog(InputStream stream, String name, ReadRequest request, boolean lasting) {
    this.stream = stream;
    this.lasting = lasting;
    reading = new ReadSession(name, request, ReadSession.Mode.LIVE);
    timeline = new RowFinisher(this::takeAccepted, reading, true);
    overlap = new ReplaySkipper(reading);
  }

  public ReadSession reading() {
    return reading;
  }

  /**
   * The rows that have arrived, or null at the end. It waits for one row, and never for more. A
   * block with no rows says that the clock has reached {@link RowBlock#settled}.
   */
  public @Nullable RowBlock read() {
    if (source == null) {
      source = LogFormat.follow(stream, reading);
      if (!reading.namesComeLate()) {
        LogValidation.requireColumns(List.of(reading));
      }
    }
    for (RowBlock rows; (rows = source.next()) != null; ) {
      started |= rows.size() > 0;
      if (rows.size() > 0 || rows.settled() > Long.MIN_VALUE) {
        return rows;
      }
    }
    if (!started && !LogValidation.tellsBySilence(reading)) {
      throw LogValidation.noSamples(reading);
    }
    return null;
  }

  /** Takes what {@link #read} gave. Then call {@link #finished} until it gives null. */
  public void accept(RowBlock rows) {
    accepted = lasting && rows.size() > 0 ? overlap.fresh(rows) : rows;
  }

  private @Nullable RowBlock takeAccepted() {
    RowBlock rows = accepted;
    accepted = null;
    return rows;
  }

  /** The new rows, with their times and units. A bad one throws after those before it are given. */
  public @Nullable RowBlock finished() {
    return timeline.next();
  }

  /** Checks what only the end of the stream can show. */
  public void end() {
    if (lasting) {
      overlap.end();
    } else {
      LogValidation.requireColumns(List.of(reading));
    }
  }

  /** Whether the stream began with rows that the saved state had seen. */
  public boolean overlaps() {
    return overlap.overlaps();
  }

  /** How many rows a lasting log has had, in all its parts. */
  public long rows() {
    return overlap.rows();
  }

  public void save(DataOutput out) throws IOException {
    overlap.save(out);
    timeline.save(out);
  }

  public void load(DataInput in) throws IOException {
    overlap.load(in);
    timeline.load(in);
  }
}
