package dev.verge.logs;

import dev.verge.Log;
import dev.verge.engine.clock.RecordedRows;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A recorded log, read a batch at a time in constant memory. It is for one thread at a time. */
public interface Recording extends AutoCloseable {
  /**
   * Consecutive samples of one run, in arrays that the reader never touches again. There is a
   * column under the name of each requested input, of the class that fits its type.
   *
   * @param key the value of the key column; empty if there is none
   */
  record Batch(String key, RecordedRows rows) {
    /** The samples of all inputs together. */
    public Log samples() {
      return rows.all();
    }
  }

  /**
   * The next samples, or null at the end. Within a key, times never fall, and rows at one time that
   * agree are merged. A log with no samples is an error.
   */
  @Nullable Batch next();

  /** Whether the last batch, and each that is still to come, is known to be the last of its key. */
  default boolean isEnding() {
    return false;
  }

  /** Where each input came from. It is complete once {@link #next} has returned null. */
  List<ColumnBinding> bindings();

  /** How to show times. It is settled once {@link #next} has returned a batch. */
  TimeStyle timeStyle();

  /** How many of the {@link #bytesTotal} have been read. Any thread may ask. */
  long bytesRead();

  /** The size on disk. */
  long bytesTotal();

  /**
   * If the recording stops before its proper end, a sentence that says where; known once {@link
   * #next} has returned null. Such a recording must not count as a clean pass.
   */
  Optional<String> cutShort();

  @Override
  void close();
}
