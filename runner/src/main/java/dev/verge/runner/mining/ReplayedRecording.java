package dev.verge.runner.mining;

import dev.verge.logs.ColumnBinding;
import dev.verge.logs.Recording;
import dev.verge.logs.TimeStyle;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A recording whose batches are in memory. */
record ReplayedRecording(
    List<Batch> batches,
    Iterator<Batch> rest,
    List<ColumnBinding> bindings,
    TimeStyle timeStyle,
    Optional<String> cutShort)
    implements Recording {

  /** Reads another to its end. */
  static ReplayedRecording of(Recording recording) throws InterruptedException {
    List<Batch> batches = new ArrayList<>();
    for (Batch batch = recording.next(); batch != null; batch = recording.next()) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      batches.add(batch);
    }
    return new ReplayedRecording(
        batches,
        batches.iterator(),
        recording.bindings(),
        recording.timeStyle(),
        recording.cutShort());
  }

  /** The same from its start. */
  Recording again() {
    return new ReplayedRecording(batches, batches.iterator(), bindings, timeStyle, cutShort);
  }

  @Override
  public @Nullable Batch next() {
    return rest.hasNext() ? rest.next() : null;
  }

  @Override
  public long bytesRead() {
    return 0;
  }

  @Override
  public long bytesTotal() {
    return 0;
  }

  @Override
  public void close() {}
}
