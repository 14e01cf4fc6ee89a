package dev.verge.brokers;

import dev.verge.VergeException;
import java.io.IOException;
import java.net.UnknownHostException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A thread that holds a connection, and makes it again whenever it breaks. */
public final class ReconnectingLink implements AutoCloseable {
  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 2_000;
  private static final int FIRST_ATTEMPTS = 5;

  private final String broker;
  private final BrokerEvent.Listener listener;
  private final Thread thread;
  private volatile boolean closed;
  private boolean everUp;
  private volatile boolean up;

  /** One connection's life. */
  @FunctionalInterface
  public interface Session {
    /** Connects, calls {@link ReconnectingLink#up}, and works until the connection breaks. */
    void run(ReconnectingLink link) throws IOException, InterruptedException;
  }

  /**
   * A first connection that fails is tried a few times more only if the failure is {@code passing}.
   * Otherwise the address or login is probably wrong.
   */
  public ReconnectingLink(
      String broker,
      BrokerEvent.Listener listener,
      Predicate<IOException> passing,
      Session session) {
    this.broker = broker;
    this.listener = listener;
    thread = start(broker, listener, () -> keep(session, passing));
  }

  /** Work that ends when it is interrupted. */
  @FunctionalInterface
  public interface Work {
    void run() throws InterruptedException;
  }

  /** Starts a thread whose failure, if it has one, goes to the listener. */
  public static Thread start(String name, BrokerEvent.Listener listener, Work work) {
    Runnable guarded =
        () -> {
          try {
            try {
              work.run();
            } catch (RuntimeException | Error failure) {
              listener.accept(new BrokerEvent.Failed(failure));
            }
          } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
          }
        };
    return Thread.ofPlatform().name(name).daemon().start(guarded);
  }

  public void up() throws InterruptedException {
    everUp = true;
    up = true;
    listener.accept(new BrokerEvent.Up());
  }

  private void keep(Session session, Predicate<IOException> passing) throws InterruptedException {
    int attempts = 0;
    for (long pause = 0;
        !closed;
        pause = Math.clamp(2 * pause, FIRST_PAUSE_MILLIS, LONGEST_PAUSE_MILLIS)) {
      try {
        Thread.sleep(pause);
        session.run(this);
      } catch (IOException e) {
        if (!everUp && (!passing.test(e) || ++attempts == FIRST_ATTEMPTS)) {
          throw new VergeException("cannot connect to " + broker + ": " + cause(e), e);
        }
        if (up && !closed) {
          up = false;
          pause = FIRST_PAUSE_MILLIS;
          listener.accept(new BrokerEvent.Down(cause(e)));
        }
      }
    }
  }

  /** A failure and its causes, from the outside in. */
  public static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
  }

  /** The innermost words of a failure: the outer ones only say that something failed. */
  public static String cause(Throwable failure) {
    String words = "the connection broke";
    for (Throwable inner : causes(failure).toList()) {
      String message = inner.getMessage();
      if (inner instanceof UnknownHostException) {
        return "the host's name is not known";
      } else if (inner instanceof CertPathBuilderException
          || inner instanceof CertPathValidatorException) {
        return "its certificate is not trusted (" + message + ")";
      }
      words = message == null ? words : message;
    }
    return words;
  }

  @Override
  public void close() {
    closed = true;
    stop(thread);
  }

  /** Interrupts a thread, and gives it a moment to say goodbye. */
  public static void stop(Thread thread) {
    thread.interrupt();
    try {
      thread.join(3_000);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
