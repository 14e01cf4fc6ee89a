package dev.verge.signal;

import dev.verge.logic.Formula;
import dev.verge.logic.Trees;
import dev.verge.robustness.Bounds;
import dev.verge.robustness.CircuitBuilder;
import dev.verge.state.Channel;
import dev.verge.state.Stateful;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The bounds, at the present sample, of a formula in normal form that does not look ahead. */
public final class Instant implements Stateful {
  private final int slot;
  private final @Nullable Bounds past;
  private long lower;
  private long upper;

  /** {@code slots} says where each of {@link Trees#leaves} will be found. */
  public Instant(Formula formula, ToIntFunction<Formula> slots) {
    boolean plain = Trees.isPropositional(formula);
    slot = plain ? slots.applyAsInt(formula) : -1;
    past =
        plain
            ? null
            : new Bounds(() -> CircuitBuilder.robustness(slots).taps(List.of(formula)).build());
  }

  /** Whether it has past operators, so that it must see every sample exactly once. */
  public boolean remembers() {
    return past != null;
  }

  /** Takes a sample, with the bounds of propositional formulas by slot. */
  public void sample(long time, long[] lowerKeys, long[] upperKeys) {
    if (past == null) {
      lower = lowerKeys[slot];
      upper = upperKeys[slot];
    } else {
      past.add(time, time, lowerKeys, upperKeys);
      lower = past.lower().tap(0).key(0);
      upper = past.upper().tap(0).key(0);
      past.take(0, 1);
    }
  }

  public long lower() {
    return lower;
  }

  public long upper() {
    return upper;
  }

  @Override
  public void transfer(Channel channel) {
    lower = channel.pass(lower);
    upper = channel.pass(upper);
    if (past != null) {
      past.transfer(channel);
    }
  }
}
