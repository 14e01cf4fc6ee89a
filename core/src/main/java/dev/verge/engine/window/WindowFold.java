package dev.verge.engine.window;

import dev.verge.engine.state.StateChannel;
import dev.verge.lang.logic.Window;

/**
 * A monoid folded over a sliding window, at a constant cost for each sample whatever its width.
 *
 * <p>The window is the rows from {@code low} to {@code high}, in two parts. For those before {@code
 * middle}, the fold of each suffix is on a stack. Those after it are folded into one running value.
 * When {@code low} reaches {@code middle}, the stack is built afresh.
 *
 * <p>Subclasses fold towards true; their duals flip every key on the way in and out.
 */
abstract class WindowFold extends ColumnNode {
  /** The fold of a wide window seldom changes, so blocks of so many rows are tested at once. */
  static final int BLOCK = 64;

  final boolean future;

  /** All ones for the dual operator, else zero. */
  final long flip;

  final WindowEdge start;
  final WindowEdge end;

  int low;
  int middle;
  int high;

  private final long to;
  private final ColumnNode first;
  private final ColumnNode last;

  /** False if the window reaches back without bound, so that {@code low} never moves. */
  final boolean slides;

  /** It has one operand or two. */
  WindowFold(boolean future, boolean dual, Window window, ColumnNode... operands) {
    super(operands);
    this.future = future;
    first = operands[0];
    last = operands[operands.length - 1];
    flip = dual ? -1 : 0;
    to = window.to();
    slides = future || window.isBounded();
    long from = window.from();
    if (future) {
      start = from == 0 ? WindowEdge.rowsOn(0) : WindowEdge.laterThan(from - 1);
      end = WindowEdge.laterThan(to);
    } else {
      start = WindowEdge.laterThan(-to - 1);
      end = from == 0 ? WindowEdge.rowsOn(1) : WindowEdge.laterThan(-from);
    }
  }

  /** Folds a row into the running value. */
  abstract void push(int row);

  /** Stacks the suffix folds of a range of rows, the shortest first; empties the running value. */
  abstract void restack(int from, int until);

  /** The running value, flipped back. */
  abstract long running();

  /** The fold of the suffix at a place in the stack and the running value, flipped back. */
  abstract long withSuffix(int depth);

  @Override
  final void advance(SampleTimes tape) {
    long[] times = tape.times;
    int available = Math.min(first.count, last.count);
    int ready = future ? closedRows(tape, available) : available;
    reserve(ready);
    while (count < ready) {
      if (ready - count >= ScratchArrays.FEW) {
        hurry(tape, ScratchArrays.batch(ready - count), available);
      } else {
        emitNext(times, available);
      }
    }
  }

  /** The first row whose future window may yet get another row. */
  private int closedRows(SampleTimes tape, int available) {
    if (available == tape.size && tape.ended) {
      return available;
    }
    long next = available < tape.size ? tape.times[available] : tape.closed + 1;
    return to == Window.INFINITE
        ? count
        : WindowEdge.firstBeyond(tape.times, count, available, next, -to - 1);
  }

  /** Computes at least one of so many rows, and at best all. */
  void hurry(SampleTimes tape, int rows, int available) {
    findEdges(tape, rows, available);
    emitEach(tape.scratch(), rows);
  }

  final void emitNext(long[] times, int available) {
    emit(
        slides ? start.of(times, count, low, available) : low,
        end.of(times, count, high, available));
  }

  /** Finds where the windows of the next rows start, if they slide, and where they end. */
  final void findEdges(SampleTimes tape, int rows, int available) {
    if (slides) {
      tape.scratch().starts.of(start, tape, count, rows, low, available);
    }
    tape.scratch().ends.of(end, tape, count, rows, high, available);
  }

  /** Computes the rows whose edges have been found, one by one. */
  final void emitEach(ScratchArrays scratch, int rows) {
    int[] highs = scratch.ends.edges();
    int[] lows = slides ? scratch.starts.edges() : highs;
    for (int i = 0; i < rows; i++) {
      emit(slides ? lows[i] : low, highs[i]);
    }
  }

  /** Computes the next row, whose window is from one row to another. */
  final void emit(int from, int until) {
    while (high < until) {
      push(high++);
    }
    low = from;
    if (low >= middle && slides) {
      restack(low, high);
      middle = high;
    }
    keys[count++ - base] = low < middle ? withSuffix(middle - 1 - low) : running();
  }

  /** The greatest of some keys, each flipped. */
  static long greatest(long[] keys, int from, int to, long flip) {
    long found = RobustnessBits.FALSE;
    for (int i = from; i < to; i++) {
      found = Math.max(found, keys[i] ^ flip);
    }
    return found;
  }

  /** How many suffixes on the stack are still in the window. */
  final int stacked() {
    return Math.max(0, middle - low);
  }

  @Override
  final int oldest() {
    if (future) {
      return count;
    }
    return slides ? low : high;
  }

  @Override
  final void renumber(int rows) {
    super.renumber(rows);
    high -= rows;
    if (slides) {
      low = Math.max(0, low - rows);
      middle = Math.max(0, middle - rows);
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    super.transfer(channel);
    low = channel.pass(low);
    middle = channel.pass(middle);
    high = channel.pass(high);
  }
}
