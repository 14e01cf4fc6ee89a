package dev.verge.studio.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verge.runner.embedded.EmbeddedReport;
import dev.verge.runner.evidence.Evidence;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** The HTML report, for a program that embeds the runner. */
public final class EmbeddedPage {
  private EmbeddedPage() {}

  public static String html(EmbeddedReport report) throws IOException {
    Evidence evidence = report.evidence();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new FindingsView(
            evidence.findings(),
            run -> report.paths(run.source().name()),
            report.options(),
            report.reading())
        .html(evidence, out);
    return out.toString(UTF_8);
  }
}
