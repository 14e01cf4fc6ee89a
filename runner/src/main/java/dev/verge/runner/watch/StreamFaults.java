package dev.verge.runner.watch;

import dev.verge.logs.SavedValues;
import dev.verge.logs.values.Fault;
import dev.verge.runner.report.TerminalStyle;
import dev.verge.runner.report.ValueFormat;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;

/** What has gone wrong with a stream: told as it happens, counted, and held against every run. */
public final class StreamFaults {
  private static final int TOLD_AT_ONCE = 10;
  private static final long TOLD_EVERY = 10_000_000_000L;

  private final PrintStream err;
  final Kind bad = new Kind();
  final Kind lost = new Kind();
  final Kind outages = new Kind();

  /** One kind of trouble. A flood of it is told once in a while. */
  final class Kind {
    private long count;
    private long times;
    private String first = "";
    private long told;
    private long lastTold;

    long count() {
      return count;
    }

    private void add(long amount, String what) {
      first = times++ == 0 ? what : first;
      count += amount;
      if (told < TOLD_AT_ONCE || System.nanoTime() - lastTold > TOLD_EVERY) {
        lastTold = System.nanoTime();
        note(++told < TOLD_AT_ONCE ? what : what + " (" + ValueFormat.count(count) + " so far)");
      }
    }
  }

  public StreamFaults(PrintStream err) {
    this.err = err;
  }

  /** Any thread may call this. */
  void note(String text) {
    err.println("note: " + TerminalStyle.harmless(text));
  }

  void bad(String place, String cause) {
    bad.add(1, "a bad message on " + place + ": " + cause);
  }

  /** The count is 0 if it is not known. */
  void lost(long count, String cause) {
    lost.add(
        count,
        (count == 0
                ? "samples may be missing"
                : ValueFormat.count(count, "message") + " went missing")
            + ": "
            + cause);
  }

  /** It is counted with the losses: the samples after its time were checked without it. */
  void lateReport(String tag, String location) {
    String place = location.isEmpty() ? "" : " for " + Fault.quote(location);
    lost.add(
        0,
        "a context report of "
            + Fault.quote(tag)
            + place
            + " came after samples that it could have changed (--reorder waits for such reports)");
  }

  void outage(String what) {
    outages.add(1, what);
  }

  /** Why no run can pass. */
  List<String> doubts() {
    List<String> doubts = new ArrayList<>();
    for (Kind kind : List.of(outages, lost, bad)) {
      if (kind.times > 0) {
        doubts.add(
            kind.first
                + (kind.times > 1 ? " (and " + ValueFormat.count(kind.times - 1) + " more)" : ""));
      }
    }
    return doubts;
  }

  void save(DataOutput out) throws IOException {
    for (Kind kind : List.of(outages, lost, bad)) {
      out.writeLong(kind.count);
      out.writeLong(kind.times);
      SavedValues.writeText(out, kind.first);
    }
  }

  void load(DataInput in) throws IOException {
    for (Kind kind : List.of(outages, lost, bad)) {
      kind.count = in.readLong();
      kind.times = in.readLong();
      kind.first = SavedValues.readText(in);
    }
  }
}
