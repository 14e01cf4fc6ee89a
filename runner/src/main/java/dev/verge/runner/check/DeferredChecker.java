package dev.verge.runner.check;

import dev.verge.Checker;
import dev.verge.Log;
import dev.verge.Report;
import dev.verge.engine.clock.RecordedRows;
import dev.verge.groups.GroupedChecker;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds a short run's samples, which take less memory than a checker does. Of very many short runs,
 * only one then has a checker at a time.
 */
final class DeferredChecker {
  private static final int MAX_PIECES = 16;
  private static final int MAX_SAMPLES = 256;

  private final Supplier<GroupedChecker> factory;
  private final Supplier<Checker> tables;
  private final List<RecordedRows> held = new ArrayList<>(2);
  private long samples;
  private @Nullable GroupedChecker checker;
  private @Nullable Report report;

  DeferredChecker(Supplier<GroupedChecker> factory, Supplier<Checker> tables) {
    this.tables = tables;
    this.factory = factory;
  }

  void add(RecordedRows piece) {
    held.add(piece);
    samples += piece.all().size();
    if (checker != null || samples > MAX_SAMPLES || held.size() > MAX_PIECES) {
      checker = caughtUp();
    }
  }

  /** Ends the run, and lets go of all but its report. */
  Report finish() {
    report = report != null ? report : isTable() ? checkTable() : caughtUp().finish();
    checker = null;
    return report;
  }

  /** Whether the whole run is held, and every group has the same samples in it. */
  @SuppressWarnings("ReferenceEquality") // The reader gives one log for all if they are the same.
  private boolean isTable() {
    for (RecordedRows piece : held) {
      for (Log own : piece.byGroup()) {
        if (own != piece.all() || piece.span() != null) {
          return false;
        }
      }
    }
    return checker == null;
  }

  /** That takes one plan, and not one for each group. */
  private Report checkTable() {
    Checker whole = tables.get();
    held.forEach(piece -> whole.add(piece.all()));
    held.clear();
    return whole.finish();
  }

  private GroupedChecker caughtUp() {
    GroupedChecker current = checker != null ? checker : factory.get();
    held.forEach(current::add);
    held.clear();
    return current;
  }
}
