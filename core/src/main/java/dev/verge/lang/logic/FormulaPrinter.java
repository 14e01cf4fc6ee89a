package dev.verge.lang.logic;

import static dev.verge.lang.text.Spelling.name;
import static dev.verge.lang.text.Spelling.real;
import static dev.verge.lang.text.Spelling.seconds;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.lang.text.Spelling;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Prints formulas and terms fully bracketed, as text that parses back to the same thing, given the
 * same declarations. Some terms occur only inside engines and have no syntax: a value so many
 * samples back prints as {@code x[-1]}, and {@link Term.Reaches} as {@code reaches(ago(x, 2))}.
 */
public final class FormulaPrinter {
  private final SpecModel model;

  private final IdentityHashMap<Object, String> printed = new IdentityHashMap<>();

  /** A printer, for one thread, of the formulas of a model, which has the names of its states. */
  public FormulaPrinter(SpecModel model) {
    this.model = model;
  }

  /** A printer that leaves definitions under their names. Its text is for people only. */
  public static FormulaPrinter brief(SpecModel model) {
    FormulaPrinter printer = new FormulaPrinter(model);
    model.names().forEach(printer.printed::put);
    return printer;
  }

  public String print(Formula formula) {
    return printUpwards(formula);
  }

  public String print(Term term) {
    return printUpwards(term);
  }

  /** Prints the innermost parts first and keeps them, so that depth takes no stack. */
  private String printUpwards(Object whole) {
    Deque<Object> pending = new ArrayDeque<>(List.of(whole));
    while (!printed.containsKey(whole)) {
      Object next = pending.getFirst();
      int waiting = pending.size();
      parts(next).filter(part -> !printed.containsKey(part)).forEach(pending::push);
      if (pending.size() == waiting) {
        printed.put(pending.pop(), next instanceof Term term ? spell(term) : spell((Formula) next));
      }
    }
    return printed.get(whole);
  }

  private static Stream<?> parts(Object whole) {
    return switch (whole) {
      case Formula it -> Stream.concat(Trees.operands(it).stream(), Trees.terms(it).stream());
      case Term.Duration it -> Stream.of(it.condition());
      case Term.Truth it -> Stream.of(it.condition());
      default -> Trees.operands((Term) whole).stream();
    };
  }

  private String spell(Formula formula) {
    return switch (formula) {
      case Formula.Constant it -> String.valueOf(it.value());
      case Formula.Compare(Relation relation, Term.Call call, Term zero)
          when call.function().atom() ->
          (relation == Relation.AT_LEAST ? "" : "!") + print(call);
      case Formula.Compare it -> infix(it.relation().symbol(), operands(Trees.terms(it)));
      case Formula.Holds it -> print(it.flag());
      case Formula.InState it -> state(it.environment(), it.state());
      case Formula.InMode it ->
          member(it.modes(), model.automaton(it.modes()).modes().get(it.mode()).name());
      case Formula.Paired it -> print(it.literal());
      case Formula.Not it -> prefix("!", it.operand());
      case Formula.And it -> infix("&", it);
      case Formula.Or it -> infix("|", it);
      case Formula.Implies it -> infix("->", it);
      case Formula.Iff it -> infix("<->", it);
      case Formula.Conditional it ->
          choice(print(it.condition()), List.of(print(it.then()), print(it.otherwise())));
      case Formula.Next it when it.weak() && it.direction() == Direction.PAST ->
          prefix("!", new Formula.Next(Direction.PAST, false, new Formula.Not(it.operand())));
      case Formula.Next it -> prefix(it.weak() ? "WX " : letter(it, "X", "Y") + " ", it.operand());
      case Formula.Always it -> prefix(letter(it, "G", "H") + " ", it.operand());
      case Formula.Eventually it -> prefix(letter(it, "F", "O") + " ", it.operand());
      case Formula.Until it -> infix(letter(it, "U", "S"), it);
      case Formula.Release it when it.direction() == Direction.PAST ->
          prefix(
              "!",
              new Formula.Until(
                  Direction.PAST,
                  it.window(),
                  new Formula.Not(it.left()),
                  new Formula.Not(it.right())));
      case Formula.Release it -> infix("R" + window(it.window()), it);
      case Formula.WeakUntil it -> infix("W", it);
    };
  }

