package dev.verge.runner.example;

import dev.verge.runner.report.JsonWriter;
import dev.verge.runner.report.JunitReport;
import dev.verge.runner.report.Status;
import dev.verge.runner.report.TerminalStyle;
import dev.verge.runner.report.ValueFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What {@code verge test} found, as text, JSON and JUnit XML.
 *
 * @param requireTested whether each requirement must have been seen to pass and to fail
 */
public record ExampleReport(List<ExampleSuite> suites, boolean requireTested) {
  public Status status() {
    return Status.worst(
        suites.stream().flatMap(it -> cases(it).stream()).map(JunitReport.Case::status));
  }

  /** Why examples could not be run. */
  public List<String> errors() {
    return outcomes(Status.ERROR).stream().flatMap(it -> it.failures().stream()).toList();
  }

  public String text(TerminalStyle style) {
    StringBuilder text = new StringBuilder();
    for (ExampleSuite suite : suites) {
      text.append(style.bold(suite.file())).append('\n');
      for (ExampleSuite.Outcome example : suite.examples()) {
        text.append(
            style.of(example.status(), example.status() == Status.PASSED ? "PASS" : "FAIL"));
        text.append("  ").append(style.plain(example.name())).append('\n');
        example.failures().forEach(it -> text.append(TerminalStyle.harmlessLines(it).indent(6)));
      }
      gaps(suite).forEach(gap -> text.append(style.of(Status.OPEN, gap)).append('\n'));
      text.append('\n');
    }
    int all = suites.stream().mapToInt(suite -> suite.examples().size()).sum();
    String summary =
        ValueFormat.count(outcomes(Status.PASSED).size())
            + " of "
            + ValueFormat.count(all, "example");
    summary +=
        status() == Status.INCONCLUSIVE
            ? " passed, but --require-tested asks for more."
            : " passed.";
    return text.append(style.of(status(), summary)).append('\n').toString();
  }

  public void writeJson(OutputStream out) throws IOException {
    JsonWriter.writeLine(
        out,
        json -> {
          json.writeBooleanField("passed", status() == Status.PASSED);
          json.writeObjectFieldStart("files");
          for (ExampleSuite suite : suites) {
            json.writeObjectFieldStart(suite.file());
            json.writeObjectFieldStart("examples");
            for (ExampleSuite.Outcome example : suite.examples()) {
              json.writeObjectFieldStart(example.name());
              json.writeBooleanField("passed", example.status() == Status.PASSED);
              json.writeStringsField("failures", example.failures());
              json.writeEndObject();
            }
            json.writeEndObject();
            json.writeStringsField("never_passed", suite.neverPassed());
            json.writeStringsField("never_violated", suite.neverViolated());
            json.writeEndObject();
          }
          json.writeEndObject();
        });
  }

  public void writeJunit(OutputStream out) throws IOException {
    JunitReport.write(
        suites.stream().map(it -> new JunitReport.Suite(it.file(), () -> cases(it))).toList(),
        Map.of(),
        out);
  }

  private List<JunitReport.Case> cases(ExampleSuite suite) {
    List<JunitReport.Case> cases = new ArrayList<>();
    suite.examples().forEach(it -> cases.add(testCase(it.name(), it.status(), it.failures())));
    if (requireTested) {
      Status status = gaps(suite).isEmpty() ? Status.PASSED : Status.INCONCLUSIVE;
      cases.add(testCase("(every requirement has examples)", status, gaps(suite)));
    }
    return cases;
  }

  private static JunitReport.Case testCase(String name, Status status, List<String> failures) {
    return new JunitReport.Case(
        name,
        "",
        status,
        failures.isEmpty() ? "" : failures.getFirst(),
        String.join("\n", failures),
        false);
  }

  private List<ExampleSuite.Outcome> outcomes(Status status) {
    return suites.stream()
        .flatMap(suite -> suite.examples().stream())
        .filter(example -> example.status() == status)
        .toList();
  }

  private static List<String> gaps(ExampleSuite suite) {
    List<String> gaps = new ArrayList<>();
    if (!suite.neverPassed().isEmpty()) {
      gaps.add("Never seen to pass: " + String.join(", ", suite.neverPassed()));
    }
    if (!suite.neverViolated().isEmpty()) {
      gaps.add("Never seen to fail: " + String.join(", ", suite.neverViolated()));
    }
    return gaps;
  }
}
