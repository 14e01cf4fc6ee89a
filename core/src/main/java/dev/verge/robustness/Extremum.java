package dev.verge.robustness;

import dev.verge.logic.Window;
import dev.verge.state.Channel;

/** {@code F} and {@code O}: the greatest key in a window. As duals, {@code G} and {@code H}. */
final class Extremum extends Fold {
  /**
   * Up to this width, doubling beats the two stacks, on a JVM that vectorises the maximum of longs.
   */
  private static final int DOUBLING_WIDTH = Runtime.version().feature() >= 25 ? 128 : 0;

  private final Node operand;
  private long[] suffixes = {};
  private long best = Keys.FALSE;

  Extremum(boolean future, boolean dual, Window window, Node operand) {
    super(future, dual, window);
    this.operand = operand;
  }

  @Override
  int available() {
    return operand.count;
  }

  @Override
  void push(int row) {
    best = Math.max(best, operand.keys[row] ^ flip);
  }

  @Override
  void restack(int start, int end) {
    long[] in = operand.keys;
    long[] stack = suffixes;
    long suffix = Keys.FALSE;
    int row = end - 1;
    // Two rows at a time halve the chain of dependent comparisons.
    for (; row > start; row -= 2) {
      long later = in[row] ^ flip;
      stack[row] = Math.max(suffix, later);
      suffix = Math.max(suffix, Math.max(later, in[row - 1] ^ flip));
      stack[row - 1] = suffix;
    }
    if (row == start) {
      stack[row] = Math.max(suffix, in[row] ^ flip);
    }
    best = Keys.FALSE;
  }

  @Override
  long running() {
    return best ^ flip;
  }

  @Override
  long withSuffix(int row) {
    return Math.max(suffixes[row], best) ^ flip;
  }

  @Override
  void glide(Tape tape, int rows) {
    int width = high - low;
    if (width == 0 || width > DOUBLING_WIDTH || rows < 2 * width + 16) {
      super.glide(tape, rows);
      return;
    }
    int length = rows + width - 1;
    long[] spans = tape.scratch(0, length);
    long[] later = tape.scratch(1, length);
    System.arraycopy(operand.keys, low + 1, spans, 0, length);
    for (int span = 1; span < width; span *= 2) {
      int reach = Math.min(span, width - span);
      length -= reach;
      System.arraycopy(spans, reach, later, 0, length);
      Junction.combine(flip != 0, spans, later, spans, 0, length);
    }
    System.arraycopy(spans, 0, keys, count, rows);
    low += rows;
    high += rows;
    count += rows;
    middle = low;
  }

  /**
   * The general step with its state in registers, for as long as each window gains at most two
   * rows.
   */
  @Override
  void drift(long[] times, int available, long distance) {
    long[] in = operand.keys;
    long[] stack = suffixes;
    long[] out = keys;
    long running = best;
    int end = high;
    int row = count;
    for (int last = middle; row < last && end + 2 < available; row++) {
      long limit = times[row] + distance + 1;
      if (times[end + 2] - limit < 0) {
        break;
      }
      int first = end - 1 + (int) ((times[end] - limit) >>> 63);
      end = first + 1 + (int) ((times[end + 1] - limit) >>> 63);
      running = Math.max(running, Math.max(in[first] ^ flip, in[end - 1] ^ flip));
      out[row] = Math.max(stack[row], running) ^ flip;
    }
    best = running;
    high = end;
    low = row - 1;
    count = row;
  }

  @Override
  void slide(int rows) {
    long[] in = operand.keys;
    long[] stack = suffixes;
    long[] out = keys;
    long running = best;
    int next = high;
    int suffix = low + 1;
    int at = count;
    for (int i = 0; i < rows - 1; i += 2) {
      long earlier = in[next + i] ^ flip;
      out[at + i] = Math.max(stack[suffix + i], Math.max(running, earlier)) ^ flip;
      running = Math.max(running, Math.max(earlier, in[next + i + 1] ^ flip));
      out[at + i + 1] = Math.max(stack[suffix + i + 1], running) ^ flip;
    }
    if (rows % 2 == 1) {
      running = Math.max(running, in[next + rows - 1] ^ flip);
      out[at + rows - 1] = Math.max(stack[suffix + rows - 1], running) ^ flip;
    }
    best = running;
  }

  @Override
  void move(int rows, int capacity) {
    suffixes = moved(suffixes, rows, middle, capacity);
    super.move(rows, capacity);
  }

  @Override
  public void transfer(Channel channel) {
    super.transfer(channel);
    suffixes = channel.pass(suffixes, middle);
    best = channel.pass(best);
  }
}
