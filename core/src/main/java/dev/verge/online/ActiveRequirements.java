package dev.verge.online;

import dev.verge.engine.verdict.VerdictTracker;
import dev.verge.engine.window.live.CertainStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The requirements and series that still need samples, as chains, which cost less than short loops.
 */
final class ActiveRequirements {
  /** With more requirements than this, one pass over the keys is cheaper than asking each. */
  private static final int FEW = 3;

  /** By slot, the least key at which all the requirements that read it stay quiet. */
  private long[] floors = {};

  /** Whether {@link #floors} is up to date, and is worth a look. */
  private boolean screening;

  /** Whether a requirement has worked since the floors were last looked at. */
  private boolean stirred;

  private int active;
  private List<LiveRequirement> requirements = List.of();
  private @Nullable LiveRequirement judged;
  private @Nullable LiveSeries followed;

  /** Runs when the chains have been linked afresh. */
  private final Runnable relinked;

  /**
   * Whether the rules must run. A requirement sets it when its {@code violated} or {@code unknown}
   * is true, or has just been.
   */
  boolean flagged;

  ActiveRequirements(Runnable relinked) {
    this.relinked = relinked;
  }

  void enrol(List<LiveRequirement> all) {
    requirements = all;
    int slots = 0;
    for (LiveRequirement each : all) {
      slots = Math.max(slots, Math.max(each.quietSlot(), each.marginSlot) + 1);
    }
    floors = new long[slots];
    update();
  }

  /**
   * Links the chains afresh. One that leaves keeps its link, so a walk that stands on it can go on.
   */
  void update() {
    stir();
    active = 0;
    judged = null;
    followed = null;
    relinked.run();
    for (int index = requirements.size() - 1; index >= 0; index--) {
      LiveRequirement requirement = requirements.get(index);
      if (!requirement.isFinished()) {
        requirement.next = judged;
        judged = requirement;
        active++;
      }
      if (requirement.series.isFollowed()) {
        requirement.series.next = followed;
        followed = requirement.series;
      }
    }
  }

  void sample(long time, long closed, long[] lower, long[] upper) {
    // The JIT makes better code of a call that is in no loop.
    if (judged != null && judged.next == null) {
      if (judged.wants(lower)) {
        judged.sample(time, closed, lower, upper);
      }
    } else if (judged != null && !(screening && isQuiet(lower))) {
      for (LiveRequirement each = judged; each != null; each = each.next) {
        if (each.wants(lower)) {
          each.sample(time, closed, lower, upper);
        }
      }
      if (stirred && active > FEW) {
        screen();
      }
    }
  }

  boolean followsSeries() {
    return followed != null;
  }

  /**
   * Gives every series a sample. Returns the {@link LiveSeries#shortcut} of the only one; else
   * null.
   */
  @Nullable CertainStream follow(long time, long closed, long[] lower, long[] upper) {
    for (LiveSeries each = followed; each != null; each = each.next) {
      each.sample(time, closed, lower, upper);
    }
    return judged == null && !flagged && followed != null && followed.next == null
        ? followed.shortcut()
        : null;
  }

  private boolean isQuiet(long[] lower) {
    long[] least = floors;
    for (int slot = 0; slot < least.length; slot++) {
      if (lower[slot] < least[slot]) {
        return false;
      }
    }
    return true;
  }

  private void screen() {
    stirred = false;
    screening = false;
    for (LiveRequirement each = judged; each != null; each = each.next) {
      if (each.quietFrom() == VerdictTracker.RESTLESS) {
        return;
      }
    }
    Arrays.fill(floors, Long.MIN_VALUE);
    for (LiveRequirement each = judged; each != null; each = each.next) {
      floors[each.quietSlot()] = Math.max(floors[each.quietSlot()], each.quietFrom());
      floors[each.marginSlot] = Math.max(floors[each.marginSlot], each.marginQuietFrom);
    }
    screening = true;
  }

  /** A requirement may need other samples than before. */
  void stir() {
    screening = false;
    stirred = true;
  }
}
