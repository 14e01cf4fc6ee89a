package dev.verge.cli;

import dev.verge.Options;
import dev.verge.VergeException;
import dev.verge.logs.Logs;
import dev.verge.runner.check.SpecificationSource;
import dev.verge.runner.example.ExampleReport;
import dev.verge.runner.example.ExampleRunner;
import dev.verge.runner.example.ExampleSuite;
import dev.verge.runner.report.ReportFile;
import dev.verge.runner.report.ValueFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code verge test}. */
@Command(
    description = "Run the examples in specifications.",
    customSynopsis = "verge test [OPTION...] SPEC...",
    sortOptions = false,
    footer = {
      "%nA const that an example sets wins over --set.",
      "The options about logs apply to the files that examples name.",
      "Exit: 0 passed, 1 an example failed, 2 error, 4 a requirement lacks an example."
    })
final class TestCommand implements VergeCommand {

  @Parameters(arity = "1..*", paramLabel = "SPEC", hidden = true)
  private List<String> files = new ArrayList<>();

  @Mixin private LoaderArguments loading = new LoaderArguments();

  @Option(
      names = "--require-tested",
      description = "Each requirement needs an example that passes and one that is violated.")
  private boolean requireTested;

  @Option(names = "--json", description = "Print the report as JSON.")
  private boolean json;

  @Option(names = "--junit", paramLabel = "FILE", description = "Also write a JUnit XML report.")
  private @Nullable Path junit;

  @Mixin private LogArguments logs = new LogArguments();
  @Mixin private SamplingArguments sampling = new SamplingArguments();

  @Override
  public int run(Terminal terminal) throws IOException, InterruptedException {
    @Nullable ReportFile junitFile = junit == null ? null : new ReportFile(junit);
    Options options = Options.defaults().withSampling(sampling.sampling());
    List<ExampleSuite> suites = new ArrayList<>();
    for (String file : new LinkedHashSet<>(files)) {
      if (Logs.isRecording(Path.of(file))) {
        throw new VergeException(
            file + " is a log. An example names its log in a line: log \"FILE\"");
      }
      SpecificationSource recipe =
          new SpecificationSource(
              file, null, loading.constants, loading.extensions, new HashMap<>());
      suites.add(new ExampleRunner(Path.of(file), recipe::compile, options, logs.options()).run());
    }
    ExampleReport report = new ExampleReport(suites, requireTested);
    if (junitFile != null) {
      ReportFile.writeAll(Map.of(junitFile, report::writeJunit));
    }
    if (json) {
      report.writeJson(terminal.out());
    } else {
      terminal.print(report.text(terminal.style()));
    }
    List<String> errors = report.errors();
    if (!errors.isEmpty()) {
      throw new VergeException(
          ValueFormat.count(errors.size(), "example")
              + " could not be run"
              + (errors.size() == 1 ? ": " : ". The first: ")
              + errors.getFirst());
    }
    return report.status().exitCode();
  }
}
