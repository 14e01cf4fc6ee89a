package dev.verge.automata;

import dev.verge.Verdict;
import dev.verge.logic.Formula;
import dev.verge.state.Channel;
import dev.verge.state.Stateful;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** One run of a {@link Decider}. A step allocates nothing. */
public final class Decision implements Stateful {
  private static final List<Verdict> VERDICTS = List.of(Verdict.values());

  private final @Nullable Cursor cursor;
  private final boolean all;
  private final Decision[] parts;
  private int prospects;
  private Verdict verdict = Verdict.UNKNOWN;

  Decision(Part part, ToIntFunction<Formula> slots) {
    switch (part) {
      case Part.Whole(Table table) -> {
        cursor = new Cursor(table, table.atoms().stream().mapToInt(slots).toArray());
        all = true;
        parts = new Decision[0];
      }
      case Part.Split split -> {
        cursor = null;
        all = split.all();
        parts =
            split.parts().stream().map(each -> new Decision(each, slots)).toArray(Decision[]::new);
      }
    }
  }

  /**
   * Takes a sample.
   *
   * @param lower the atoms' keys, by slot, under the worst reading of missing data
   * @param upper those under the best
   */
  public Verdict step(long[] lower, long[] upper) {
    if (advance(lower, upper) && !verdict.isPermanent()) {
      verdict = Prospects.verdict(prospects);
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
    for (Decision part : parts) {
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
    int combined = all ? Prospects.SATISFIED : Prospects.VIOLATED;
    for (Decision part : parts) {
      changed |= part.advance(lower, upper);
      combined = Prospects.combine(all, combined, part.prospects);
    }
    prospects = combined;
    return changed;
  }

  @Override
  public void transfer(Channel channel) {
    verdict = VERDICTS.get(channel.pass(VERDICTS.indexOf(verdict)));
    if (cursor != null) {
      cursor.transfer(channel);
    }
    for (Decision part : parts) {
      part.transfer(channel);
    }
  }
}
