package dev.verge.runner.watch;

import java.io.IOException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Work that other threads hand to the watcher's, and the wall clock that goes with it. */
final class TaskQueue {
  /** Runs on the watcher's thread, with the time by {@link #now} at which it was posted. */
  @FunctionalInterface
  interface Task {
    void run(long at) throws IOException;
  }

  record Delivery(Task task, long at) {}

  static final int CAPACITY = 16;

  private final BlockingQueue<Delivery> queue = new ArrayBlockingQueue<>(CAPACITY);
  private int holds;
  private long heldAt;
  private long lost;

  /**
   * A wall clock that stands still while a reader waits for room or has a backlog: rows that have
   * yet to be read are not a silence.
   */
  synchronized long now() {
    return holds > 0 ? heldAt : System.nanoTime() - lost;
  }

  synchronized void holdClock() {
    heldAt = now();
    holds++;
  }

  synchronized void releaseClock() {
    holds--;
    lost = System.nanoTime() - heldAt;
  }

  /** Waits for room. */
  void post(Task task) throws InterruptedException {
    Delivery delivery = new Delivery(task, now());
    if (!queue.offer(delivery)) {
      holdClock();
      try {
        queue.put(delivery);
      } finally {
        releaseClock();
      }
    }
  }

  /** Has an unchecked failure thrown where the work is done, after the work before it. */
  void fail(Throwable failure) throws InterruptedException {
    post(
        at -> {
          if (failure instanceof Error error) {
            throw error;
          }
          throw (RuntimeException) failure;
        });
  }

  /** Null if nothing comes in time. */
  @Nullable Delivery take(long patienceNanos) throws InterruptedException {
    return queue.poll(patienceNanos, TimeUnit.NANOSECONDS);
  }
}
