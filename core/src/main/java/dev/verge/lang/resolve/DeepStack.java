package dev.verge.lang.resolve;

import dev.verge.VergeException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Runs work on another thread, so that deep nesting does not depend on the caller's stack. */
public final class DeepStack {
  /** Ample for the deepest nesting allowed; only the pages that are touched cost memory. */
  private static final long STACK_BYTES = 128L << 20;

  /** A thread waits a second for more, since starting it takes longer than setting a constant. */
  private static final ExecutorService THREADS =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          1,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          DeepStack::newThread);

  private DeepStack() {}

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(null, work, "verge-resolver", STACK_BYTES);
    thread.setDaemon(true);
    return thread;
  }

  /**
   * The same for brief work that has been done before and changes nothing. It is first tried on the
   * caller's stack, since a change of threads would take longer than the work.
   */
  public static <T> T callIfNeeded(String name, Supplier<T> work) {
    try {
      return work.get();
    } catch (StackOverflowError tooShallow) {
      return call(name, work::get);
    }
  }

  /** Waits for work on the specification of that name, and throws what it throws. */
  public static <T> T call(String name, Callable<T> work) {
    try {
      return THREADS.submit(work).get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new VergeException(name + ": interrupted", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException fault) {
        throw fault;
      } else if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IllegalStateException(e);
    }
  }
}
