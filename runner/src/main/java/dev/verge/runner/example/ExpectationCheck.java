package dev.verge.runner.example;

import dev.verge.Rational;
import dev.verge.Report.RaisedAction;
import dev.verge.Result;
import dev.verge.Specification;
import dev.verge.Verdict;
import dev.verge.lang.syntax.Example.Expectation;
import dev.verge.lang.syntax.Example.ExpectedAction;
import dev.verge.lang.syntax.Example.ExpectedResult;
import dev.verge.lang.syntax.Example.NoAction;
import dev.verge.lang.text.NameSuggestions;
import dev.verge.runner.report.OutcomeReason;
import dev.verge.runner.report.RequirementOutcome;
import dev.verge.runner.report.RunOutcome;
import dev.verge.runner.report.Status;
import dev.verge.runner.report.ValueFormat;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares a judged run with what an example expects of it. */
final class ExpectationCheck {
  /** The outcomes, and then the verdicts that are not among them. */
  private static final List<String> WORDS =
      List.of(
          "passed violated open inconclusive untested satisfied currently_satisfied currently_violated unknown"
              .split(" ", -1));

  private static final int ACTIONS_SHOWN = 5;

  private final RunOutcome run;
  private final ValueFormat figures;

  ExpectationCheck(RunOutcome run) {
    this.run = run;
    figures = new ValueFormat(run.source().timeStyle());
  }

  /** Refuses a name that the specification lacks: {@code no action} would always be true of it. */
  static void validate(Expectation expectation, Specification specification) {
    if (expectation instanceof ExpectedResult result) {
      find(expectation, "requirement", result.name(), specification.requirements());
      find(expectation, "outcome or verdict", result.word(), WORDS);
    } else {
      find(expectation, "action", expectation.name(), specification.actions());
    }
  }

  private static void find(Expectation line, String kind, String name, List<String> choices) {
    if (!choices.contains(name)) {
      throw line.at()
          .error(
              "there is no %s called '%s'%s"
                  .formatted(kind, name, NameSuggestions.suggestionOrChoices(name, choices)));
    }
  }

  /** Whether something was demanded of the run, and all of it was met. */
  static boolean passed(RunOutcome run, String requirement) {
    return run.outcome(requirement) == RequirementOutcome.PASSED;
  }

  /** A sentence for each expectation that the run does not meet. */
  List<String> failures(List<Expectation> expectations) {
    List<String> failures = new ArrayList<>();
    Map<String, List<Expectation>> byAction = new LinkedHashMap<>();
    for (Expectation expectation : expectations) {
      if (!(expectation instanceof ExpectedResult result)) {
        byAction.computeIfAbsent(expectation.name(), name -> new ArrayList<>()).add(expectation);
      } else if (!isMet(result)) {
        failures.add(result.at() + ": expected " + expected(result) + ", but " + found(result));
      }
    }
    byAction.forEach((name, lines) -> compare(name, lines, failures));
    return failures;
  }

  private boolean isMet(ExpectedResult expected) {
    Result result = run.report().requirement(expected.name());
    String outcome = run.outcome(expected.name()).label();
    // A verdict of true says little where nothing was demanded, or the data has faults.
    boolean hollow =
        (result.verdict() == Verdict.SATISFIED || result.verdict() == Verdict.CURRENTLY_SATISFIED)
            && (result.vacuous() || outcome.equals(Status.INCONCLUSIVE.label()));
    return (expected.word().equals(outcome)
            || (expected.word().equals(result.verdict().label()) && !hollow))
        && (expected.time().isEmpty() || expected.time().equals(result.decidedAt()))
        && expected.margin().stream().allMatch(margin -> agree(margin, result.margin()));
  }

  private String expected(ExpectedResult expected) {
    return expected.name()
        + " to be "
        + expected.word()
        + figures.at(expected.time())
        + (expected.margin().isEmpty()
            ? ""
            : " with margin " + ValueFormat.number(expected.margin().getAsDouble()));
  }

  private String found(ExpectedResult expected) {
    String name = expected.name();
    Result result = run.report().requirement(name);
    String outcome = run.outcome(name).label();
    String verdict = result.verdict().label() + figures.at(result.decidedAt());
    String margin = "margin " + ValueFormat.number(result.margin());
    return "it is "
        + (result.verdict() == Verdict.VIOLATED
            ? verdict + " with " + margin
            : outcome + " (" + verdict + ", " + margin + ")")
        + (outcome.equals("untested") ? ": nothing was demanded of this run" : "")
        + (outcome.equals(Status.INCONCLUSIVE.label()) ? ": " + doubts(name) : "");
  }

  /** The lines about one action must list each time that it was raised, in order. */
  private void compare(String name, List<Expectation> lines, List<String> failures) {
    List<RaisedAction> raised =
        run.report().actions().stream().filter(action -> action.name().equals(name)).toList();
    int met = 0;
    while (met < Math.min(lines.size(), raised.size())
        && lines.get(met) instanceof ExpectedAction action
        && isMet(action, raised.get(met))) {
      met++;
    }
    boolean never = lines.stream().allMatch(NoAction.class::isInstance);
    Expectation line = lines.get(Math.min(met, lines.size() - 1));
    if (never ? !raised.isEmpty() : met < Math.max(lines.size(), raised.size())) {
      String expected =
          met == lines.size()
              ? "no further " + name
              : line instanceof ExpectedAction action
                  ? call(name, action.arguments()) + figures.at(action.time())
                  : "no " + name;
      failures.add(line.at() + ": expected " + expected + ", but the run raised " + list(raised));
    } else if (never && !run.reasons(null).isEmpty()) {
      failures.add(
          line.at() + ": " + name + " was not raised, but the data does not tell: " + doubts(null));
    }
  }

  private static boolean isMet(ExpectedAction expected, RaisedAction action) {
    List<Object> arguments = expected.arguments();
    return expected.time().orElse(action.time()) == action.time()
        && (arguments == null
            || (arguments.size() == action.arguments().size()
                && IntStream.range(0, arguments.size())
                    .allMatch(i -> isValue(arguments.get(i), action.arguments().get(i)))));
  }

  private static boolean isValue(Object expected, @Nullable Object found) {
    if (!(expected instanceof Double number)) {
      return expected.equals(found);
    }
    return switch (found) {
      case Long whole -> number == whole.doubleValue();
      case Double real -> agree(number, real);
      case Rational fraction -> agree(number, fraction.doubleValue());
      case null, default -> false;
    };
  }

  /** To the digits that reports show, so that a figure can be copied from one. */
  private static boolean agree(double expected, double found) {
    return ValueFormat.number(expected).equals(ValueFormat.number(found))
        || (expected == 0 && Math.abs(found) < 1e-12);
  }

  private String list(List<RaisedAction> raised) {
    List<String> calls =
        raised.stream()
            .map(
                it ->
                    ValueFormat.call(it.name(), it.arguments()) + " at " + figures.time(it.time()))
            .toList();
    return raised.isEmpty() ? "none" : ValueFormat.names(calls, ACTIONS_SHOWN);
  }

  private static String call(String name, @Nullable List<Object> arguments) {
    return arguments == null
        ? name
        : ValueFormat.call(name, new ArrayList<@Nullable Object>(arguments));
  }

  private String doubts(@Nullable String requirement) {
    List<OutcomeReason> own = run.reasons(requirement);
    return (own.isEmpty() ? run.reasons(null) : own)
        .stream().map(OutcomeReason::text).collect(Collectors.joining("; "));
  }
}