  private String spell(Term term) {
    return switch (term) {
      case Term.Real it -> real(it.value());
      case Term.Lifted it -> "$" + it.index();
      case Term.Exact it -> Spelling.exact(it.value());
      case Term.Text it -> Spelling.text(it.value());
      case Term.Read it -> input(it.signal());
      case Term.Quantified it ->
          "(%s %s: %s)"
              .formatted(it.all() ? "forall" : "exists", range(it.variable()), print(it.body()));
      case Term.Reduction it -> reduction(it);
      case Term.Frozen it ->
          "(freeze %s = %s in %s)"
              .formatted(input(it.variable()), alone(it.value()), print(it.body()));
      case Term.Past it -> print(it.formula());
      case Term.Widen it -> print(it.operand());
      case Term.Apply it -> apply(it);
      case Term.Call it -> call(it);
      case Term.Folded it -> fold(it);
      case Term.Table it -> table(it);
      case Term.Shift it ->
          print(it.operand())
              + (it.samples() < 0 ? "[" + it.samples() + "]" : "'".repeat(it.samples()));
      case Term.Ago it -> "ago(" + alone(it.operand()) + ", " + seconds(it.nanos()) + ")";
      case Term.Reaches it -> "reaches(" + print(it.ago()) + ")";
      case Term.Duration it -> "duration" + window(it.window()) + "(" + print(it.condition()) + ")";
      case Term.Aggregate it ->
          it.statistic().symbol() + window(it.window()) + "(" + alone(it.operand()) + ")";
      case Term.Rate(Term.Ago it) ->
          "rate(" + alone(it.operand()) + ", " + seconds(it.nanos()) + ")";
      case Term.Slope it -> "rate(" + print(it.operand()) + ")";
      case Term.Latest it -> "when(" + print(it.condition()) + ", " + alone(it.operand()) + ")";
      case Term.Choice it ->
          choice(print(it.condition()), operands(List.of(it.then(), it.otherwise())));
      case Term.HasValue it -> "has_value(" + print(it.term()) + ")";
      case Term.UpdateTime it ->
          "update_time("
              + String.join(", ", it.inputs().stream().map(input -> name(input.name())).toList())
              + ")";
      case Term.Age it -> "age(" + input(it.signal()) + ")";
      case Term.Truth it -> print(it.condition());
      case Term.Parameter it -> member(it.environment(), it.name());
      case Term.Belief it -> "belief(" + state(it.environment(), it.state()) + ")";
      case Term.Risk it -> "risk(" + name(it.requirement()) + ", " + it.steps() + ")";
      case Term.Prediction it ->
          "%s(%s, %ss)"
              .formatted(
                  it.kind().name().toLowerCase(Locale.ROOT),
                  name(it.requirement()),
                  seconds(it.steps() * it.dynamics().step()));
      case Term.Draw it -> "draw(" + (it.number() + 1) + ")";
      case Term.Search it ->
          "%s(%s in %s .. %s: %s)"
              .formatted(
                  it.greatest() ? "greatest" : "least",
                  input(it.input()),
                  print(it.low()),
                  print(it.high()),
                  print(it.condition()));
      case Term.Active it ->
          member(it.machine(), model.machine(it.machine()).states().get(it.state()).name());
      case Term.Variable it ->
          member(it.machine(), model.machine(it.machine()).variables().get(it.index()).name());
      case Term.Raised it -> name(it.event());
      case Term.Surprised it -> "surprised(" + name(it.environment()) + ")";
      case Term.Violated it -> "violated(" + name(it.requirement()) + ")";
      case Term.Undecided it -> "unknown(" + name(it.requirement()) + ")";
    };
  }

  private static String choice(String condition, List<String> branches) {
    return "(if "
        + condition
        + " then "
        + branches.getFirst()
        + " else "
        + branches.getLast()
        + ")";
  }

  private static String input(Signal signal) {
    if (!(signal.source() instanceof Signal.Member member)) {
      return name(signal.name());
    }
    String label = ObjectVariable.label(signal);
    return member.field().equals(Signal.Member.IDENTITY)
        ? label.substring(label.indexOf('(') + 1, label.length() - 1)
        : label;
  }

