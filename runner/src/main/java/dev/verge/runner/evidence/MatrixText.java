package dev.verge.runner.evidence;

import dev.verge.runner.report.RequirementOutcome;
import dev.verge.runner.report.TerminalStyle;
import dev.verge.runner.report.TextTable;
import dev.verge.runner.report.ValueFormat;
import java.util.ArrayList;
import java.util.List;

/** The matrix for a terminal: a line for each run, in as many tables as its columns need. */
record MatrixText(RequirementMatrix matrix, TerminalStyle style) {
  /** The room for the cells of one line, and what one usually takes. */
  private static final int WIDTH = 84;

  private static final int CELL = 12;

  String render() {
    StringBuilder text = new StringBuilder();
    List<String> headings =
        matrix.columns().stream()
            .map(it -> it.unit().isEmpty() ? it.name() : it.name() + " (" + it.unit() + ")")
            .toList();
    for (int from = 0, to = 0; from < headings.size(); from = to) {
      for (int width = 0; to < headings.size() && width < WIDTH; to++) {
        width += Math.max(CELL, headings.get(to).length()) + 2;
      }
      List<String> shown = new ArrayList<>(List.of("log", "result"));
      headings.subList(from, to).forEach(heading -> shown.add(">" + heading));
      TextTable table = new TextTable(style, shown.toArray(String[]::new));
      for (RequirementMatrix.Row row : matrix.rows()) {
        List<String> cells = new ArrayList<>();
        cells.add(style.plain(row.title()));
        cells.add(style.of(row.status(), row.status().label()));
        row.cells().subList(from, to).forEach(cell -> cells.add(cell(cell)));
        table.add(cells.toArray(String[]::new));
      }
      text.append(table.render("")).append('\n');
    }
    return text.toString();
  }

  private String cell(MatrixCell cell) {
    RequirementOutcome outcome = cell.outcome();
    boolean measured = Double.isFinite(cell.margin()) && outcome != RequirementOutcome.UNTESTED;
    return (measured ? ValueFormat.number(cell.margin()) + " " : "") + outcome.mark(style);
  }
}
