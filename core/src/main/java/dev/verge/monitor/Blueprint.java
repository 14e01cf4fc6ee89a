package dev.verge.monitor;

import dev.verge.Options;
import dev.verge.Sampling;
import dev.verge.plan.Plan;
import dev.verge.state.Image;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the monitors of one plan share. Each part is found when it is first needed; threads that
 * race find the same.
 */
public final class Blueprint {
  /**
   * Hashes for snapshots.
   *
   * @param identity of what the specification means
   * @param structure of how it was compiled
   */
  record Marks(long identity, long structure) {}

  private record Start(Sampling sampling, Image image) {}

  final Plan plan;
  private volatile @Nullable Marks marks;
  private volatile @Nullable Start start;

  public Blueprint(Plan plan) {
    this.plan = plan;
  }

  Marks marks() {
    Marks found = marks;
    if (found == null) {
      long structure = Fingerprint.of(List.of(plan.cells(), plan.slots().formulas()));
      found = new Marks(Fingerprint.of(plan.model()), structure);
      marks = found;
    }
    return found;
  }

  /** A hash of the options that bear on a live run's draws. */
  long mark(Sampling sampling) {
    return Fingerprint.of(sampling.withThreads(1));
  }

  /** The state of a new monitor. */
  Image fresh(Options options) {
    Start found = start;
    if (found == null || !found.sampling.equals(options.sampling())) {
      found = new Start(options.sampling(), Image.of(new LiveMonitor(this, options)));
      start = found;
    }
    return found.image;
  }
}
