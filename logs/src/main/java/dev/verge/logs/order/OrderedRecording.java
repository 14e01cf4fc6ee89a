package dev.verge.logs.order;

import dev.verge.logs.ColumnBinding;
import dev.verge.logs.Recording;
import dev.verge.logs.TimeStyle;
import dev.verge.logs.objects.FrameAssembler;
import dev.verge.logs.rows.Extent;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.rows.RowSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One or more logs, as the batches that a checker takes. */
public final class OrderedRecording implements Recording {
  private final List<ReadSession> logs;
  private final List<RowSource> readers;
  private final long bytesTotal;
  private final RowSource source;
  private final TimeExcerpt excerpt;
  private final RecordingSpans spans;
  private final KeyBatcher batches;
  private boolean started;
  private boolean ended;

  /** Takes each log's rows as its reader gives them. */
  public OrderedRecording(List<ReadSession> logs, List<RowSource> readers, long bytesTotal) {
    this.logs = logs;
    this.readers = readers;
    this.bytesTotal = bytesTotal;
    boolean alone = logs.size() == 1;
    boolean namesKnown = true;
    List<RowSource> ordered = new ArrayList<>();
    for (int index = 0; index < logs.size(); index++) {
      ReadSession log = logs.get(index);
      RowSource rows = new RowFinisher(notEmpty(readers.get(index), log, alone), log, alone);
      boolean sort = log.isUnsorted() || log.options().reorder().isPresent();
      ordered.add(FrameAssembler.of(sort ? new RowSorter(rows, log, alone) : rows, log, alone));
      namesKnown &= !log.namesComeLate();
    }
    if (namesKnown) {
      LogValidation.requireColumns(logs);
    }
    source = alone ? ordered.getFirst() : new LogMerger(ordered, logs);
    excerpt = new TimeExcerpt(logs.getFirst());
    spans = new RecordingSpans(logs, excerpt);
    batches = new KeyBatcher(logs.getFirst(), spans);
  }

  @Override
  public @Nullable Batch next() {
    Batch batch;
    while ((batch = batches.poll()) == null && !ended) {
      RowBlock rows = source.next();
      if (rows == null) {
        ended = true;
        LogValidation.requireColumns(logs);
        LogValidation.requireOneUnit(logs);
        finish();
      } else if (rows.size() > 0) {
        if (!started) {
          LogValidation.requireOneClock(logs);
          started = true;
        }
        spans.add(rows);
        batches.add(excerpt.isWhole() ? rows : excerpt.of(rows, spans.whole().first()));
      }
    }
    return batch;
  }

  /** Refuses a log with no samples, unless it is merged with others and feeds no input. */
  private static RowSource notEmpty(RowSource source, ReadSession log, boolean alone) {
    boolean[] fine = {!alone && log.isUnsorted() && log.columns().bindings().isEmpty()};
    return () -> {
      RowBlock rows = source.next();
      if (rows == null && !fine[0] && !LogValidation.tellsBySilence(log)) {
        throw LogValidation.noSamples(log);
      }
      fine[0] |= rows != null && rows.size() > 0;
      return rows;
    };
  }

  private void finish() {
    Extent whole = spans.whole();
    if (!batches.isEmpty()) {
      batches.finish();
    } else if (logs.stream().anyMatch(LogValidation::tellsBySilence) && excerpt.meets(whole)) {
      batches.finishWithoutRows();
    } else {
      throw whole.messages() > 0 && (started || !excerpt.meets(whole))
          ? logs.getFirst().error(excerpt.isEmptyIn(whole.first(), whole.last()))
          : LogValidation.noSamples(logs.getFirst());
    }
  }

  @Override
  public boolean isEnding() {
    return ended;
  }

  @Override
  public List<ColumnBinding> bindings() {
    return LogValidation.bindings(logs);
  }

  @Override
  public TimeStyle timeStyle() {
    return logs.getFirst().timeStyle();
  }

  @Override
  public long bytesRead() {
    return Math.min(logs.stream().mapToLong(ReadSession::bytesRead).sum(), bytesTotal);
  }

  @Override
  public long bytesTotal() {
    return bytesTotal;
  }

  @Override
  public Optional<String> cutShort() {
    return logs.stream().flatMap(log -> log.cutShort().stream()).findFirst();
  }

  @Override
  public void close() {
    readers.forEach(RowSource::close);
  }
}
