package dev.verge.engine.window;

import dev.verge.engine.state.StateChannel;
import dev.verge.lang.logic.Window;
import java.util.Arrays;

/** {@code F} and {@code O}: the greatest key in a window. As duals, {@code G} and {@code H}. */
final class SlidingMax extends WindowFold {
  /** Up to this width, doubling beats the stack. Older JVMs do not vectorise a maximum of longs. */
  private static final int DOUBLING_WIDTH = Runtime.version().feature() >= 25 ? 600 : 64;

  private final ColumnNode operand;

  /** In the order of the rows, like the keys. After the shortest comes the empty one. */
  private long[] suffixes = {};

  /** The place of the empty suffix, which stands for the row {@link #middle}. */
  private int bottom;

  private long best = RobustnessBits.FALSE;

  SlidingMax(boolean future, boolean dual, Window window, ColumnNode operand) {
    super(future, dual, window, operand);
    this.operand = operand;
  }

  @Override
  void push(int row) {
    best = Math.max(best, operand.key(row) ^ flip);
  }

  @Override
  void restack(int from, int until) {
    bottom = until - from;
    suffixes = ScratchArrays.atLeast(bottom + 1, suffixes);
    long[] in = operand.keys;
    long[] stack = suffixes;
    int first = from - operand.base;
    long suffix = RobustnessBits.FALSE;
    for (int place = bottom; place > 0; ) {
      int stop = Math.max(0, place - BLOCK);
      if (place - stop == BLOCK && greatest(in, first + stop, first + place, flip) <= suffix) {
        Arrays.fill(stack, stop, place, suffix);
        place = stop;
      }
      for (; place > stop; place--) {
        suffix = Math.max(suffix, in[first + place - 1] ^ flip);
        stack[place - 1] = suffix;
      }
    }
    stack[bottom] = RobustnessBits.FALSE;
    best = RobustnessBits.FALSE;
  }

  @Override
  long running() {
    return best ^ flip;
  }

  @Override
  long withSuffix(int depth) {
    return Math.max(suffixes[bottom - 1 - depth], best) ^ flip;
  }

  @Override
  void hurry(SampleTimes tape, int most, int available) {
    ScratchArrays scratch = tape.scratch();
    int rows = alike(tape, most, available);
    findEdges(tape, rows, available);
    boolean overlap = !slides || scratch.starts.last <= scratch.ends.first;
    int width = scratch.ends.first - scratch.starts.first;
    if (suitsDoubling(scratch, width, rows)) {
      byDoubling(scratch, rows);
    } else if (overlap || width >= ScratchArrays.FEW) {
      for (int stop = count + rows; count < stop; ) {
        byStack(tape, stop - count, available);
      }
    } else {
      emitEach(scratch, rows);
    }
  }

  /** How many of so many rows have a window that is cut by the log's start or end, or have not. */
  private int alike(SampleTimes tape, int rows, int available) {
    int alike = 0;
    if (future && tape.ended && available > 0 && end.distance() != Window.INFINITE) {
      alike = end.rowsUpTo(tape.times, count, rows, available - 1);
    } else if (!future && slides && tape.dropped == 0) {
      alike = start.rowsUpTo(tape.times, count, rows, 0);
    }
    return alike > 0 ? alike : rows;
  }

  private boolean suitsDoubling(ScratchArrays scratch, int width, int rows) {
    return slides
        && width <= Math.min(DOUBLING_WIDTH, 2 * rows)
        && scratch.starts.first < scratch.starts.last
        && scratch.ends.first < scratch.ends.last
        && scratch.starts.isBanded()
        && scratch.ends.isBanded()
        && scratch.starts.furthest() < scratch.ends.nearest();
  }

  private void byDoubling(ScratchArrays scratch, int rows) {
    int core = scratch.starts.furthest();
    scratch.doubling.open(rows, flip);
    scratch.starts.addFringe(operand, true);
    scratch.ends.addFringe(operand, false);
    scratch.doubling.finish(
        operand.keys,
        count + core - operand.base,
        scratch.ends.nearest() - core,
        keys,
        count - base);
    count += rows;
    // The stack is built when it is next needed.
    low = scratch.starts.last;
    middle = low;
    high = scratch.ends.last;
  }

  /** Computes as many of so many rows as the stack lasts for. */
  private void byStack(SampleTimes tape, int most, int available) {
    ScratchArrays scratch = tape.scratch();
    int rows = most;
    if (slides) {
      low = start.of(tape.times, count, low, available);
      if (low >= middle) {
        high = end.of(tape.times, count, high, available);
        restack(low, high);
        middle = high;
      }
      rows = middle < available ? start.rowsUpTo(tape.times, count, most, middle) : most;
    }
    findEdges(tape, rows, available);
    int until = scratch.ends.first;
    best = Math.max(best, greatest(until));
    high = until;
    int stackBase = middle - bottom;
    long common = slides ? Math.max(best, suffixes[scratch.starts.last - stackBase]) : best;
    long entering = greatest(scratch.ends.last);
    long[] late = scratch.third(rows);
    if (entering > common) {
      scratch.ends.pick(prefixes(scratch, scratch.ends.last, common), high, late);
    } else {
      Arrays.fill(late, 0, rows, common);
    }
    long[] early = late;
    if (slides && suffixes[low - stackBase] > common) {
      early = scratch.second(rows);
      scratch.starts.pick(suffixes, stackBase, early);
    }
    addGreater(early, late, rows);
    best = Math.max(best, entering);
    low = slides ? scratch.starts.last : low;
    high = scratch.ends.last;
  }

  /** The greatest of the rows from {@link #high} up to another. */
  private long greatest(int until) {
    return greatest(operand.keys, high - operand.base, until - operand.base, flip);
  }

  /** The running value from a seed on, before each row from {@link #high} to another. */
  private long[] prefixes(ScratchArrays scratch, int until, long seed) {
    int size = until - high;
    long[] out = scratch.first(size + 1);
    long[] in = operand.keys;
    int first = high - operand.base;
    long prefix = seed;
    for (int place = 0; place < size; ) {
      int stop = Math.min(size, place + BLOCK);
      if (stop - place == BLOCK && greatest(in, first + place, first + stop, flip) <= prefix) {
        Arrays.fill(out, place, stop, prefix);
        place = stop;
      }
      for (; place < stop; place++) {
        out[place] = prefix;
        prefix = Math.max(prefix, in[first + place] ^ flip);
      }
    }
    out[size] = prefix;
    return out;
  }

  private void addGreater(long[] early, long[] late, int rows) {
    long back = flip;
    for (int i = 0; i < rows; i++) {
      late[i] = Math.max(early[i], late[i]) ^ back;
    }
    add(late, 0, rows);
  }

  /** Passes the shortest suffix first. */
  @Override
  public void transfer(StateChannel channel) {
    super.transfer(channel);
    int size = channel.passCount(stacked());
    if (size > bottom) {
      bottom = size;
      suffixes = ScratchArrays.atLeast(size + 1, suffixes);
      suffixes[size] = RobustnessBits.FALSE;
    }
    for (int place = bottom - 1; place >= bottom - size; place--) {
      suffixes[place] = channel.pass(suffixes[place]);
    }
    best = channel.pass(best);
  }
}
