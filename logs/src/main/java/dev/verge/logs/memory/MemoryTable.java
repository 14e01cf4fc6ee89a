package dev.verge.logs.memory;

import java.util.List;
import java.util.function.IntFunction;

/**
 * A table in memory.
 *
 * @param index the column that gives the times if none is named as a time column is; else -1
 * @param columns gives a column by its position, and is asked only for those in use
 */
public record MemoryTable(
    List<String> names, int rows, int index, IntFunction<MemoryColumn> columns) {
  public static MemoryTable of(
      String[] names, int rows, int index, IntFunction<MemoryColumn> columns) {
    return new MemoryTable(List.of(names), rows, index, columns);
  }
}
