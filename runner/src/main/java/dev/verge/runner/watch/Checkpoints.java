package dev.verge.runner.watch;

import dev.verge.VergeException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Saves a watch's state from time to time. It is taken between two deliveries, and written by
 * another thread once every line before it has arrived: a line may be repeated, but is never lost.
 */
final class Checkpoints implements AutoCloseable {
  private static final long EVERY = 1_000_000_000;

  /** Checking goes on for at least this many times as long as it pauses to take the state. */
  private static final int RATIO = 10;

  private static final Duration FOR_EVER = Duration.ofDays(36_500);

  private final StateFile file;
  private final WatchState state;
  private final List<EventPublisher> publishers;
  private final ExecutorService writer =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().name("verge-state").daemon().factory());
  private CompletableFuture<Void> writing = CompletableFuture.completedFuture(null);
  private long takenAt = System.nanoTime();
  private long cost;
  private int size = 1 << 10;
  private boolean changed;
  private boolean urgent;

  Checkpoints(StateFile file, WatchState state, List<EventPublisher> publishers) {
    this.file = file;
    this.state = state;
    this.publishers = publishers;
  }

  /** Loads what the file holds, and says whether it held anything. */
  boolean resume() throws IOException {
    byte[] found = file.takeFound();
    if (found != null) {
      try {
        state.load(new DataInputStream(new ByteArrayInputStream(found)));
      } catch (VergeException e) {
        throw file.refuse(String.valueOf(e.getMessage()).replace("snapshot", "state"));
      }
    }
    return found != null;
  }

  /** A change that is urgent, as an action is, does not wait for the next second. */
  void changed(boolean soon) {
    changed = true;
    urgent |= soon;
  }

  /** Whether there is something to save, or a failure to look out for. */
  boolean isPending() {
    return changed || writing.state() != Future.State.SUCCESS;
  }

  void saveIfDue() throws IOException {
    if (writing.isDone()) {
      await();
      long since = System.nanoTime() - takenAt;
      if (changed && since > RATIO * cost && (urgent || since > EVERY)) {
        begin();
      }
    }
  }

  void saveNow() throws IOException {
    await();
    begin();
    await();
  }

  private void begin() throws IOException {
    long start = System.nanoTime();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(size + size / 8);
    Runnable afterwards = state.save(new DataOutputStream(bytes));
    long[] posted = publishers.stream().mapToLong(it -> it.outbox().posted()).toArray();
    size = bytes.size();
    changed = false;
    urgent = false;
    takenAt = System.nanoTime();
    cost = takenAt - start;
    writing =
        CompletableFuture.runAsync(
            () -> {
              if (awaitLines(posted)) {
                file.write(bytes.toByteArray());
                afterwards.run();
              }
            },
            writer);
  }

  private boolean awaitLines(long[] posted) {
    try {
      for (int index = 0; index < posted.length; index++) {
        publishers.get(index).outbox().awaitConfirmed(posted[index], FOR_EVER);
      }
      return true;
    } catch (InterruptedException closed) {
      return false;
    }
  }

  /** An interrupt does not end the wait: it must not cut a delivery in two. */
  private void await() {
    try {
      writing.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** A state that is still waiting for its lines is given up, and leaves no draft behind. */
  @Override
  public void close() {
    writer.shutdownNow();
    writer.close();
  }
}
