package dev.verge.codegen;

import dev.verge.codegen.CStruct.CType;
import dev.verge.lang.logic.CoreForm;
import dev.verge.lang.logic.CoreForm.JunctionForm;
import dev.verge.lang.logic.CoreForm.LiteralForm;
import dev.verge.lang.logic.CoreForm.NextForm;
import dev.verge.lang.logic.CoreForm.UntilForm;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.Window;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;

/**
 * Prints the robustness, at the present sample, of formulas in normal form that do not look ahead.
 * The statements must run exactly once a sample, with {@code time} and {@code keys} in scope.
 */
final class PastOperatorPrinter {
  private static final String FALSE = "verge_exactly(VERGE_BOTTOM)";

  private final TranslationUnit unit;
  private final ToIntFunction<Formula> slots;
  private final List<String> body;
  private final Map<Formula, String> done = new HashMap<>();

  PastOperatorPrinter(TranslationUnit unit, ToIntFunction<Formula> slots, List<String> body) {
    this.unit = unit;
    this.slots = slots;
    this.body = body;
  }

  /** Adds the statements that a formula needs, and gives the expression for its range. */
  String of(Formula formula) {
    if (Trees.isPropositional(formula)) {
      return "keys[" + slots.applyAsInt(formula) + "]";
    }
    String range = done.get(formula);
    if (range == null) {
      List<String> operands = Trees.operands(formula).stream().map(this::of).toList();
      body.add(CText.comment(unit.printer.print(formula)));
      range = local(operator(formula, operands));
      done.put(formula, range);
    }
    return range;
  }

  private String operator(Formula formula, List<String> operands) {
    String left = operands.getFirst();
    String right = operands.getLast();
    return switch (CoreForm.of(formula)) {
      case LiteralForm it -> of(formula);
      case JunctionForm it -> {
        String join = it.all() ? "verge_and(%s, %s)" : "verge_or(%s, %s)";
        yield operands.stream().reduce((a, b) -> join.formatted(a, b)).orElseThrow();
      }
      case NextForm it -> previous(it.weak(), right);
      case UntilForm it when it.left() == null ->
          it.dual() ? not(once(it.window(), not(right))) : once(it.window(), right);
      case UntilForm it ->
          it.dual()
              ? not(since(it.window(), not(left), not(right)))
              : since(it.window(), left, right);
    };
  }

  private static String not(String range) {
    return "verge_not(" + range + ")";
  }

  private String local(String range) {
    String name = unit.fresh("part");
    body.add("const verge_range " + name + " = " + range + ";");
    return name;
  }

  private String memory(String first) {
    return unit.member(CType.RANGE, unit.fresh("memory"), first);
  }

  private String previous(boolean weak, String range) {
    String memory = memory(weak ? not(FALSE) : FALSE);
    String before = local(memory);
    body.add(memory + " = " + range + ";");
    return before;
  }

  private String once(Window window, String range) {
    return fold(window, false, "", range);
  }

  /**
   * Adds the statements that join ranges over a past window, and gives the expression for the
   * result.
   *
   * @param adds whether the join is a sum, and not the best
   * @param when the condition on which a step's range counts; empty if it always does
   */
  String fold(Window window, boolean adds, String when, String range) {
    if (!window.isBounded()) {
      String all = memory(adds ? "verge_exactly(0)" : FALSE);
      String join = adds ? "%1$s = verge_join(true, %1$s, %2$s);" : "%1$s = verge_or(%1$s, %2$s);";
      after(window.from(), when, range, (time, value) -> join.formatted(all, value));
      return all;
    }
    String ring = slider(window, adds).arguments() + ", " + adds;
    after(
        window.from(),
        when,
        range,
        (time, value) -> "verge_slide(%s, %s, %s, &m->fault);".formatted(ring, time, value));
    return "verge_since(%s, time - %s)".formatted(ring, CText.whole(window.to()));
  }

  /** The three arguments that name a sliding window, and the size of its ring. */
  record Slider(String arguments, long size) {}

  Slider slider(Window window, boolean adds) {
    unit.headers.add("past.h");
    long size = TranslationUnit.ring(unit.samples(window.to()) + 2);
    String slider = unit.state.add(CType.SLIDER, unit.fresh("window"));
    unit.init.add("%s.in_back = verge_nothing(%s);".formatted(slider, adds));
    return new Slider(
        "&%s, %s, %s"
            .formatted(slider, unit.state.add(CType.ENTRY, unit.fresh("entries"), size), size),
        size);
  }

  /**
   * If any witness will do, the latest that is far enough back will. So the plain "since" must have
   * held there, the left side ever after, and some witness must be inside the window.
   */
  private String since(Window window, String left, String right) {
    String plain = memory(FALSE);
    body.add("%1$s = verge_or(%2$s, verge_and(%3$s, %1$s));".formatted(plain, right, left));
    String range = plain;
    if (window.from() > 0) {
      String then = memory(FALSE);
      after(window.from(), "", plain, (time, value) -> then + " = " + value + ";");
      String broken = local(once(new Window(0, window.from() - 1), not(left)));
      range = "verge_and(%s, %s)".formatted(then, not(broken));
    }
    return window.isBounded() ? "verge_and(%s, %s)".formatted(range, once(window, right)) : range;
  }

  /**
   * Passes the time and range of each step that meets a condition to a statement, once so long has
   * gone by.
   */
  void after(long nanos, String when, String range, BiFunction<String, String, String> statement) {
    List<String> lines =
        nanos == 0
            ? List.of(statement.apply("time", range))
            : delay(
                unit,
                "time",
                nanos,
                unit.samples(nanos),
                range,
                statement.apply("due->time", "due->value"));
    body.add(
        when.isEmpty() ? lines.getFirst() : "if (" + when + ") {\n" + lines.getFirst() + "\n}");
    body.addAll(lines.subList(1, lines.size()));
  }

  /** Queues a range, and runs a statement on each entry, called {@code due}, that is old enough. */
  static List<String> delay(
      TranslationUnit unit, String clock, long distance, long samples, String range, String use) {
    String queue = queue(unit, samples);
    return List.of(
        "verge_push(%s, %s, %s, &m->fault);".formatted(queue, clock, range),
        "for (const verge_entry *due; (due = verge_take(%s, %s - %s));) {"
            .formatted(queue, clock, CText.whole(distance)),
        use,
        "}");
  }

  /** The three arguments that name a new queue, for so many samples and one more. */
  private static String queue(TranslationUnit unit, long samples) {
    unit.headers.add("past.h");
    long size = TranslationUnit.ring(samples + 1);
    return "&%s, %s, %s"
        .formatted(
            unit.state.add(CType.QUEUE, unit.fresh("queue")),
            unit.state.add(CType.ENTRY, unit.fresh("entries"), size),
            size);
  }
}