  private static String range(ObjectVariable variable) {
    return name(variable.name()) + " in " + name(variable.set().name());
  }

  private String reduction(Term.Reduction term) {
    String start = term.kind().name().toLowerCase(Locale.ROOT) + "(" + range(term.variable());
    if (term.kind() == Term.Reduction.Kind.COUNT) {
      return start + ": " + print(term.body()) + ")";
    }
    String where = term.body().equals(Formula.TRUE) ? "" : " where " + print(term.body());
    return start + where + ": " + print(term.operand()) + ")";
  }

  private String prefix(String operator, Formula operand) {
    return "(" + operator + print(operand) + ")";
  }

  private String infix(String operator, Formula formula) {
    return infix(operator, Trees.operands(formula).stream().map(this::print).toList());
  }

  private static String infix(String operator, List<String> operands) {
    return "(" + String.join(" " + operator + " ", operands) + ")";
  }

  private String apply(Term.Apply apply) {
    Operator operator = apply.operator();
    List<String> operands =
        operator.isExact()
            ? operands(apply.operands())
            : apply.operands().stream().map(this::print).toList();
    if (Character.isLetter(operator.symbol().charAt(0))) {
      return operator.symbol() + "(" + String.join(", ", operands) + ")";
    }
    return operator == Operator.NEGATE
        ? "(-" + operands.getFirst() + ")"
        : infix(operator.symbol(), operands);
  }

  /** Operands of one type. If none of them shows which, the first is made to. */
  private List<String> operands(List<Term> terms) {
    boolean shown = terms.stream().anyMatch(term -> !hidesReal(term) && !hidesRational(term));
    List<String> printed = new ArrayList<>();
    for (Term term : terms) {
      printed.add(shown || !printed.isEmpty() ? print(term) : alone(term));
    }
    return printed;
  }

  private String alone(Term term) {
    if (hidesRational(term)) {
      return print(term).replaceFirst("[0-9]+", "$0.0");
    }
    return hidesReal(term) ? "real(" + print(term) + ")" : print(term);
  }

  private static boolean hidesRational(Term term) {
    return term instanceof Term.Exact it && it.type() == Type.RATIONAL && it.value().isWhole();
  }

  private static boolean hidesReal(Term term) {
    return switch (term) {
      case Term.Real real -> true;
      case Term.Widen widen -> widen.type() == Type.REAL;
      case Term.Parameter parameter ->
          parameter.byState().stream().allMatch(FormulaPrinter::hidesReal);
      default -> false;
    };
  }

  private String call(Term.Call call) {
    List<String> operands = call.operands().stream().map(this::print).toList();
    return call.function().name() + "(" + String.join(", ", operands) + ")";
  }

  private String fold(Term.Folded folded) {
    StringBuilder text = new StringBuilder(folded.operator().name());
    text.append(window(folded.window())).append('(').append(print(folded.condition()));
    folded.parameters().forEach(parameter -> text.append(", ").append(real(parameter)));
    return text.append(')').toString();
  }

  private String table(Term.Table table) {
    StringBuilder text = new StringBuilder("interp(").append(print(table.operand()));
    for (int i = 0; i < table.keys().size(); i++) {
      text.append(", ").append(real(table.keys().get(i)));
      text.append(": ").append(real(table.values().get(i)));
    }
    return text.append(")").toString();
  }

  private String state(String owner, int index) {
    return member(owner, model.environment(owner).states().get(index).name());
  }

  private static String member(String owner, String part) {
    return name(owner) + "." + name(part);
  }

  private static String letter(Formula.Temporal temporal, String future, String past) {
    return (temporal.direction() == Direction.FUTURE ? future : past)
        + (temporal instanceof Formula.Windowed windowed ? window(windowed.window()) : "");
  }

  /** Nothing for the window of an operator that is written without one. */
  private static String window(Window window) {
    return window.equals(Window.ALL)
        ? ""
        : "["
            + seconds(window.from())
            + ", "
            + (window.isBounded() ? seconds(window.to()) : "inf")
            + "]";
  }
}
