package dev.verge.offline;

import dev.verge.plan.LiftedValues;
import dev.verge.plan.Plan;
import java.lang.ref.SoftReference;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What the checks of one plan share. A finished check of a short log leaves its {@link
 * CheckWorkspace} here for the next. Threads may share it.
 */
public final class CheckTemplate {
  /** After a longer log the arrays may be large, and making new ones costs little beside it. */
  private static final int MOST_SAMPLES = 20_000;

  final Plan plan;
  private final AtomicReference<@Nullable SoftReference<CheckWorkspace>> spare;

  public CheckTemplate(Plan plan) {
    this(plan, new AtomicReference<>());
  }

  private CheckTemplate(Plan plan, AtomicReference<@Nullable SoftReference<CheckWorkspace>> spare) {
    this.plan = plan;
    this.spare = spare;
  }

  /** The template for checks in which the plan's lifted literals have those values. */
  public CheckTemplate with(LiftedValues values) {
    return new CheckTemplate(plan.with(values), spare);
  }

  /** A workspace that no other check has. */
  CheckWorkspace borrow() {
    SoftReference<CheckWorkspace> kept = spare.getAndSet(null);
    CheckWorkspace workspace = kept == null ? null : kept.get();
    if (workspace == null) {
      return new CheckWorkspace(plan);
    }
    workspace.reset();
    return workspace;
  }

  /** Takes a workspace back from a check of so many samples. */
  void giveBack(CheckWorkspace workspace, long samples) {
    if (samples <= MOST_SAMPLES) {
      spare.set(workspace.handle);
    }
  }
}
