package dev.verge.logs.rows;

import org.jspecify.annotations.Nullable;

/** A log's rows, a block at a time. */
public interface RowSource extends AutoCloseable {
  /** The next block, which may be empty and belongs to the caller; null at the end. */
  @Nullable RowBlock next();

  /** Frees a file. A source that only works on the rows of another does not close that. */
  @Override
  default void close() {}
}
