package dev.verge.codegen;

import dev.verge.Type;
import dev.verge.codegen.CRepresentation.Value;
import dev.verge.codegen.CStruct.CType;
import dev.verge.engine.term.CellLayout;
import dev.verge.engine.term.Routine;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.NormalForm;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.TermPresence;
import dev.verge.lang.logic.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Gives each of the plan's cells a place in the state, and a stage, when it is first read. */
final class TermPrinter implements CellLayout {
  final TranslationUnit unit;
  final InputPrinter ports;

  private final Map<Integer, Term> terms = new HashMap<>();
  private final Map<Integer, Value> values = new HashMap<>();

  TermPrinter(TranslationUnit unit) {
    this.unit = unit;
    ports = new InputPrinter(unit);
    unit.plan.catalog().terms().forEach((term, cell) -> terms.put(cell, term));
  }

  @Override
  public int cell(Term term) {
    Integer cell = unit.plan.catalog().terms().get(term);
    if (cell == null) {
      throw uncovered(term);
    }
    return cell;
  }

  @Override
  public int stateCell(String environment) {
    return Objects.requireNonNull(unit.plan.catalog().environments().get(environment));
  }

  @Override
  public int modeCell(String modes) {
    throw TranslationUnit.refusal("modes");
  }

  @Override
  public int pairCell(Formula.Paired literal) {
    throw TranslationUnit.refusal("modes");
  }

  private RuntimeException uncovered(Term term) {
    return TranslationUnit.refusal("the term " + unit.printer.print(term));
  }

  Term term(int cell) {
    return Objects.requireNonNull(terms.get(cell));
  }

  /** Whether a cell is read other than by the machine that owns it. */
  boolean isListed(int cell) {
    return terms.containsKey(cell);
  }

  /** A cell's value at the present point of the step. */
  Value value(int cell) {
    if (cell < unit.plan.model().signals().size()) {
      return ports.value(cell);
    }
    Value value = values.get(cell);
    if (value == null) {
      value = wire(cell, term(cell));
      values.put(cell, value);
    }
    return value;
  }

  /**
   * Statements that declare an array, and fill it with the robustness values of propositional
   * formulas.
   */
  List<String> keys(List<Formula> formulas, String array) {
    return RoutinePrinter.keys(unit, Routine.ofKeys(formulas, this), this::value, array);
  }

  /** Whether all the inputs that a term reads have had a value. */
  String ready(Term term) {
    return ports.have(unit.plan.catalog().inputsOf(term));
  }

  private Value wire(int cell, Term term) {
    if (term instanceof Term.Belief belief) {
      return CRepresentation.REAL.in(
          unit.state.get(
              "belief%s[%s]".formatted(stateCell(belief.environment()), belief.state())));
    } else if (term instanceof Term.Surprised surprised) {
      return CRepresentation.TRUTH.in(
          "(%s.surprised ? VERGE_YES : VERGE_NO)"
              .formatted(unit.state.get("filter" + stateCell(surprised.environment()))));
    } else if (term instanceof Term.Reaches reaches) {
      value(cell(reaches.ago()));
      return CRepresentation.REAL.in(unit.state.get("reached" + cell(reaches.ago())));
    } else if (term instanceof Term.HasValue has) {
      value(cell(has.term()));
      return CRepresentation.TRUTH.in(unit.state.get("has" + cell(has.term())));
    }
    CRepresentation holding = holding(term);
    String place = unit.member(holding.type, "cell" + cell, holding.unknown);
    List<String> body =
        switch (term) {
          // Machines and verdicts fill these in.
          case Term.Active unused -> List.of();
          case Term.Variable unused -> List.of();
          case Term.Violated unused -> List.of();
          case Term.Undecided unused -> List.of();
          case Term.Age age ->
              List.of(place + " = " + ports.age(age.signal(), "time").code() + ";");
          case Term.Ago ago -> delay(cell, ago.operand(), true, ago.nanos());
          case Term.Shift shift -> delay(cell, shift.operand(), false, -shift.samples());
          case Term.Duration duration ->
              new TermsOverTime(this, duration, cell, place).duration(duration);
          case Term.Truth truth -> truth(place, truth);
          case Term.Risk risk -> RiskPrinter.stage(this, risk, place);
          case Term.Prediction it ->
              throw TranslationUnit.refusal("the prediction " + unit.printer.print(it));
          case Term.Search unused -> throw TranslationUnit.refusal("'greatest' or 'least'");
          case Term.Draw it -> throw new AssertionError("has no cell of its own: " + it);
          case Term.Binder unused -> throw TranslationUnit.refusal("sets of objects, or 'freeze'");
          case Term.Past unused -> throw TranslationUnit.refusal("sets of objects, or 'freeze'");
          case Term.Folded unused ->
              throw TranslationUnit.refusal("operators that are written in Java");
          case Term.Aggregate it -> new TermsOverTime(this, it, cell, place).aggregate(it);
          case Term.Latest it -> new TermsOverTime(this, it, cell, place).latest(it);
          case Term.Slope it -> new TermsOverTime(this, it, cell, place).slope(it);
          case Term.UpdateTime it -> List.of(place + " = " + ports.updateTime(it.inputs()) + ";");
          case Term.HasValue it -> throw new AssertionError("has no cell of its own: " + it);
          case Term.Rate it -> computed(place, it);
          case Term.Choice it -> computed(place, it);
          case Term.Lifted it -> throw new AssertionError("only checks have it: " + it);
          case Term.Real it -> computed(place, it);
          case Term.Exact it -> computed(place, it);
          case Term.Text it -> computed(place, it);
          case Term.Widen it -> computed(place, it);
          case Term.Apply it -> computed(place, it);
          case Term.Call it -> computed(place, it);
          case Term.Table it -> computed(place, it);
          case Term.Parameter it -> computed(place, it);
          case Term.Read it -> throw new AssertionError("has no cell of its own: " + it);
          case Term.Belief it -> throw new AssertionError("has no cell of its own: " + it);
          case Term.Surprised it -> throw new AssertionError("has no cell of its own: " + it);
          case Term.Reaches it -> throw new AssertionError("has no cell of its own: " + it);
          case Term.Raised it -> throw new AssertionError("has no cell of its own: " + it);
        };
    if (!body.isEmpty()) {
      unit.stage(unit.printer.print(term), "term", body);
    }
    return holding.in(place);
  }

