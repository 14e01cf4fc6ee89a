package dev.verge.engine.probability.montecarlo;

import dev.verge.VergeException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Workers with scratch space of their own, who share out numbered jobs among threads. */
public final class WorkerPool<W> {
  private final int most;
  private final Supplier<W> factory;
  private final List<W> workers = new ArrayList<>();

  public WorkerPool(int threads, Supplier<W> factory) {
    most = Math.min(threads, Runtime.getRuntime().availableProcessors());
    this.factory = factory;
  }

  /**
   * Does each job once, on at most so many threads. Each thread asks its worker for the function
   * that does one. An interrupt of the caller stops them all, after the jobs in hand.
   */
  public void run(int jobs, int threads, Function<W, IntConsumer> hire) {
    int count = Math.clamp(Math.min(jobs, threads), 1, most);
    while (workers.size() < count) {
      workers.add(factory.get());
    }
    Thread caller = Thread.currentThread();
    AtomicInteger next = new AtomicInteger();
    List<IntConsumer> hired = workers.stream().limit(count).map(hire).toList();
    (count > 1 ? hired.parallelStream() : hired.stream())
        .forEach(
            worker -> {
              for (int job = next.getAndIncrement(); job < jobs; job = next.getAndIncrement()) {
                if (caller.isInterrupted()) {
                  next.set(jobs);
                  throw new VergeException("interrupted");
                }
                worker.accept(job);
              }
            });
  }
}
