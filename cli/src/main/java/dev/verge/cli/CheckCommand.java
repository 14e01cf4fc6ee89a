package dev.verge.cli;

import dev.verge.Options;
import dev.verge.VergeException;
import dev.verge.logs.LogOptions;
import dev.verge.runner.check.CheckJob;
import dev.verge.runner.check.LogFinder;
import dev.verge.runner.check.ProgressBar;
import dev.verge.runner.evidence.Evidence;
import dev.verge.runner.evidence.MatrixCsv;
import dev.verge.runner.evidence.RequirementMatrix;
import dev.verge.runner.report.CheckResults;
import dev.verge.runner.report.ReportFile;
import dev.verge.runner.report.Status;
import dev.verge.runner.report.TerminalStyle;
import dev.verge.runner.report.TextReport;
import dev.verge.studio.view.FindingsView;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code verge check}. */
@Command(
    description = "Judge recorded logs.",
    customSynopsis = "verge check [OPTION...] (SPEC | -f FORMULA) LOG...",
    sortOptions = false,
    footer = {
      "%nA LOG is a file, a ROS 2 bag, a folder of them, or a pattern such as 'runs/**/*.csv'.",
      CheckCommand.EXIT_CODES
    })
final class CheckCommand implements VergeCommand {
  static final String EXIT_CODES =
      "Exit: 0 passed, 1 violated, 2 error, 3 ended too soon, 4 the data does not tell.";

  @Mixin private SpecArguments spec = new SpecArguments();
  @Mixin private RunArguments run = new RunArguments();
  @Mixin private LogArguments logs = new LogArguments();

  @Option(names = "--merge", description = "Join the logs by time into one run.")
  private boolean merge;

  @Option(names = "--all", description = "List every episode and every log, not only the worst.")
  private boolean all;

  @Option(names = "--json", description = "Print the report as JSON.")
  private boolean json;

  @Option(names = "--series", description = "With --json: add the robustness at every sample.")
  private boolean series;

  @Option(names = "--junit", paramLabel = "FILE", description = "Also write a JUnit XML report.")
  private @Nullable Path junit;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Also write a page with plots, which works offline.")
  private @Nullable Path html;

  @Option(names = "--matrix", description = "Also show each requirement's result in each log.")
  private boolean matrix;

  @Option(names = "--csv", paramLabel = "FILE", description = "Also write that matrix as CSV.")
  private @Nullable Path csv;

  @Mixin private BaselineArguments baseline = new BaselineArguments();
  @Mixin private ProvenanceArguments provenance = new ProvenanceArguments();

  @Override
  public int run(Terminal terminal) throws IOException, InterruptedException {
    if (series && !json) {
      throw new VergeException("--series goes with --json");
    }
    if (matrix && json) {
      throw new VergeException("--matrix is for the text report. The JSON has every result");
    }
    @Nullable ReportFile csvFile = csv == null ? null : ReportFile.csv(csv, MatrixCsv.HEADER);
    @Nullable ReportFile junitFile = junit == null ? null : new ReportFile(junit);
    @Nullable ReportFile htmlFile = html == null ? null : new ReportFile(html);
    if (spec.operands().isEmpty()) {
      throw new VergeException("name a log to check. For standard input, use 'verge watch'");
    }

    UnaryOperator<Evidence> compare = baseline.read();
    List<Path> notLogs =
        Stream.of(run.contextFile(), baseline.file(), Optional.ofNullable(csv))
            .flatMap(Optional::stream)
            .toList();
    LogFinder found = new LogFinder(spec.operands(), notLogs, logs.options());
    found.skipped().ifPresent(terminal::note);
    int listed = all || json || html != null ? Integer.MAX_VALUE : TextReport.LIST_LIMIT;
    Options options = run.options().withSeries(series).withActions(true).withListLimit(listed);
    LogOptions reading = run.readContext(options, logs.options(), found.logs());
    CheckResults judged;
    try (ProgressBar progress = new ProgressBar(terminal.err(), terminal.interactive())) {
      CheckJob job =
          CheckJob.local(
              spec.name(),
              types -> baseline.requireNames(spec.load(types)),
              options,
              reading,
              run.policy(),
              progress);
      judged = job.judge(found, merge);
    }
    Evidence evidence = compare.apply(provenance.evidence(run.assess(judged), found));
    CheckResults findings = evidence.findings();
    Map<ReportFile, ReportFile.Content> files = new LinkedHashMap<>();
    if (junitFile != null) {
      files.put(junitFile, evidence::junit);
    }
    if (csvFile != null) {
      files.put(csvFile, out -> MatrixCsv.write(RequirementMatrix.of(findings), out));
    }
    if (htmlFile != null) {
      FindingsView view =
          new FindingsView(
              findings,
              one -> merge ? found.logs() : List.of(Path.of(one.source().name())),
              options,
              reading);
      files.put(htmlFile, out -> view.html(evidence, out));
    }
    ReportFile.writeAll(files);
    return report(
        evidence,
        terminal,
        json,
        style -> evidence.text(style, all, matrix, all || provenance.hashesLogs()));
  }

  /** Prints the findings, and returns the exit code. */
  static int report(
      Evidence evidence, Terminal terminal, boolean json, Function<TerminalStyle, String> text)
      throws IOException {
    CheckResults findings = evidence.findings();
    if (!findings.several() && findings.status() == Status.ERROR) {
      throw new VergeException(findings.errors().getFirst());
    }
    if (json) {
      evidence.json(terminal.out());
    } else {
      terminal.print(text.apply(terminal.style()));
    }
    if (findings.status() == Status.ERROR) {
      throw new VergeException(findings.errorSummary());
    }
    return findings.status().exitCode();
  }
}
