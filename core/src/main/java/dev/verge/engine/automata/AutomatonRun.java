package dev.verge.engine.automata;

import dev.verge.Verdict;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.lang.logic.Formula;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** One run of a {@link AutomatonMonitor}. A step allocates nothing. */
public final class AutomatonRun implements Stateful {
  private static final List<Verdict> VERDICTS = List.of(Verdict.values());

  private final @Nullable StateSet cursor;
  private final boolean all;
  private final AutomatonRun[] parts;
  private int prospects;
  private Verdict verdict = Verdict.UNKNOWN;

  AutomatonRun(MonitorPart part, ToIntFunction<Formula> slots) {
    switch (part) {
      case MonitorPart.Whole(TransitionTable table) -> {
        cursor = new StateSet(table, table.atoms().stream().mapToInt(slots).toArray());
        all = true;
        parts = new AutomatonRun[0];
      }
      case MonitorPart.Split split -> {
        cursor = null;
        all = split.all();
        parts =
            split.parts().stream()
                .map(each -> new AutomatonRun(each, slots))
                .toArray(AutomatonRun[]::new);
      }
    }
  }

  /**
   * Takes a sample.
   *
   * @param lower the lower bounds of the atoms' robustness, by slot
   * @param upper the upper bounds
   */
  public Verdict step(long[] lower, long[] upper) {
    if (advance(lower, upper) && !verdict.isPermanent()) {
      verdict = VerdictFlags.verdict(prospects);
    }
    return verdict;
  }

  /** The verdict after the last sample. */
  public Verdict verdict() {
    return verdict;
  }

  /** Whether a sample whose atoms are as true as the last one's would change nothing. */
  public boolean isResting() {
    boolean resting = cursor == null || cursor.isResting();
    for (AutomatonRun part : parts) {
      resting &= part.isResting();
    }
    return resting;
  }

  private boolean advance(long[] lower, long[] upper) {
    if (cursor != null) {
      boolean changed = cursor.step(lower, upper);
      prospects = cursor.prospects();
      return changed;
    }
    boolean changed = false;
    int combined = all ? VerdictFlags.SATISFIED : VerdictFlags.VIOLATED;
    for (AutomatonRun part : parts) {
      changed |= part.advance(lower, upper);
      combined = VerdictFlags.combine(all, combined, part.prospects);
    }
    prospects = combined;
    return changed;
  }

  @Override
  public void transfer(StateChannel channel) {
    verdict = VERDICTS.get(channel.pass(VERDICTS.indexOf(verdict)));
    if (cursor != null) {
      cursor.transfer(channel);
    }
    for (AutomatonRun part : parts) {
      part.transfer(channel);
    }
  }
}
