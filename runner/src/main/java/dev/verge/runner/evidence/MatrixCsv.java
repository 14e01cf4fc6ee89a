package dev.verge.runner.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verge.Report.StateCoverage;
import dev.verge.runner.report.CsvText;
import dev.verge.runner.report.ValueFormat;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.stream.Collectors;

/** The matrix as CSV, with a line for each run and requirement. */
public final class MatrixCsv {
  /** How every such file starts. Excel needs the byte-order mark to read it as UTF-8. */
  public static final String HEADER =
      "\uFEFFlog,key,log_outcome,requirement,description,outcome,margin,unit,episodes,seconds_violated";

  private MatrixCsv() {}

  public static void write(RequirementMatrix matrix, OutputStream out) throws IOException {
    Writer csv = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    List<StateCoverage> states =
        matrix.rows().stream()
            .map(RequirementMatrix.Row::coverage)
            .filter(it -> !it.isEmpty())
            .findFirst()
            .orElse(List.of());
    csv.append(HEADER);
    for (StateCoverage state : states) {
      csv.append(',').append(field("seconds_" + state.environment() + "." + state.state()));
    }
    csv.append("\r\n");
    List<String> names =
        matrix.columns().stream()
            .map(it -> field(it.name()) + "," + field(it.description()))
            .toList();
    List<String> units = matrix.columns().stream().map(it -> field(it.unit())).toList();
    for (RequirementMatrix.Row row : matrix.rows()) {
      String run = field(row.log()) + "," + field(row.key()) + "," + row.status().label() + ",";
      String coverage =
          row.coverage().isEmpty()
              ? ",".repeat(states.size())
              : row.coverage().stream()
                  .map(it -> "," + ValueFormat.seconds(it.known()))
                  .collect(Collectors.joining());
      if (names.isEmpty()) {
        csv.append(run).append(",,").append(row.status().label()).append(",,,,\r\n");
      }
      for (int column = 0; column < names.size(); column++) {
        csv.append(run).append(names.get(column)).append(',');
        csv.append(cell(row.cells().get(column), units.get(column)))
            .append(coverage)
            .append("\r\n");
      }
    }
    csv.flush();
  }

  /** A margin that is not finite is left out, since a spreadsheet takes "-inf" for a formula. */
  private static String cell(MatrixCell cell, String unit) {
    boolean judged = !cell.equals(MatrixCell.NOT_JUDGED);
    return String.join(
        ",",
        cell.outcome().label(),
        Double.isFinite(cell.margin()) ? Double.toString(cell.margin()) : "",
        unit,
        judged ? Long.toString(cell.episodes()) : "",
        judged ? ValueFormat.seconds(cell.nanosViolated()) : "");
  }

  private static String field(String text) {
    return text.isEmpty() ? "" : CsvText.quote(text);
  }
}
