package dev.verge.logs.order;

import dev.verge.VergeException;
import dev.verge.logs.rows.Reading;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.rows.Rows;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A live source that yields an empty block at each tick of a silence, and times its waiting. */
final class Patience implements RowSource {
  static final long TICK = 10_000_000;

  private final RowSource source;
  private final Reading reading;
  private final ExecutorService reader =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
  private @Nullable Future<@Nullable Rows> pending;
  private long waited;

  Patience(RowSource source, Reading reading) {
    this.source = source;
    this.reading = reading;
  }

  /**
   * The nanoseconds spent in {@link #next}. Time that the caller spends elsewhere is no silence.
   */
  long waited() {
    return waited;
  }

  @Override
  public @Nullable Rows next() {
    long start = System.nanoTime();
    try {
      if (pending == null) {
        pending = reader.<@Nullable Rows>submit(source::next);
      }
      Rows rows = pending.get(TICK, TimeUnit.NANOSECONDS);
      pending = null;
      if (rows == null) {
        reader.shutdown();
      }
      return rows;
    } catch (TimeoutException silence) {
      return reading.newRows(0);
    } catch (InterruptedException e) {
      reader.shutdownNow();
      Thread.currentThread().interrupt();
      throw new VergeException("interrupted", e);
    } catch (ExecutionException e) {
      reader.shutdown();
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } finally {
      waited += System.nanoTime() - start;
    }
  }

  @Override
  public void close() {
    reader.shutdownNow();
    source.close();
  }
}
