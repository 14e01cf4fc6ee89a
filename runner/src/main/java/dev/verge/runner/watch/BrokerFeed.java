package dev.verge.runner.watch;

import dev.verge.brokers.BrokerAddress;
import dev.verge.brokers.BrokerEvent;
import dev.verge.brokers.MessageSource;
import dev.verge.logs.BrokerMessage;
import dev.verge.logs.LogOptions;
import dev.verge.logs.ReadRequest;
import dev.verge.logs.SavedValues;
import dev.verge.logs.live.BridgeLog;
import dev.verge.logs.live.MessageLog;
import dev.verge.logs.live.MessageStream;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.values.Fault;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Topics on brokers. Messages are read into rows, and positions move, where rows are checked. */
public final class BrokerFeed extends RowFeed {
  /** Among a forgetful broker's positions once it has been read, so that messages can be lost. */
  private static final String SUBSCRIBED = "subscribed";

  /** How long the end of a watch waits for what the brokers still hold, in nanoseconds. */
  private static final long CATCH_UP_PATIENCE = 20_000_000_000L;

  private final Subscriptions topics;
  private final MessageStream log;
  private final @Nullable ContextTopic reports;
  private final List<Line> lines = new ArrayList<>();
  private UUID session = UUID.randomUUID();
  private long left;
  private @Nullable Long endingSince;

  /** One broker. */
  private static final class Line {
    final String broker;

    /** Whether it keeps no numbered history, as Kafka does. */
    final boolean forgetful;

    /** Whether what comes after the last sample may show that the earlier ones were not all. */
    final boolean learnsLate;

    final Map<String, Long> positions = new HashMap<>();
    @Nullable MessageSource source;
    boolean reached;
    boolean up;
    boolean backlog;
    boolean caughtUp;

    Line(BrokerAddress address, boolean hasContext) {
      learnsLate = hasContext || Subscriptions.isBridge(address);
      broker = address.broker();
      forgetful = address.protocol() != BrokerAddress.Protocol.KAFKA;
    }

    MessageSource source() {
      return Objects.requireNonNull(source);
    }
  }

  /** It ends after {@code count} messages that are samples, or should have been. */
  public BrokerFeed(
      Subscriptions topics,
      Watcher.Job job,
      ReadRequest request,
      long count,
      StreamFaults trouble) {
    super(trouble);
    this.topics = topics;
    left = count;
    String name =
        topics.samples().stream().map(BrokerAddress::toString).collect(Collectors.joining(", "));
    log =
        Subscriptions.isBridge(topics.samples().getFirst())
            ? new BridgeLog(name, request)
            : new MessageLog(name, request, LogOptions.MOST_KEYS);
    reports =
        topics.context().isEmpty()
            ? null
            : new ContextTopic(
                job.specification(), job.options().context(), request.options().timeUnit());
    topics
        .byBroker()
        .forEach(
            group ->
                lines.add(new Line(group.getFirst(), topics.context().contains(group.getLast()))));
  }

  @Override
  ReadSession reading() {
    return log.reading();
  }

  @Override
  String identity() {
    return topics.identity();
  }

  @Override
  void prepare(boolean resumed) throws InterruptedException {
    for (int index = 0; index < lines.size(); index++) {
      Line line = lines.get(index);
      line.source = topics.source(index, session);
      line.source.prepare(line.positions, resumed);
      if (resumed && line.forgetful && !line.positions.isEmpty()) {
        trouble.outage("watch was restarted, and " + line.broker + " may not have kept everything");
      }
    }
  }

  @Override
  void start(Watcher watcher) {
    for (Line line : lines) {
      backlog(line, true, watcher.inbox);
      line.source().start(news -> hear(line, news, watcher));
    }
  }

  /** Runs on the sources' threads. The clock goes on in an outage, so that watchdogs fire. */
  private void hear(Line line, BrokerEvent news, Watcher watcher) throws InterruptedException {
    if (news instanceof BrokerEvent.Backlog(boolean waiting)) {
      backlog(line, waiting, watcher.inbox);
    } else if (news instanceof BrokerEvent.Failed(Throwable cause)) {
      watcher.inbox.fail(cause);
    } else {
      watcher.inbox.post(at -> take(line, news, at, watcher));
      if (news instanceof BrokerEvent.Down) {
        backlog(line, false, watcher.inbox);
      }
    }
  }

  private synchronized void backlog(Line line, boolean waiting, TaskQueue inbox) {
    if (waiting && !line.backlog) {
      inbox.holdClock();
    } else if (line.backlog && !waiting) {
      inbox.releaseClock();
    }
    line.backlog = waiting;
  }

