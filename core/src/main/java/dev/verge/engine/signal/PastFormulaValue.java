package dev.verge.engine.signal;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.window.live.LiveRobustness;
import dev.verge.engine.window.live.WindowTemplate;
import org.jspecify.annotations.Nullable;

/**
 * The bounds, at the present sample, of a formula in normal form that does not look ahead, and of
 * its margin. Where no other formula was given for the margin, it is the robustness.
 */
public final class PastFormulaValue implements Stateful {
  private final int slot;
  private final int marginSlot;
  private final @Nullable LiveRobustness past;
  private long lower;
  private long upper;
  private long marginLower;
  private long marginUpper;

  /** For a formula without temporal operators, whose values will be in those slots. */
  public PastFormulaValue(int slot, int marginSlot) {
    this.slot = slot;
    this.marginSlot = marginSlot;
    past = null;
  }

  /** For a formula with past operators. */
  public PastFormulaValue(WindowTemplate template) {
    slot = 0;
    marginSlot = 0;
    past = new LiveRobustness(template);
  }

  /** Whether it has past operators, so that it must see every sample exactly once. */
  public boolean remembers() {
    return past != null;
  }

  /** Where its values are, if it has no past operators. */
  public int slot() {
    return slot;
  }

  public int marginSlot() {
    return marginSlot;
  }

  /** Takes a sample, with the bounds of propositional formulas by slot. */
  public void sample(long time, long[] lowerLeaves, long[] upperLeaves) {
    if (past == null) {
      lower = lowerLeaves[slot];
      upper = upperLeaves[slot];
      marginLower = lowerLeaves[marginSlot];
      marginUpper = upperLeaves[marginSlot];
    } else {
      past.sample(time, time, lowerLeaves, upperLeaves);
      lower = past.lower();
      upper = past.upper();
      marginLower = past.secondLower();
      marginUpper = past.secondUpper();
    }
  }

  /** Whether the lower bounds reach these. */
  public boolean isAtLeast(long robustness, long margin) {
    return lower >= robustness && marginLower >= margin;
  }

  public long lower() {
    return lower;
  }

  public long upper() {
    return upper;
  }

  public long marginLower() {
    return hasMargin() ? marginLower : lower;
  }

  public long marginUpper() {
    return hasMargin() ? marginUpper : upper;
  }

  /**
   * After a snapshot that had no margin, its past windows may start empty. Wherever that changes
   * its truth, the robustness stands in.
   */
  private boolean hasMargin() {
    return ((marginLower ^ lower) | (marginUpper ^ upper)) >= 0;
  }

  @Override
  public void transfer(StateChannel channel) {
    lower = channel.pass(lower);
    upper = channel.pass(upper);
    marginLower = channel.version() < 2 ? lower : channel.pass(marginLower);
    marginUpper = channel.version() < 2 ? upper : channel.pass(marginUpper);
    if (past != null) {
      past.transfer(channel);
    }
  }
}
