package dev.verge.runner.watch;

import dev.verge.brokers.BrokerEvent;
import dev.verge.brokers.ReconnectingLink;
import dev.verge.groups.Grouping;
import dev.verge.logs.ColumnBinding;
import dev.verge.logs.TimeStyle;
import dev.verge.logs.rows.ColumnMatcher;
import dev.verge.logs.rows.ReadSession;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a watch gets its rows. Its methods are called on the watcher's thread. */
public abstract sealed class RowFeed implements AutoCloseable
    permits PipeFeed, BrokerFeed, ReplayFeed {
  final StreamFaults trouble;
  private @Nullable Thread reader;

  RowFeed(StreamFaults trouble) {
    this.trouble = trouble;
  }

  abstract ReadSession reading();

  /** What its samples come from. A saved state must have had the same. */
  Grouping grouping() {
    return Grouping.STREAM;
  }

  TimeStyle timeStyle() {
    return reading().timeStyle();
  }

  /** Where the inputs came from. If there was {@code anySample}, those never fed get a note. */
  List<ColumnBinding> bindings(boolean anySample) {
    ColumnMatcher columns = reading().columns();
    if (anySample) {
      columns.absences().forEach(absence -> trouble.note("the stream had " + absence));
    }
    return columns.bindings();
  }

  /** If a stream that has ended is not whole, a sentence that says where. */
  Optional<String> cutShort() {
    return Optional.empty();
  }

  /** What a saved state must have been reading, in words. */
  abstract String identity();

  /** Gets ready, after any {@link #load}, and changes nothing that a saved state relies on. */
  void prepare(boolean resumed) throws InterruptedException {}

  /** Starts the threads that post to the watcher's inbox. */
  abstract void start(Watcher watcher);

  /** Starts a thread that reads until this is closed. Its failure is thrown by the watcher. */
  final void startReader(Watcher watcher, ReconnectingLink.Work work) {
    BrokerEvent.Listener failures =
        news -> {
          if (news instanceof BrokerEvent.Failed(Throwable cause)) {
            watcher.inbox.fail(cause);
          }
        };
    reader = ReconnectingLink.start("verge-reader", failures, work);
  }

  /** Whether a connection is away, so that silence says nothing. */
  boolean isCutOff() {
    return false;
  }

  /**
   * Asked again and again once the watch is to end: whether all that was sent until then has been
   * taken, or is known to be missing.
   */
  boolean catchUp() {
    return true;
  }

  /** Says that no more is taken, and whether all that had been read was. */
  abstract void stop(boolean drained);

  /** Writes where it stands. What it returns is run, on any thread, once that is on disk. */
  abstract Runnable save(DataOutput out) throws IOException;

  abstract void load(DataInput in) throws IOException;

  @Override
  public void close() {
    if (reader != null) {
      reader.interrupt();
    }
  }
}