  private void take(Line line, BrokerEvent news, long at, Watcher watcher) throws IOException {
    if (news instanceof BrokerEvent.Messages(List<BrokerEvent.Received> messages)) {
      check(line, messages, at, watcher);
    } else if (news instanceof BrokerEvent.Positions(Map<String, Long> next)) {
      line.positions.putAll(next);
      watcher.saveNow();
    } else if (news instanceof BrokerEvent.Lost(long count, String cause)) {
      trouble.lost(count, line.broker + ": " + cause);
    } else if (news instanceof BrokerEvent.Advertised offer && log instanceof BridgeLog bridge) {
      offer.wanted().accept(bridge.advertise(offer.topics()));
    } else if (news instanceof BrokerEvent.CaughtUp) {
      line.caughtUp = true;
    } else if (news instanceof BrokerEvent.Down(String cause)) {
      line.up = false;
      trouble.outage("the connection to " + line.broker + " was lost: " + cause);
    } else {
      line.reached = true;
      line.up = true;
      if (line.forgetful && line.positions.putIfAbsent(SUBSCRIBED, 0L) == null) {
        watcher.saveNow();
      }
      absences().forEach(it -> trouble.note("so far " + line.broker + " has " + it));
      trouble.note("reading from " + line.broker);
    }
  }

  private void check(Line line, List<BrokerEvent.Received> messages, long at, Watcher watcher)
      throws IOException {
    boolean wasOpen = left > 0;
    for (BrokerEvent.Received received : messages) {
      BrokerMessage message = received.message();
      boolean report = reports != null && topics.context().contains(received.address());
      // After the last sample only reports are read, to see whether any came late.
      boolean open = left > 0;
      try {
        if (reports != null && report) {
          reports.add(message, log.hasOwnClock(), watcher.runs, trouble);
        } else if (open && log.add(message)) {
          left--;
        }
      } catch (Fault fault) {
        left -= report ? 0 : 1;
        trouble.bad(place(line, received), fault.reason());
      }
      if (open) {
        line.positions.put(received.lane(), received.next());
      }
    }
    watcher.check(log.take(), at);
    long stamp = messages.getLast().message().stamp();
    watcher.lag(stamp < 0 ? 0 : Instant.EPOCH.until(Instant.now(), ChronoUnit.NANOS) - stamp);
    if (left == 0 && lines.stream().noneMatch(it -> it.learnsLate)) {
      watcher.end();
    } else if (left == 0 && wasOpen) {
      watcher.inbox.holdClock();
      watcher.endSoon();
    }
  }

  /** The inputs that a bridge has no topic for. An event among them would seem never to happen. */
  private List<String> absences() {
    return log instanceof BridgeLog ? reading().columns().absences() : List.of();
  }

  private static String place(Line line, BrokerEvent.Received received) {
    BrokerMessage message = received.message();
    return line.forgetful
        ? Fault.quote(message.topic().replace(BrokerMessage.KEY, String.valueOf(message.key())))
        : received.lane() + " at offset " + (received.next() - 1);
  }

  @Override
  boolean isCutOff() {
    return lines.stream().anyMatch(line -> !line.up);
  }

  @Override
  boolean catchUp() {
    if (endingSince == null) {
      endingSince = System.nanoTime();
      lines.forEach(line -> line.source().catchUp());
    }
    // A broker that is away has been counted as an outage.
    List<Line> awaited =
        lines.stream()
            .filter(line -> !line.caughtUp && (line.up || !line.reached))
            .filter(line -> left > 0 || line.learnsLate)
            .toList();
    if (System.nanoTime() - endingSince > CATCH_UP_PATIENCE) {
      awaited.forEach(line -> trouble.lost(0, line.broker + " held more when the watch ended"));
      return true;
    }
    return awaited.isEmpty();
  }

  @Override
  void stop(boolean drained) {
    if (lines.getFirst().reached) {
      absences().forEach(it -> trouble.lost(0, "the bridge had " + it));
    }
    if (isCutOff() && trouble.outages.count() == 0 && left > 0) {
      trouble.outage("a broker was never reached");
    }
  }

  @Override
  Runnable save(DataOutput out) throws IOException {
    SavedValues.writeText(out, session.toString());
    List<Runnable> releases = new ArrayList<>();
    for (Line line : lines) {
      Map<String, Long> positions = Map.copyOf(line.positions);
      SavedValues.writeNumbers(out, positions);
      releases.add(() -> line.source().release(positions));
    }
    log.save(out);
    if (reports != null) {
      reports.save(out);
    }
    return () -> releases.forEach(Runnable::run);
  }

  @Override
  void load(DataInput in) throws IOException {
    session = UUID.fromString(SavedValues.readText(in));
    for (Line line : lines) {
      SavedValues.readNumbers(in, line.positions);
    }
    log.load(in);
    if (reports != null) {
      reports.load(in);
    }
  }

  @Override
  public void close() {
    lines.stream().filter(line -> line.source != null).forEach(line -> line.source().close());
  }
}
