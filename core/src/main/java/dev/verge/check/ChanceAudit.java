package dev.verge.check;

import dev.verge.Options;
import dev.verge.Result;
import dev.verge.plan.Coverage;
import dev.verge.plan.Duty;
import dev.verge.plan.Present;
import dev.verge.plan.RunPlan;
import dev.verge.probability.Finding;
import dev.verge.probability.Inquiry;
import dev.verge.result.Draft;
import dev.verge.robustness.Chunk;

/** A requirement with {@code P}. Its {@link Inquiry} reads each row itself, and needs no keys. */
final class ChanceAudit implements Audit {
  private final Duty duty;
  private final Inquiry inquiry;
  private final Coverage coverage;
  private boolean started;

  private ChanceAudit(Duty duty, Inquiry inquiry) {
    this.duty = duty;
    this.inquiry = inquiry;
    coverage = new Coverage(duty.formula());
  }

  static Audit of(RunPlan plan, Present present, Options options, Rows rows) {
    Inquiry inquiry = Inquiry.of(plan, present, options);
    rows.observe(inquiry::sample);
    return new ChanceAudit(plan.duty(), inquiry);
  }

  @Override
  public void add(Chunk chunk, int row, long sample) {
    started = true;
    for (int i = row; i < chunk.size() && !coverage.isSettled(); i++) {
      coverage.sample(chunk.time(i));
    }
  }

  @Override
  public long oldest() {
    return Long.MAX_VALUE;
  }

  @Override
  public Result finish(long end) {
    if (!started) {
      return Audit.unstarted(new double[0]);
    }
    Finding finding = inquiry.finish();
    Draft draft =
        new Draft(
            finding.verdict(),
            finding.decidedAt(),
            Finding.robustness(finding.estimate()),
            duty.isOpen(finding.verdict()));
    draft.emptyWindows = coverage.emptyWindows(end);
    draft.estimate = finding.estimate();
    return draft.result();
  }
}
