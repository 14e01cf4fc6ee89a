package dev.verge.offline;

import dev.verge.Options;
import dev.verge.engine.clock.RecordingClock;
import dev.verge.engine.term.CellColumns;
import dev.verge.engine.term.Cells;
import dev.verge.engine.term.KeyColumns;
import dev.verge.engine.window.ScratchArrays;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.Plan;
import java.lang.ref.SoftReference;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** The arrays and circuits of a check, which another check of the same plan can use after it. */
final class CheckWorkspace {
  final SoftReference<CheckWorkspace> handle = new SoftReference<>(this);
  final Plan plan;
  final SampleSpacing spacing = new SampleSpacing();
  final ScratchArrays scratch = new ScratchArrays();
  final KeyColumns keys;
  final WitnessHistory trail;

  private final IdentityHashMap<CompiledRequirement, RequirementCircuits> circuits;
  private @Nullable CellColumns values;
  private @Nullable SampleFeed feed;

  CheckWorkspace(Plan plan) {
    this.plan = plan;
    keys = new KeyColumns(plan.allLeaves());
    trail = new WitnessHistory(plan);
    circuits = new IdentityHashMap<>(plan.compiledRequirements().size());
  }

  /** The columns of a check's cells. */
  CellColumns values(Cells cells) {
    values = values == null ? new CellColumns(cells) : values.reusedFor(cells);
    return values;
  }

  /** A feed that has had no sample. */
  SampleFeed feed(Plan own, Options options, @Nullable RecordingClock shared) {
    if (feed == null || shared != null || !feed.resetFor(own, options)) {
      feed = new SampleFeed(this, own, options, shared);
    }
    return feed;
  }

  RequirementCircuits circuits(CompiledRequirement compiled) {
    return circuits.computeIfAbsent(compiled, it -> new RequirementCircuits(it, plan.slots()));
  }

  /** Forgets the last log. */
  void reset() {
    trail.reset();
    circuits.values().forEach(RequirementCircuits::reset);
  }
}
