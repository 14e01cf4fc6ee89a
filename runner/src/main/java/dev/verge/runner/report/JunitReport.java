package dev.verge.runner.report;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * The findings as JUnit XML: a suite for each run, with a test for each requirement and one for the
 * log itself. Whatever stops the command from passing is a failure or an error, never a skip. Only
 * a requirement that the run never tested is skipped.
 */
public final class JunitReport {
  private static final String LOG_TEST = "(log)";
  private static final String BASELINE_TEST = "(baseline)";

  /** One test, which fails with the message unless its status is a pass. */
  public record Case(
      String name,
      String description,
      Status status,
      String message,
      String details,
      boolean skipped) {}

  /** Tests that are made only as they are written, since there may be very many. */
  public record Suite(String name, Supplier<List<Case>> cases) {}

  private final XMLStreamWriter xml;
  private Map<String, String> unwritten;

  private JunitReport(XMLStreamWriter xml, Map<String, String> properties) {
    unwritten = properties;
    this.xml = xml;
  }

  /**
   * Writes the report. Its first suite has the properties, and a comparison has a suite of its own.
   *
   * @param changes the comparison with a baseline, in words; empty if there is none
   */
  public static void write(
      CheckResults findings, Map<String, String> properties, String changes, OutputStream out)
      throws IOException {
    List<Suite> suites = new ArrayList<>();
    for (CheckResults.Log log : findings.logs()) {
      String error = log.error();
      if (error != null) {
        suites.add(
            new Suite(
                log.name(),
                () -> List.of(new Case(LOG_TEST, "", Status.ERROR, error, error, false))));
      }
      log.runs().forEach(run -> suites.add(new Suite(run.title(), () -> cases(run))));
    }
    if (!changes.isEmpty()) {
      Case comparison = testCase(BASELINE_TEST, "", findings.objections(), changes, false);
      suites.add(new Suite(BASELINE_TEST, () -> List.of(comparison)));
    }
    write(suites, properties, out);
  }

  /** Writes any suites, the first of them with the properties. */
  public static void write(List<Suite> suites, Map<String, String> properties, OutputStream out)
      throws IOException {
    try {
      XMLOutputFactory factory = XMLOutputFactory.newDefaultFactory();
      new JunitReport(factory.createXMLStreamWriter(out, "UTF-8"), properties).document(suites);
    } catch (XMLStreamException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
    }
  }

  private void document(List<Suite> suites) throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    open("testsuites", "verge");
    for (Suite suite : suites) {
      suite(suite.name(), suite.cases().get());
    }
    xml.writeEndDocument();
    xml.writeCharacters("\n");
    xml.flush();
  }

  private static List<Case> cases(RunOutcome run) {
    List<Case> cases = new ArrayList<>();
    for (String name : run.report().requirements().keySet()) {
      String details =
          run.status(name) == Status.PASSED
              ? String.join("\n", run.remarks(name))
              : new TextResult(new TerminalStyle(false), false, run, name).render();
      cases.add(
          testCase(
              name,
              run.specification().description(name),
              run.reasons(name),
              details,
              run.isUntested(name)));
    }
    cases.add(testCase(LOG_TEST, "", run.reasons(null), "", false));
    return cases;
  }

  private static Case testCase(
      String name,
      String description,
      List<OutcomeReason> reasons,
      String details,
      boolean skipped) {
    String message = reasons.stream().map(OutcomeReason::text).collect(Collectors.joining("; "));
    return new Case(
        name,
        description,
        Status.worst(reasons.stream().map(OutcomeReason::status)),
        message,
        details,
        skipped);
  }

  private void suite(String name, List<Case> cases) throws XMLStreamException {
    long errors = cases.stream().filter(test -> test.status() == Status.ERROR).count();
    long passed = cases.stream().filter(test -> test.status() == Status.PASSED).count();
    open("testsuite", name);
    xml.writeAttribute("tests", Integer.toString(cases.size()));
    xml.writeAttribute("failures", Long.toString(cases.size() - passed - errors));
    xml.writeAttribute("errors", Long.toString(errors));
    xml.writeAttribute("skipped", Long.toString(cases.stream().filter(Case::skipped).count()));
    properties(unwritten);
    unwritten = Map.of();
    for (Case test : cases) {
      open("testcase", test.name());
      xml.writeAttribute("classname", TerminalStyle.harmless(name));
      properties(
          test.description().isEmpty() ? Map.of() : Map.of("description", test.description()));
      if (test.status() != Status.PASSED) {
        xml.writeStartElement(test.status() == Status.ERROR ? "error" : "failure");
        xml.writeAttribute("type", test.status().label());
        xml.writeAttribute("message", TerminalStyle.harmlessLines(test.message()));
        xml.writeCharacters(TerminalStyle.harmlessLines(test.details()));
        xml.writeEndElement();
      } else if (test.skipped()) {
        xml.writeEmptyElement("skipped");
        xml.writeAttribute("message", TerminalStyle.harmlessLines(test.details()));
      } else if (!test.details().isEmpty()) {
        xml.writeStartElement("system-out");
        xml.writeCharacters(TerminalStyle.harmlessLines(test.details()));
        xml.writeEndElement();
      }
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private void properties(Map<String, String> properties) throws XMLStreamException {
    if (!properties.isEmpty()) {
      xml.writeStartElement("properties");
      for (Map.Entry<String, String> property : properties.entrySet()) {
        xml.writeEmptyElement("property");
        xml.writeAttribute("name", TerminalStyle.harmless(property.getKey()));
        xml.writeAttribute("value", TerminalStyle.harmless(property.getValue()));
      }
      xml.writeEndElement();
    }
  }

  private void open(String element, String name) throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(element);
    xml.writeAttribute("name", TerminalStyle.harmless(name));
  }
}
