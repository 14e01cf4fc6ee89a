package dev.verge.signal;

import dev.verge.expression.Cells;
import dev.verge.logic.Window;
import dev.verge.state.Channel;
import dev.verge.state.LongQueue;
import dev.verge.state.Stateful;
import java.util.function.BooleanSupplier;

/**
 * Puts in a cell the seconds for which a Boolean cell was true in a past window; unknown if it was
 * unknown for any of that time. It counts from when it is {@code ready}.
 */
public final class Duration implements Stage {
  private final Window window;
  private final BooleanSupplier ready;
  private final Cells cells;
  private final int condition;
  private final int cell;
  private final Stopwatch held = new Stopwatch();
  private final Stopwatch doubted = new Stopwatch();

  public Duration(Window window, BooleanSupplier ready, Cells cells, int condition, int cell) {
    this.window = window;
    this.ready = ready;
    this.cells = cells;
    this.condition = condition;
    this.cell = cell;
  }

  @Override
  public void sample(long time) {
    if (ready.getAsBoolean()) {
      held.set(time, cells.isTrue(condition));
      doubted.set(time, Double.isNaN(cells.real(condition)));
      advance(time);
    }
  }

  @Override
  public void advance(long time) {
    if (ready.getAsBoolean()) {
      long nanos = held.within(window, time);
      cells.setReal(cell, doubted.within(window, time) > 0 ? Double.NaN : nanos / 1e9);
    }
  }

  @Override
  public void transfer(Channel channel) {
    held.transfer(channel);
    doubted.transfer(channel);
  }

  /**
   * The times at which something went on (at even indexes) and off, with its total time on at each.
   */
  private static final class Stopwatch implements Stateful {
    private final LongQueue edges = new LongQueue();
    private final LongQueue totals = new LongQueue();

    void set(long time, boolean on) {
      if (on == (edges.end() % 2 == 0)) {
        totals.add(totalAt(time));
        edges.add(time);
      }
    }

    long within(Window window, long now) {
      if (edges.isEmpty()) {
        return 0;
      }
      long oldest = now - (window.isBounded() ? window.to() : window.from());
      while (edges.end() - edges.start() > 1 && edges.get(edges.start() + 1) <= oldest) {
        edges.dropBefore(edges.start() + 1);
      }
      totals.dropBefore(edges.start());
      long before =
          window.isBounded() && edges.first() <= oldest ? totalAt(edges.start(), oldest) : 0;
      return totalAt(now - window.from()) - before;
    }

    private long totalAt(long time) {
      return totalAt(edges.search(time + 1) - 1, time);
    }

    /** The total at a time, given the last edge up to it; negative if there is none. */
    private long totalAt(long edge, long time) {
      return edge < 0 ? 0 : totals.get(edge) + (edge % 2 == 0 ? time - edges.get(edge) : 0);
    }

    @Override
    public void transfer(Channel channel) {
      edges.transfer(channel);
      totals.transfer(channel);
    }
  }
}
