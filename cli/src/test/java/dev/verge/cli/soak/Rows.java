package dev.verge.cli.soak;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * An endless log at 100 Hz. Apart from its time and its number, each row is like an earlier one.
 */
final class Rows {
  static final long START_MS = 1_700_000_000_000L;
  static final int PERIOD_MS = 10;
  static final int PING_EVERY = 50;

  /** After so many rows the signals repeat. */
  static final int CYCLE = 39_000;

  private final byte[][] signals = new byte[CYCLE][];
  private final byte[] buffer = new byte[1 << 16];
  private int size;

  Rows() {
    Arrays.setAll(signals, row -> signals(row).getBytes(StandardCharsets.US_ASCII));
  }

  /** A sawtooth from 0 to 9, once in two seconds. */
  static int x(long row) {
    return (int) (row % 200 / 20);
  }

  static int level(long row) {
    return (int) (row % 1500 / 500);
  }

  private static String signals(int row) {
    int y = row % 130 / 12;
    String z = row % 1000 == 999 ? "NaN" : row % 3000 > 2800 ? "" : Integer.toString(y);
    String ping = row % PING_EVERY == 0 ? "1" : "";
    return "," + x(row) + "," + y + "," + z + ",0," + level(row) + "," + ping + ",";
  }

  /** Writes the rows from one to another, the header before row 0, and a mark in the very last. */
  void write(long from, long to, long total, OutputStream out) throws IOException {
    if (from == 0) {
      out.write("time_ms,row,x,y,z,w,level,ping,last\n".getBytes(StandardCharsets.US_ASCII));
    }
    for (long row = from; row < to; row++) {
      number(START_MS + row * PERIOD_MS);
      buffer[size++] = ',';
      number(row);
      byte[] rest = signals[(int) (row % CYCLE)];
      System.arraycopy(rest, 0, buffer, size, rest.length);
      size += rest.length;
      if (row == total - 1) {
        number(1);
      }
      buffer[size++] = '\n';
      if (size > buffer.length - 100 || row == to - 1) {
        out.write(buffer, 0, size);
        size = 0;
      }
    }
    out.flush();
  }

  private void number(long value) {
    byte[] digits = Long.toString(value).getBytes(StandardCharsets.US_ASCII);
    System.arraycopy(digits, 0, buffer, size, digits.length);
    size += digits.length;
  }
}
