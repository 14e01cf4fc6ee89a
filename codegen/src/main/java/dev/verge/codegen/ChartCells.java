package dev.verge.codegen;

import dev.verge.codegen.CRepresentation.Value;
import dev.verge.codegen.CStruct.CType;
import dev.verge.engine.statechart.Chart;
import dev.verge.lang.logic.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where a chart's routines find their cells, during the step {@code s} of one configuration. */
final class ChartCells {
  private final TermPrinter terms;
  private final int id;
  private final Map<Integer, Value> values = new HashMap<>();

  /** The statements that keep what the chart reads as it was at the last sample. */
  final List<String> imports = new ArrayList<>();

  /** The statements that show its states and variables to the rest of the monitor. */
  final List<String> exports = new ArrayList<>();

  ChartCells(TermPrinter terms, Chart chart, int id, CStruct reading) {
    this.terms = terms;
    this.id = id;
    for (int index = 0; index < chart.states().size(); index++) {
      Chart.State state = chart.states().get(index);
      own(
          state.cell(),
          CRepresentation.TRUTH,
          "(%%s->active[%s] == %s ? VERGE_YES : VERGE_NO)".formatted(state.region(), index));
    }
    for (Chart.Member machine : chart.machines()) {
      for (Chart.Assign variable : machine.variables()) {
        CRepresentation holding = CRepresentation.of(terms.unit.plan.cells().get(variable.cell()));
        String member = reading.add(holding.type, "variable" + variable.cell());
        own(variable.cell(), holding, "%s->" + member);
      }
    }
    for (int event = 0; event < chart.events().size(); event++) {
      values.put(
          chart.events().get(event).cell(),
          CRepresentation.TRUTH.in(
              "(s->r->cause == EVENT%s + %s ? VERGE_YES : VERGE_NO)".formatted(id, event)));
    }
  }

  /** {@code form} has a place for the pointer to a configuration. */
  private void own(int cell, CRepresentation holding, String form) {
    values.put(cell, holding.in(form.formatted("s->r")));
    if (terms.isListed(cell)) {
      exports.add(
          """
          %1$s = kept ? %2$s : %4$s;
          for (int index = 1; index < kept; index++) {
          %1$s = %1$s == %3$s ? %1$s : %4$s;
          }"""
              .formatted(
                  terms.value(cell).code(),
                  form.formatted("all"),
                  form.formatted("(all + index)"),
                  holding.unknown));
    }
  }

  Value value(int cell) {
    return values.computeIfAbsent(cell, this::imported);
  }

  /** Timers fire before the next sample is taken in, so inputs need no copy. */
  private Value imported(int cell) {
    Term term = terms.term(cell);
    if (term instanceof Term.Age age) {
      return terms.ports.age(age.signal(), "s->now");
    }
    Value outside = terms.value(cell);
    if (term instanceof Term.Read) {
      return terms.ports.isEvent(cell)
          ? CRepresentation.TRUTH.in(
              "(s->r->cause == SAMPLE%s ? %s : VERGE_NO)".formatted(id, outside.code()))
          : terms.ports.at(cell, "s->now");
    }
    CType type = outside.holding().type;
    String copy = terms.unit.state.add(type, "seen" + id + "_" + cell);
    imports.add(copy + " = " + outside.code() + ";");
    return outside.holding().in(copy);
  }
}
