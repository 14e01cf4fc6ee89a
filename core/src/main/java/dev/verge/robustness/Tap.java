package dev.verge.robustness;

import dev.verge.state.Channel;

/** Reads a column in order. The tape keeps every row that has not been taken. */
public final class Tap extends Node {
  private static final int BATCH = 1024;

  private final Tape tape;
  private final Node source;

  Tap(Tape tape, Node source) {
    this.tape = tape;
    this.source = source;
  }

  /** How many final rows wait to be taken. */
  public int available() {
    return source.count - count;
  }

  /** The key of a waiting row; 0 is the first. */
  public long key(int row) {
    return source.keys[count + row];
  }

  public long time(int row) {
    return tape.times[count + row];
  }

  /** Writes the robustness of every waiting row. */
  public void copyTo(double[] target, int at) {
    // Apart from the move to doubles, which is scalar, the loop is vectorised.
    int rows = available();
    long[] bits = tape.scratch(0, Math.min(rows, BATCH));
    for (int done = 0; done < rows; done += BATCH) {
      int batch = Math.min(BATCH, rows - done);
      System.arraycopy(source.keys, count + done, bits, 0, batch);
      for (int row = 0; row < batch; row++) {
        bits[row] = Keys.flip(bits[row]);
      }
      for (int row = 0; row < batch; row++) {
        target[at + done + row] = Double.longBitsToDouble(bits[row]);
      }
    }
  }

  public void take(int rows) {
    count += rows;
  }

  @Override
  void move(int rows, int capacity) {
    count -= rows;
  }

  @Override
  public void transfer(Channel channel) {
    count = channel.pass(count);
  }
}
