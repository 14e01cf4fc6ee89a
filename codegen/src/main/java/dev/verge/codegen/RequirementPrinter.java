package dev.verge.codegen;

import dev.verge.VergeException;
import dev.verge.codegen.CStruct.CType;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.Window;
import dev.verge.plan.AutomataPlan;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.Strategy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Prints the function that checks one requirement, by the method that Java uses for it. */
final class RequirementPrinter {
  private final TermPrinter terms;
  private final TranslationUnit unit;
  private final CompiledRequirement compiled;

  /** Whether a rule or an output reads its failures, which then matter after its verdict too. */
  private final boolean flagged;

  private final List<String> before = new ArrayList<>();
  private final List<String> onSample = new ArrayList<>();
  private final List<String> after = new ArrayList<>();
  private final PastOperatorPrinter past;
  private final String id;
  private final String verdict;
  private final String started;
  private final List<String> failures = new ArrayList<>();

  /** The conditions on which a run that is true so far has ended too soon. */
  private final List<String> unsettled = new ArrayList<>();

  private final EarlySamples early;
  private String undecided;
  private String robustness = "NAN";
  private String margin = "NAN";

  /** The leaves of its own; Java has none for the automata of a requirement that never decides. */
  private final List<Formula> ownLeaves = new ArrayList<>();

  private RequirementPrinter(TermPrinter terms, CompiledRequirement compiled) {
    this.terms = terms;
    this.compiled = compiled;
    unit = terms.unit;
    flagged =
        unit.plan.flags().stream()
            .anyMatch(flag -> flag.requirement().equals(compiled.claim().name()));
    id = unit.fresh("");
    verdict = unit.state.add(CType.BYTE, "verdict" + id);
    started = unit.state.add(CType.BYTE, "started" + id);
    undecided = verdict + " == VERGE_UNKNOWN";
    past = new PastOperatorPrinter(unit, this::slot, onSample);
    early = new EarlySamples(terms, compiled);
  }

  /** Adds the requirement to the step. The plan's leaves are in {@code keys} there. */
  static StatusExpressions print(TermPrinter terms, CompiledRequirement compiled) {
    try {
      return new RequirementPrinter(terms, compiled).print();
    } catch (VergeException e) {
      throw new VergeException(
          "the requirement '" + compiled.claim().name() + "': " + e.getMessage(), e);
    }
  }

  private int slot(Formula leaf) {
    return hasOwnLeaves()
        ? TranslationUnit.place(ownLeaves, leaf)
        : unit.plan.slots().applyAsInt(leaf);
  }

  private boolean hasOwnLeaves() {
    return compiled.automataPlan().plain().isPresent()
        && !(compiled.strategy() instanceof Strategy.ByAutomata);
  }

  private StatusExpressions print() {
    switch (compiled.strategy()) {
      case Strategy.ByBindings unused ->
          throw TranslationUnit.refusal("sets of objects, or 'freeze'");
      case Strategy.ByProbability() -> throw TranslationUnit.refusal("'P'");
      case Strategy.ByAutomata it -> print(it.episodes(), true);
      // Automata that never decide, as for `G F p`, still stand in for memory without bound.
      case Strategy.ThreeValued it -> print(it, hasOwnLeaves());
    }
    Untested untested = new Untested(terms, compiled);
    unsettled.add(String.valueOf(compiled.horizon().isBounded()));
    String open =
        CText.anyOf(
            Stream.of(
                verdict + " == VERGE_CURRENTLY_VIOLATED",
                verdict + " == VERGE_CURRENTLY_SATISFIED && " + CText.anyOf(unsettled.stream()),
                early.open,
                untested.withoutValues));
    failures.add(early.failedNow);
    return new StatusExpressions(
        early.verdict(verdict),
        CText.anyOf(failures.stream()),
        "%s ? (%s) : !(%s)".formatted(started, undecided, early.failedNow),
        robustness,
        margin,
        open,
        untested.emptyWindow);
  }

  private void print(Strategy.ThreeValued strategy, boolean automata) {
    switch (strategy) {
      case Strategy.InDenseTime() -> throw TranslationUnit.refusal("dense time");
      case Strategy.AtEachSample(CompiledRequirement.Invariant it) -> {
        Supplier<List<String>> reset = unit.resetOfNext();
        String key = keep(it.body());
        robustness = sinceStart(key);
        margin = sinceStart(compiled.marginBody().map(this::keep).orElse(key));
        early.atEachSample(key, reset.get(), before, onSample);
        invariant(it.window(), key, !automata);
      }
      case Strategy.ByObligations it -> {
        early.byObligations();
        if (!automata || flagged) {
          windows(!automata);
        }
      }
      case Strategy.AtFirstSample() -> {
        if (!Trees.looksAhead(compiled.formula())) {
          String key = keep(compiled.formula());
          robustness = sinceStart(key);
          if (!automata) {
            first(key);
          }
        } else if (!automata) {
          windows(true);
        }
      }
    }
    if (automata) {
      automata(compiled.automataPlan());
    }
    define(!robustness.equals("NAN"));
  }

  /** Keeps the robustness of a formula that does not look ahead, and gives its variable. */
  private String keep(Formula body) {
    String key = unit.state.add(CType.RANGE, unit.fresh("key"));
    onSample.add(key + " = " + past.of(body) + ";");
    return key;
  }

