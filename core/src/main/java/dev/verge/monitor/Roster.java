package dev.verge.monitor;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The requirements and series that still need samples, as chains, which cost less than short loops.
 */
final class Roster {
  private List<LiveRequirement> requirements = List.of();
  private @Nullable LiveRequirement judged;
  private @Nullable LiveSeries followed;

  void enrol(List<LiveRequirement> all) {
    requirements = all;
    update();
  }

  /**
   * Links the chains afresh. One that leaves keeps its link, so a walk that stands on it can go on.
   */
  void update() {
    judged = null;
    followed = null;
    for (int index = requirements.size() - 1; index >= 0; index--) {
      LiveRequirement requirement = requirements.get(index);
      if (!requirement.isFinished()) {
        requirement.next = judged;
        judged = requirement;
      }
      if (requirement.series.isFollowed()) {
        requirement.series.next = followed;
        followed = requirement.series;
      }
    }
  }

  void sample(long time, long closed, long[] lower, long[] upper) {
    for (LiveRequirement each = judged; each != null; each = each.next) {
      each.sample(time, closed, lower, upper);
    }
    if (followed != null) {
      followed.sample(time, closed, lower, upper);
    }
  }
}
