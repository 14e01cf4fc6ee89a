package dev.verge.fleet.depot;

import dev.verge.Context;
import dev.verge.Signal;
import dev.verge.fleet.message.Parcel;
import dev.verge.logs.Saved;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.jspecify.annotations.Nullable;

/** The reports from a topic. Every task has all of them, and its monitors share them. */
public final class Reports {
  /** How long a report is kept once every vehicle is past the one that replaces it. */
  private static final long KEPT = 3_600_000_000_000L;

  private final Context context;
  private final List<Signal> inputs;
  private boolean changed;
  private long forgotten;

  Reports(Context context, List<Signal> inputs) {
    this.context = context;
    this.inputs = inputs;
  }

  /** Returns whether it says anything new of its time. */
  boolean add(Parcel.Report report) {
    Signal.Source anywhere = new Signal.Reports(report.tag(), null);
    boolean news =
        differs(report, report.location())
            || (differs(report, null)
                && inputs.stream().map(Signal::source).anyMatch(anywhere::equals));
    context.add(report.location(), report.tag(), report.time(), report.value());
    changed = true;
    return news;
  }

  /** Whether it changes the latest value for a location or, given null, for any. */
  private boolean differs(Parcel.Report report, @Nullable String location) {
    Map.Entry<Long, String> known =
        context.reports(report.tag(), location).floorEntry(report.time());
    return known == null || !known.getValue().equals(report.value());
  }

  /** Says that no vehicle is behind a time. */
  void reached(long time) {
    if (changed && time > forgotten + KEPT + KEPT / 10) {
      forgotten = time - KEPT;
      context.forgetBefore(forgotten);
    }
  }

  /** All of them, if any has come since the last call. */
  public Optional<byte[]> save() throws IOException {
    if (!changed) {
      return Optional.empty();
    }
    changed = false;
    DataOutputSerializer out = new DataOutputSerializer(1024);
    Saved.writeReports(out, context);
    return Optional.of(out.getCopyOfBuffer());
  }

  public void load(byte[] saved) throws IOException {
    Saved.readReports(new DataInputDeserializer(saved), context);
  }
}
