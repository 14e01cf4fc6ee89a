package dev.verge.runner.evidence;

import dev.verge.runner.report.CheckResults;
import dev.verge.runner.report.CoverageTotal;
import dev.verge.runner.report.JsonReport;
import dev.verge.runner.report.JunitReport;
import dev.verge.runner.report.TerminalStyle;
import dev.verge.runner.report.TextReport;
import dev.verge.runner.report.TextSummary;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A check's findings, with the record of what was judged and any comparison with a baseline. */
public final class Evidence {
  private final CheckResults findings;
  private final LogFolder folder;
  private final Supplier<Provenance> recorder;
  private final @Nullable BaselineComparison comparison;
  private @Nullable Provenance provenance;

  /** The recorder is asked once, and only if a report needs it. */
  public Evidence(CheckResults findings, LogFolder folder, Supplier<Provenance> recorder) {
    this(findings, folder, recorder, null);
  }

  private Evidence(
      CheckResults findings,
      LogFolder folder,
      Supplier<Provenance> recorder,
      @Nullable BaselineComparison comparison) {
    this.findings = findings;
    this.folder = folder;
    this.recorder = recorder;
    this.comparison = comparison;
  }

  /** The same with a comparison. Its findings do not pass unless the gate lets them. */
  public Evidence comparedWith(Baseline baseline, RegressionGate gate) {
    BaselineComparison made = BaselineComparison.of(baseline, gate, findings, folder, provenance());
    return new Evidence(
        findings.withObjections(new ComparisonReport(made).objections()),
        folder,
        this::provenance,
        made);
  }

  public CheckResults findings() {
    return findings;
  }

  public Optional<BaselineComparison> comparison() {
    return Optional.ofNullable(comparison);
  }

  public Provenance provenance() {
    provenance = provenance == null ? recorder.get() : provenance;
    return provenance;
  }

  public void json(OutputStream out) throws IOException {
    JsonReport.write(
        findings,
        out,
        json -> {
          if (comparison != null) {
            json.writeObjectFieldStart("baseline");
            new ComparisonReport(comparison).write(json);
            json.writeEndObject();
          }
          json.writeObjectFieldStart("judged");
          provenance().write(json);
          if (findings.several()) {
            json.writeStringField("folder", folder.name());
          }
          json.writeEndObject();
        });
  }

  public void junit(OutputStream out) throws IOException {
    JunitReport.write(
        findings, provenance().properties(), changes(new TerminalStyle(false), false), out);
  }

  /**
   * The text report.
   *
   * @param all whether long lists are shown in full
   * @param matrix whether it has the matrix
   * @param recorded whether it has the record of what was judged
   */
  public String text(TerminalStyle style, boolean all, boolean matrix, boolean recorded) {
    boolean summary = findings.several() || findings.keyed();
    String more =
        (matrix && !summary ? CoverageTotal.render(findings, style) : "")
            + (matrix ? new MatrixText(RequirementMatrix.of(findings), style).render() : "")
            + (recorded ? provenance().render(style) : "")
            + changes(style, all);
    return summary
        ? new TextSummary(style, all).render(findings, more)
        : new TextReport(style, all).render(findings.onlyRun(), more);
  }

  private String changes(TerminalStyle style, boolean all) {
    return comparison == null ? "" : new ComparisonReport(comparison).render(style, all);
  }
}
