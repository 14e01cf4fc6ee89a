package dev.verge.runner.watch;

import dev.verge.engine.clock.RecordingSpan;
import dev.verge.groups.Grouping;
import dev.verge.logs.LogOptions;
import dev.verge.logs.ReadRequest;
import dev.verge.logs.live.PipedLog;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.runner.report.ValueFormat;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;

/** Standard input, read on a thread of its own so that waiting for it can end. */
public final class PipeFeed extends RowFeed {
  private static final String NAME = "standard input";

  private final PipedLog log;
  private boolean begun;
  private boolean lost;
  // Whether rows may have been read that the saved state does not have.
  private boolean ahead;

  /** If {@code lasting}, its state is saved. */
  public PipeFeed(InputStream in, ReadRequest request, boolean lasting, StreamFaults trouble) {
    super(trouble);
    log = new PipedLog(in, NAME, request, lasting);
  }

  @Override
  ReadSession reading() {
    return log.reading();
  }

  @Override
  Grouping grouping() {
    LogOptions options = reading().options();
    return options.reorder().isEmpty() && options.databases().isEmpty()
        ? Grouping.ONE_TABLE
        : Grouping.STREAM;
  }

  @Override
  String identity() {
    return NAME;
  }

  @Override
  void start(Watcher watcher) {
    startReader(watcher, () -> read(watcher));
  }

  private void read(Watcher watcher) throws InterruptedException {
    for (RowBlock next; (next = log.read()) != null; ) {
      RowBlock rows = next;
      watcher.inbox.post(at -> check(rows, at, watcher));
    }
    watcher.inbox.post(
        at -> {
          log.end();
          noteLoss();
          watcher.end();
        });
  }

  private void check(RowBlock rows, long at, Watcher watcher) throws IOException {
    boolean gap = !begun && ahead;
    if (!begun) {
      begun = true;
      ahead = true;
      watcher.saveNow();
    }
    log.accept(rows);
    if (gap && !log.overlaps()) {
      trouble.lost(0, "the last watch ended abruptly, and this stream repeats none of its rows");
    }
    for (RowBlock finished; (finished = log.finished()) != null; ) {
      watcher.check(finished, at);
    }
    if (rows.size() == 0) {
      if (reading().options().key() == null) {
        long start = reading().extent().first();
        watcher.runs.beginInSilence(new RecordingSpan(start, start, 0, true, Set.of()), at);
      }
      watcher.runs.advanceTo(rows.settled());
    }
    noteLoss();
    watcher.lag(watcher.inbox.now() - at);
  }

  /** A stream may say that its writer lost data, as candump's does. */
  private void noteLoss() {
    if (!lost && log.reading().cutShort().isPresent()) {
      lost = true;
      trouble.lost(0, log.reading().cutShort().get());
    }
  }

  @Override
  void stop(boolean drained) {
    ahead &= !(begun && drained);
  }

  @Override
  Runnable save(DataOutput out) throws IOException {
    out.writeBoolean(ahead);
    log.save(out);
    return () -> {};
  }

  @Override
  void load(DataInput in) throws IOException {
    ahead = in.readBoolean();
    log.load(in);
    trouble.note("the state goes on after " + ValueFormat.count(log.rows(), "row"));
  }
}
