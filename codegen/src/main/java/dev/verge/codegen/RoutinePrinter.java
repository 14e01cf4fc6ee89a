package dev.verge.codegen;

import dev.verge.codegen.CRepresentation.Value;
import dev.verge.engine.term.JvmKind;
import dev.verge.engine.term.Program;
import dev.verge.engine.term.Routine;
import dev.verge.engine.window.RobustnessBits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;

/**
 * Prints a {@link Routine}. A robustness becomes a range, so that one pass gives both its bounds;
 * the pass is repeated for each possible state of the environments that it reads.
 */
final class RoutinePrinter {
  /** Past this, a monitor in Java no longer tries each combination of states. */
  private static final int MAX_COMBINATIONS = 4096;

  private final TranslationUnit unit;
  private final Routine routine;
  private final List<Program.Instruction> instructions;
  private final IntFunction<Value> cells;
  private final List<String> lines = new ArrayList<>();
  private int loops;

  /** Prints all but what is done with the results. */
  private RoutinePrinter(TranslationUnit unit, Routine routine, IntFunction<Value> cells) {
    this.unit = unit;
    this.routine = routine;
    this.cells = cells;
    instructions = routine.program().instructions();
    long combinations = 1;
    for (Program.Instruction instruction : instructions) {
      if (instruction.kind() == JvmKind.FUNCTION) {
        throw TranslationUnit.refusal("functions and atoms that are written in Java");

      } else if (instruction instanceof Program.Load load && routine.supposes(load.cell())) {
        combinations *= suppose(load.cell());
        if (combinations > MAX_COMBINATIONS) {
          throw TranslationUnit.refusal(
              "over " + MAX_COMBINATIONS + " combinations of environments' states");
        }
      }
    }
    for (int index = 0; index < instructions.size(); index++) {
      if (RationalTables.areRead(routine.program(), index)) {
        lines.add(RationalTables.lookUp(unit, routine, index, isKey(index)));
      } else if (instructions.get(index) instanceof Program.Call call
          && call.kind() != JvmKind.RATIONAL) {
        String type =
            isKey(index) ? "verge_range" : call.kind() == JvmKind.DOUBLE ? "double" : "int64_t";
        lines.add("const %s v%s = %s;".formatted(type, index, call(call)));
      } else if (instructions.get(index) instanceof Program.Constant constant
          && constant.value() instanceof double[] table) {
        lines.add(
            CText.table("double", "v" + index, Arrays.stream(table).mapToObj(CText::real), "0"));
      }
    }
  }

  /**
   * Statements that declare an array, and fill it with the robustness values of a routine that has
   * some.
   */
  static List<String> keys(
      TranslationUnit unit, Routine routine, IntFunction<Value> cells, String array) {
    RoutinePrinter code = new RoutinePrinter(unit, routine, cells);
    List<Integer> results = routine.program().results();
    List<String> body = new ArrayList<>();
    body.add(code.loops > 0 ? "bool first = true;" : "");
    body.addAll(code.lines);
    for (int slot = 0; slot < results.size(); slot++) {
      body.add(
          (code.loops > 0
                  ? "keys[%1$s] = first ? %2$s : verge_hull(keys[%1$s], %2$s);"
                  : "keys[%1$s] = %2$s;")
              .formatted(slot, code.key(results.get(slot))));
    }
    body.addAll(code.close());
    String name =
        unit.define(
            "Conditions at the present sample",
            "void",
            "conditions",
            "monitor *m, verge_range *keys",
            body);
    return List.of(
        "verge_range %s[%s] = {{0, 0}};".formatted(array, Math.max(1, results.size())),
        "%s(m, %s);".formatted(name, array));
  }

  /** A function's body that returns the one result; unknown unless all readings agree on it. */
  static List<String> value(
      TranslationUnit unit, Routine routine, IntFunction<Value> cells, CRepresentation holding) {
    RoutinePrinter code = new RoutinePrinter(unit, routine, cells);
    int index = routine.program().results().getFirst();
    String result =
        holding != CRepresentation.TRUTH
            ? code.number(index)
            : code.instructions.get(index).kind() == JvmKind.LONG
                ? "verge_truth(" + code.key(index) + ")"
                : code.operand(index).truth();
    List<String> body = new ArrayList<>(code.lines);
    if (code.loops == 0) {
      body.add("return " + result + ";");
      return body;
    }
    body.addFirst("bool first = true;\n" + holding.type.name() + " all = " + holding.unknown + ";");
    body.add("all = first || all == %1$s ? %1$s : %2$s;".formatted(result, holding.unknown));
    body.addAll(code.close());
    body.add("return all;");
    return body;
  }

  /** Opens a loop over an environment's possible states, and gives how many it has. */
  private int suppose(int cell) {
    int size = EnvironmentPrinter.at(unit, cell).states().size();
    lines.add("for (int state%1$s = 0; state%1$s < %2$s; state%1$s++) {".formatted(cell, size));
    lines.add("if (%s.possible >> state%s & 1) {".formatted(unit.state.get("filter" + cell), cell));
    loops++;
    return size;
  }

