package dev.verge.cli.watch;

import dev.verge.logs.Arrivals;
import dev.verge.logs.LiveLog;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;

/** Reads a stream on a thread of its own, so that waiting for it can time out or be interrupted. */
final class Inbox implements AutoCloseable {
  /** What the reader hands over. */
  sealed interface Delivery {}

  /** Rows, and the time by {@link #now} at which they were read. */
  record Rows(Arrivals arrivals, long at) implements Delivery {}

  record Silence() implements Delivery {}

  record End() implements Delivery {}

  private record Failure(Throwable cause) implements Delivery {}

  private final BlockingQueue<Delivery> queue = new ArrayBlockingQueue<>(16);
  private final Thread reader;
  private volatile long stalled;

  Inbox(LiveLog stream) {
    reader = Thread.ofPlatform().name("verge-reader").daemon().unstarted(() -> read(stream));
    reader.start();
  }

  /**
   * A wall clock that stands still while the reader waits for room: rows that the monitor was too
   * busy to read are not a silence.
   */
  long now() {
    return System.nanoTime() - stalled;
  }

  /** Waits for a delivery. What the stream threw is thrown here, after the rows before it. */
  Delivery take(long patienceNanos) throws InterruptedException {
    Delivery delivery = queue.poll(patienceNanos, TimeUnit.NANOSECONDS);
    if (delivery instanceof Failure(Throwable cause)) {
      if (cause instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) cause;
    }
    return delivery == null ? new Silence() : delivery;
  }

  private void read(LiveLog stream) {
    try {
      Delivery delivery;
      do {
        delivery = receive(stream);
        if (!queue.offer(delivery)) {
          long since = now();
          queue.put(delivery);
          stalled = System.nanoTime() - since;
        }
      } while (delivery instanceof Rows);
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private Delivery receive(LiveLog stream) {
    try {
      Arrivals arrivals = stream.next();
      return arrivals == null ? new End() : new Rows(arrivals, now());
    } catch (RuntimeException | Error failure) {
      return new Failure(failure);
    }
  }

  @Override
  public void close() {
    reader.interrupt();
  }
}
