package dev.verge.offline;

import dev.verge.Options;
import dev.verge.Signal;
import dev.verge.engine.clock.RecordingClock;
import dev.verge.engine.state.StateCopy;
import dev.verge.plan.CurrentSample;
import dev.verge.plan.Plan;
import org.jspecify.annotations.Nullable;

/**
 * What comes before and after the requirements in a check: the inputs, the stages and the rules.
 * Where a log is one table, the next check with the same options resets it, as a monitor is reset.
 */
final class SampleFeed {
  final RecordingClock clock;
  final CurrentSample present;
  final ChunkBuilder rows;

  private final Plan plan;
  private final Options options;
  private @Nullable ActionFinder actions;

  /** Null if it serves one check only. */
  private final @Nullable StateCopy fresh;

  /** {@code shared} is the clock of a recording, if the log is part of one. */
  SampleFeed(
      CheckWorkspace workspace, Plan plan, Options options, @Nullable RecordingClock shared) {
    this.plan = plan;
    this.options = options;
    clock = shared == null ? new RecordingClock() : shared;
    present = new CurrentSample(plan, options, clock);
    rows = new ChunkBuilder(workspace, present);
    // The checks of a P and of bindings attach themselves to the rows.
    boolean reusable = shared == null && plan.chances().isEmpty() && !plan.binds();
    if (reusable) {
      actions();
    }
    fresh = reusable ? StateCopy.of(present) : null;
  }

  /** Null if none are listed. Ask only once the clock knows whether there are several topics. */
  @Nullable ActionFinder actions() {
    if (actions == null && options.actions() && !plan.rules().isEmpty()) {
      actions = new ActionFinder(plan, present, options, clock, rows);
    }
    return actions;
  }

  /** Forgets the last log if it can serve a check of a table with these. Returns whether it can. */
  @SuppressWarnings("ReferenceEquality") // Comparing plans would take longer than a short check.
  boolean resetFor(Plan wanted, Options asked) {
    if (fresh == null || wanted != plan || !isAlike(asked)) {
      return false;
    }
    fresh.restore(present);
    if (actions != null) {
      actions.reset();
    }
    return true;
  }

  private boolean isAlike(Options asked) {
    for (Signal signal : plan.model().signals()) {
      if (signal.source() instanceof Signal.Reports) {
        return asked.equals(options);
      }
    }
    return asked.withContext(options.context()).equals(options);
  }
}