  /**
   * A rational is only ever shown, as a real: {@link RationalTables} lets no routine read its cell.
   */
  private static CRepresentation holding(Term term) {
    return term.type() == Type.RATIONAL ? CRepresentation.REAL : CRepresentation.of(term.type());
  }

  private List<String> computed(String place, Term term) {
    if (!Trees.isConstant(term) && Trees.operands(term).isEmpty()) {
      throw uncovered(term);
    }
    CRepresentation holding = holding(term);
    List<String> body =
        RoutinePrinter.value(unit, Routine.ofValue(term, this), this::value, holding);
    String name =
        unit.define(unit.printer.print(term), holding.type.name(), "value", "monitor *m", body);
    return List.of(place + " = " + name + "(m);");
  }

  private List<String> truth(String place, Term.Truth truth) {
    Formula formula = NormalForm.of(truth.condition());
    List<Formula> leaves = List.copyOf(Trees.leaves(formula));
    List<String> body = new ArrayList<>();
    if (!Trees.isPropositional(formula)) {
      body.add("if (!(sampled && " + ready(truth) + ")) {\nreturn;\n}");
    }
    body.addAll(keys(leaves, "keys"));
    String range = new PastOperatorPrinter(unit, leaves::indexOf, body).of(formula);
    body.add(place + " = verge_truth(" + range + ");");
    return body;
  }

  private List<String> delay(int cell, Term operand, boolean timed, long distance) {
    Value source = value(cell(operand));
    boolean real = source.holding() == CRepresentation.REAL;
    String ready =
        TermPresence.lasting(operand).stream()
            .map(flag -> " && " + value(cell(flag)).code() + " != 0")
            .collect(Collectors.joining());
    List<String> body = new ArrayList<>();
    body.add("if (!(sampled && " + ready(operand) + ready + ")) {\nreturn;\n}");
    String clock = timed ? "time" : unit.state.add(CType.INT, "samples" + cell);
    // Where there is a value, its flag is the distance back to its sample, or at least 1.
    String reached = unit.state.add(CType.REAL, "reached" + cell);
    String stamp = unit.state.add(CType.INT, "stamp" + cell);
    body.addAll(
        PastOperatorPrinter.delay(
            unit,
            clock,
            distance,
            timed ? unit.samples(distance) : distance,
            "verge_exactly(" + (real ? "verge_bits(" + source.code() + ")" : source.code()) + ")",
            "%s = %s(due->value.lower);\n%s = due->time;\n%s = 1;"
                .formatted(
                    unit.state.get("cell" + cell),
                    real ? "verge_from_bits" : "(" + source.holding().type.name() + ")",
                    stamp,
                    reached)));
    body.add(
        "%1$s = %1$s == 0 ? 0 : (double)verge_greatest(1, %2$s - %3$s);"
            .formatted(reached, clock, stamp));
    body.add(timed ? "" : clock + "++;");
    return body;
  }
}
