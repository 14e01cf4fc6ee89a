package dev.verge.brokers;

import dev.verge.VergeException;
import dev.verge.brokers.MessageSender.Letter;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Sends messages in order, each at least once, and holds them while the broker is away. */
public final class Outbox implements AutoCloseable {
  private static final long MOST_BYTES = 8 << 20;
  private static final int OVERHEAD = 64;

  private final BrokerAddress address;
  private final Deque<Letter> waiting = new ArrayDeque<>();
  private final Deque<Flight> flying = new ArrayDeque<>();
  private final ReconnectingLink link;
  private long bytes;
  private long posted;
  private long confirmed;
  private @Nullable Throwable failure;
  private volatile boolean closed;

  private static final class Flight {
    final Letter letter;
    boolean landed;

    Flight(Letter letter) {
      this.letter = letter;
    }
  }

  public Outbox(BrokerAddress address, MessageSender.Opener opener, BrokerEvent.Listener listener) {
    this.address = address;
    BrokerEvent.Listener noting =
        news -> {
          if (news instanceof BrokerEvent.Failed(Throwable cause)) {
            fail(cause);
          }
          listener.accept(news);
        };
    link =
        new ReconnectingLink(
            address.broker(), noting, failure -> false, connection -> carry(opener, connection));
  }

  /** It never waits: call {@link #awaitRoom} from time to time. */
  public synchronized void post(Letter letter) {
    waiting.add(letter);
    bytes += letter.payload().length + OVERHEAD;
    posted++;
    notifyAll();
  }

  public synchronized long posted() {
    return posted;
  }

  /** How many messages the broker has yet to confirm. */
  public synchronized long unconfirmed() {
    return posted - confirmed;
  }

  public synchronized void awaitRoom() throws InterruptedException {
    while (bytes > MOST_BYTES && failure == null) {
      wait();
    }
    rethrow();
  }

  /** Waits until the first so many messages are confirmed, unless none is for too long. */
  public synchronized void awaitConfirmed(long count, Duration patience)
      throws InterruptedException {
    long seen = confirmed;
    for (long since = System.nanoTime(); confirmed < count; ) {
      rethrow();
      if (confirmed > seen) {
        seen = confirmed;
        since = System.nanoTime();
      } else if (System.nanoTime() - since > patience.toNanos()) {
        throw new VergeException(
            "cannot write to "
                + address
                + ": "
                + unconfirmed()
                + " of its messages did not arrive");
      }
      wait(100);
    }
  }

  private void rethrow() {
    if (failure != null) {
      throw failure instanceof VergeException known ? known : new IllegalStateException(failure);
    }
  }

  private synchronized void fail(Throwable cause) {
    failure = cause;
    notifyAll();
  }

  private void carry(MessageSender.Opener opener, ReconnectingLink connection)
      throws IOException, InterruptedException {
    try (MessageSender carrier = opener.open()) {
      connection.up();
      var unused = carrier.failure().thenRun(this::wake);
      while (true) {
        Flight flight = next(carrier);
        carrier.send(flight.letter, () -> land(flight));
      }
    } finally {
      recall();
    }
  }

  private synchronized Flight next(MessageSender carrier) throws IOException, InterruptedException {
    while (!carrier.failure().isDone()) {
      if (closed) {
        throw new InterruptedException(); // a client may have swallowed the interrupt
      } else if (!waiting.isEmpty() && flying.size() < MessageSender.WINDOW) {
        flying.add(new Flight(waiting.remove()));
        return flying.getLast();
      }
      wait();
    }
    Exception cause = carrier.failure().join();
    if (cause instanceof IOException passing) {
      throw passing;
    }
    throw new VergeException(
        "cannot write to " + address + ": " + ReconnectingLink.cause(cause), cause);
  }

  private synchronized void land(Flight flight) {
    flight.landed = true;
    while (!flying.isEmpty() && flying.getFirst().landed) {
      bytes -= flying.remove().letter.payload().length + OVERHEAD;
      confirmed++;
    }
    notifyAll();
  }

  /** What was not confirmed is sent again, first. */
  private synchronized void recall() {
    while (!flying.isEmpty()) {
      waiting.addFirst(flying.removeLast().letter);
    }
  }

  private synchronized void wake() {
    notifyAll();
  }

  @Override
  public void close() {
    closed = true;
    link.close();
  }
}
