package dev.verge.logs.order;

import dev.verge.Log;
import dev.verge.logs.Arrivals;
import dev.verge.logs.Binding;
import dev.verge.logs.LiveLog;
import dev.verge.logs.TimeStyle;
import dev.verge.logs.rows.Reading;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.rows.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A live stream, as the rows that a monitor takes. */
public final class OrderedStream implements LiveLog {
  private final Reading reading;
  private final Supplier<RowSource> opener;
  private @Nullable RowSource source;
  private boolean started;

  @SuppressWarnings("ArrayRecordComponent")
  private record Block(Reading reading, Rows rows, List<Log.Column> columns, boolean[] ties)
      implements Arrivals {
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
      return ties[row];
    }

    @Override
    public Log.Column column(int input) {
      return columns.get(input);
    }
  }

  /** The opener may wait for the stream's header; it is called by the first {@link #next}. */
  public OrderedStream(Reading reading, Supplier<RowSource> opener) {
    this.reading = reading;
    this.opener = opener;
  }

  @Override
  public @Nullable Arrivals next() {
    boolean reorder = reading.options().reorder().isPresent();
    if (source == null) {
      RowSource timed = new Timeline(opener.get(), reading, true);
      source = reorder ? new Sorter(new Patience(timed, reading), reading, true) : timed;
      if (!reading.namesComeLate()) {
        Coverage.requireColumns(List.of(reading));
      }
    }
    for (Rows rows; (rows = source.next()) != null; ) {
      if (rows.size() > 0) {
        started = true;
        return reorder ? merged(rows) : arrivals(rows, new boolean[rows.size()]);
      }
    }
    if (!started) {
      throw Coverage.noSamples(reading);
    }
    Coverage.requireColumns(List.of(reading));
    return null;
  }

  /** The sorter hands over the rows of one key and instant together. */
  private Arrivals merged(Rows sorted) {
    Rows rows = reading.newRows(sorted.size());
    boolean[] ties = new boolean[sorted.size()];
    for (int row = 0; row < sorted.size(); row++) {
      boolean sameInstant =
          row > 0
              && sorted.time(row - 1) == sorted.time(row)
              && reading.key(sorted, row - 1).equals(reading.key(sorted, row));
      if (!sameInstant || !rows.absorb(sorted, row)) {
        if (sameInstant) {
          ties[rows.size() - 1] = true;
        }
        rows.add(sorted, row);
      }
    }
    return arrivals(rows, ties);
  }

  private Arrivals arrivals(Rows rows, boolean[] ties) {
    List<Log.Column> columns = new ArrayList<>();
    for (int slot = 0; slot < reading.request().inputs().size(); slot++) {
      columns.add(rows.slot(slot).column(rows.size()));
    }
    return new Block(reading, rows, columns, ties);
  }

  @Override
  public List<Binding> bindings() {
    return reading.columns().bindings();
  }

  @Override
  public TimeStyle timeStyle() {
    return reading.timeStyle();
  }
}