  private List<String> close() {
    return loops == 0 ? List.of() : List.of("first = false;" + "\n}".repeat(2 * loops));
  }

  private boolean isKey(int index) {
    return instructions.get(index) instanceof Program.Call call
        && call.kind() == JvmKind.LONG
        && (call.owner() == Math.class
            || call.owner() == RobustnessBits.class
            || instructions.get(call.operands().getLast()) instanceof Program.Self);
  }

  private String key(int index) {
    return instructions.get(index) instanceof Program.Constant(JvmKind unused, Long key)
        ? key >= 0 ? "verge_exactly(VERGE_TOP)" : "verge_exactly(VERGE_BOTTOM)"
        : "v" + index;
  }

  private Value operand(int index) {
    Program.Instruction instruction = instructions.get(index);
    return switch (instruction) {
      case Program.Load load when routine.supposes(load.cell()) ->
          CRepresentation.INT.in("state" + load.cell());
      case Program.Load load -> cells.apply(load.cell());
      case Program.Constant(JvmKind unused, Double real) ->
          CRepresentation.REAL.in(CText.real(real));
      case Program.Constant(JvmKind unused, Long whole) ->
          CRepresentation.INT.in(CText.whole(whole));
      case Program.Constant(JvmKind kind, Object text) when kind == JvmKind.TEXT ->
          CRepresentation.TEXT.in(
              text == null ? CRepresentation.TEXT.unknown : unit.number((String) text));
      case Program.Call call when call.kind() == JvmKind.TEXT ->
          CRepresentation.TEXT.in("v" + index);
      default ->
          (instruction.kind() == JvmKind.LONG ? CRepresentation.INT : CRepresentation.REAL)
              .in("v" + index);
    };
  }

  private String number(int index) {
    Value value = operand(index);
    return value.holding() == CRepresentation.TRUTH ? value.real() : value.code();
  }

  private String call(Program.Call call) {
    List<Integer> operands =
        call.operands().stream()
            .filter(it -> instructions.get(it).kind() != JvmKind.CELLS)
            .toList();
    int first = operands.getFirst();
    String method = call.method();
    if (method.equals("holds") || method.equals("fails")) {
      return "verge_%s(%s)".formatted(method, operand(first).truth());
    }
    if (method.equals("truthOnly")) {
      return "verge_holds(verge_truth(%s))".formatted(key(first));
    }
    if (method.equals("truth")) {
      // A range needs no second value to tell that it is in doubt.
      return "((void)%s, verge_truth_to_real(verge_truth(%s)))"
          .formatted(key(operands.getLast()), key(first));
    }
    if (instructions.get(first).kind() == JvmKind.TEXT
        && operands.stream()
            .noneMatch(each -> instructions.get(each) instanceof Program.Constant)) {
      throw TranslationUnit.refusal("a comparison of text with anything but a string in quotes");
    }
    boolean real = instructions.get(first).kind() == JvmKind.DOUBLE;
    if (call.owner() == Math.class && !real) {
      return "verge_%s(%s, %s)"
          .formatted(method.equals("min") ? "and" : "or", key(first), key(operands.getLast()));
    }
    List<String> values = operands.stream().map(this::number).toList();
    String all = String.join(", ", values);
    String own = method.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
    String typed = "verge_" + own + (real ? "_real(" : "_int(") + all;
    return switch (method) {
      case "add", "subtract", "multiply", "divide" ->
          real
              ? String.join(
                  switch (method) {
                    case "add" -> " + ";
                    case "subtract" -> " - ";
                    case "multiply" -> " * ";
                    default -> " / ";
                  },
                  values)
              : typed + ", &m->fault)";
      case "negate" -> real ? "-" + all : typed + ")";
      case "abs" -> real ? "fabs(" + all + ")" : typed + ")";
      case "sqrt",
          "exp",
          "log",
          "log10",
          "sin",
          "cos",
          "tan",
          "atan2",
          "floor",
          "ceil",
          "round",
          "asin",
          "acos",
          "atan",
          "hypot" ->
          method + "(" + all + ")";
      case "choose" ->
          "verge_choose_%s(%s)".formatted(call.kind() == JvmKind.DOUBLE ? "real" : "int", all);
      case "select" -> "%s == %s ? %s : %s".formatted(values.toArray());
      case "interpolate" ->
          "verge_interpolate(%s, (int)(sizeof %s / sizeof(double)))".formatted(all, values.get(1));
      case "atLeast",
          "greater",
          "equal",
          "unequal",
          "min",
          "max",
          "pow",
          "remainder",
          "toReal",
          "sign",
          "wrap",
          "bit" ->
          typed + ")";
      default -> throw TranslationUnit.refusal("the function '" + method + "'");
    };
  }
}
