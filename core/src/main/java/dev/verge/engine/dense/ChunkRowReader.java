package dev.verge.engine.dense;

import dev.verge.engine.window.Chunk;
import java.util.Arrays;

/** Reads a chunk a row at a time, as robustness values by slot. */
public final class ChunkRowReader {
  public final long[] lower;
  public final long[] upper;
  private final int[] slots;
  private final long[][] lowerColumns;
  private final long[][] upperColumns;

  public ChunkRowReader(int[] slots) {
    this.slots = slots;
    lower = new long[Arrays.stream(slots).max().orElseThrow() + 1];
    upper = new long[lower.length];
    lowerColumns = new long[slots.length][0];
    upperColumns = new long[slots.length][0];
  }

  public void open(Chunk chunk) {
    for (int index = 0; index < slots.length; index++) {
      lowerColumns[index] = chunk.lower(slots[index]);
      upperColumns[index] = chunk.upper(slots[index]);
    }
  }

  public void read(int row) {
    for (int index = 0; index < slots.length; index++) {
      lower[slots[index]] = lowerColumns[index][row];
      upper[slots[index]] = upperColumns[index][row];
    }
  }
}