  private String sinceStart(String key) {
    return "%s ? verge_robustness(%s) : NAN".formatted(started, key);
  }

  private void define(boolean immediate) {
    List<String> lines = new ArrayList<>();
    if (!early.sharesFunction()) {
      lines.add("if (!(" + terms.ports.have(compiled.inputs()) + ")) {\nreturn;\n}");
    }
    if (!flagged && !immediate && compiled.automataPlan().assumed().isEmpty()) {
      lines.add("if (verge_is_permanent(" + verdict + ")) {\nreturn;\n}");
    }
    lines.addAll(before);
    lines.add("if (sampled) {");
    if (!ownLeaves.isEmpty()) {
      lines.addAll(terms.keys(ownLeaves, "own"));
      lines.add("keys = own;");
    }
    lines.addAll(onSample);
    lines.add(started + " = true;\n}");
    lines.addAll(after);
    String name =
        unit.define(
            compiled.claim().name() + ": " + compiled.claim().text(),
            "void",
            "judge",
            TranslationUnit.PARAMETERS + ", const verge_range *keys",
            lines);
    unit.run.add(name + "(m, time, sampled, keys);");
  }

  /** A formula that does not look ahead has its verdict at the first sample. */
  private void first(String key) {
    noteViolation();
    onSample.add(
        """
        if (!%1$s) {
        %2$s = %3$s.lower >= 0 ? VERGE_SATISFIED : %3$s.upper < 0 ? VERGE_VIOLATED : VERGE_UNKNOWN;
        }"""
            .formatted(started, verdict, key));
  }

  /** {@code G p}, where each sample speaks for itself. */
  private void invariant(Window window, String key, boolean decides) {
    String start = unit.state.add(CType.INT, "start" + id);
    String latest = unit.member(CType.BYTE, "latest" + id, "VERGE_YES");
    onSample.add("%1$s = %2$s ? %1$s : time;".formatted(start, started));
    String truth = "verge_truth(" + key + ")";
    String from = CText.whole(window.from());
    String to = CText.whole(window.to());
    onSample.add(
        window.equals(Window.ALL)
            ? latest + " = " + truth + ";"
            : "%1$s = time - %2$s >= %3$s && time - %2$s <= %4$s ? %5$s : VERGE_YES;"
                .formatted(latest, start, from, to, truth));
    failures.add(latest + " == VERGE_NO");
    undecided = latest + " == VERGE_MAYBE";
    if (!decides) {
      return;
    }
    onSample.add(
        """
        if (%1$s == VERGE_NO) {
        %2$s = VERGE_VIOLATED;
        } else if (!%3$s || %2$s == VERGE_CURRENTLY_SATISFIED) {
        %2$s = %1$s == VERGE_YES ? VERGE_CURRENTLY_SATISFIED : VERGE_UNKNOWN;
        }"""
            .formatted(latest, verdict, started));
    if (window.isBounded()) {
      after.add(
          "if (%1$s == VERGE_CURRENTLY_SATISFIED && time - %2$s >= %3$s) {\n%1$s = VERGE_SATISFIED;\n}"
              .formatted(verdict, start, to));
    }
  }

  private void windows(boolean decides) {
    WindowPrinter windows =
        new WindowPrinter(
            unit,
            past,
            compiled.formula(),
            flagged && compiled.invariant().isPresent(),
            Optional.empty());
    before.add(windows.network);
    onSample.addAll(windows.sample);
    after.add("verge_settle(&net, time, sampled);");
    if (windows.witnessedLanes.isPresent()) {
      String lacking = unit.state.add(CType.BYTE, "lacks_witness" + id);
      after.add(
          "%s = !(%s & VERGE_LOWER & VERGE_ENDED);"
              .formatted(lacking, windows.witnessedLanes.get()));
      unsettled.add(lacking);
    }
    after.add(
        decides ? verdict + " = verge_lanes_verdict(" + windows.lanes + ");" : windows.lanes + ";");
    if (compiled.invariant().isPresent()) {
      failures.add(windows.fold() + ".failed");
      undecided = windows.fold() + ".undecided";
    } else {
      noteViolation();
    }
  }

  private void automata(AutomataPlan automataPlan) {
    String result =
        AutomatonPrinter.decide(unit, past, automataPlan.plain().orElseThrow(), onSample);
    if (automataPlan.assumed().isPresent()) {
      result =
          "%s.lower >= 0 ? %s : %s"
              .formatted(
                  past.of(automataPlan.surprised()),
                  result,
                  AutomatonPrinter.decide(
                      unit, past, automataPlan.assumed().orElseThrow(), onSample));
    }
    onSample.add(verdict + " = " + result + ";");
    noteViolation();
    undecided += " && " + verdict + " != VERGE_SATISFIED";
  }

  /** Counts it as a failure when the verdict turns violated. */
  private void noteViolation() {
    if (flagged) {
      String was = unit.state.add(CType.BYTE, "was" + id);
      before.add(was + " = " + verdict + ";");
      failures.add("(%s == VERGE_VIOLATED && %s != VERGE_VIOLATED)".formatted(verdict, was));
    }
  }
}
