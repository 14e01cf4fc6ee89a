package dev.verge.logs;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stream whose rows are handed over as they arrive. It is for one thread at a time. */
public interface LiveLog {
  /** The nanoseconds of silence, beyond {@link LogOptions#reorder}, after which held rows leave. */
  long REORDER_GRACE = 250_000_000;

  /**
   * The rows that have arrived, or null at the end. It waits for one row, and never for more. A
   * stream that ends with no samples is an error.
   *
   * <p>Rows keep their order, late ones too. With {@link LogOptions#reorder}, a row is held until
   * one that much later arrives or its key falls silent, and rows are sorted and merged as in a
   * {@link Recording}.
   */
  @Nullable Arrivals next();

  /** Where each input came from. It is complete once {@link #next} has returned null. */
  List<Binding> bindings();

  /** How to show times. It is settled once {@link #next} has returned rows. */
  TimeStyle timeStyle();
}
