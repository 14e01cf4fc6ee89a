package dev.verge.studio.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Gives the {@link WorkerProcess} its jobs in turn, and replaces it when one is cancelled or
 * overruns.
 */
final class WorkerQueue implements AutoCloseable {
  private static final int MAX_WAITING = 32;

  private static final class Job {
    final CompletableFuture<byte[]> answer = new CompletableFuture<>();
  }

  private final List<String> main;
  private final Duration limit;
  private final ExecutorService turns =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
  private final Map<String, Job> open = new ConcurrentHashMap<>();
  private WorkerProcess worker;
  private @Nullable Job running;
  private boolean closed;

  WorkerQueue(List<String> main, Duration limit) throws IOException {
    this.main = main;
    this.limit = limit;
    worker = new WorkerProcess(main);
  }

  /** The worker's answer, or a JSON object with the {@code error} that ended the job. */
  byte[] run(String id, Map<String, String> fields) throws RequestRefusal, IOException {
    Job job = new Job();
    if (open.size() >= MAX_WAITING || open.putIfAbsent(id, job) != null) {
      throw new RequestRefusal(429, "too many requests are waiting");
    }
    turns.execute(() -> work(job, fields));
    try {
      return job.answer.get();
    } catch (CancellationException | InterruptedException e) {
      return error("Cancelled.");
    } catch (ExecutionException e) {
      return error(
          e.getCause() instanceof TimeoutException
              ? "Stopped at the studio's limit of "
                  + limit.toSeconds()
                  + " s. 'verge check' has no such limit."
              : "The process that judges logs ended unexpectedly. It may have run out of memory.");
    } finally {
      open.remove(id);
      abandon(job);
    }
  }

  void cancel(String id) {
    Job job = open.get(id);
    if (job != null) {
      job.answer.cancel(false);
    }
  }

  private void work(Job job, Map<String, String> fields) {
    try {
      WorkerProcess taken = take(job);
      if (taken != null) {
        var unused = job.answer.orTimeout(limit.toMillis(), TimeUnit.MILLISECONDS);
        byte[] answer = taken.ask(fields);
        release(job);
        job.answer.complete(answer);
      }
    } catch (IOException e) {
      job.answer.completeExceptionally(e);
    }
  }

  /** Null if the job is already over. A worker that is still taken has failed. */
  private synchronized @Nullable WorkerProcess take(Job job) throws IOException {
    if (running != null) {
      abandon(running);
    }
    running = job.answer.isDone() ? null : job;
    return running == null ? null : worker;
  }

  private synchronized void release(Job job) {
    running = job.equals(running) ? null : running;
  }

  private synchronized void abandon(Job job) throws IOException {
    if (job.equals(running) && !closed) {
      running = null;
      worker.stop();
      worker = new WorkerProcess(main);
    }
  }

  /** The message must need no escapes. */
  static byte[] error(String message) {
    return ("{\"error\": \"" + message + "\"}").getBytes(UTF_8);
  }

  @Override
  public synchronized void close() {
    closed = true;
    turns.shutdownNow();
    worker.stop();
  }
}
