package dev.verge.codegen;

import dev.verge.codegen.CStruct.CType;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.Window;
import dev.verge.plan.CompiledRequirement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Prints what checks the samples of {@code G p} before all its inputs have had a value. Such a
 * sample counts only if p is false whatever they are: {@code G (x < 5 & y < 5)} is violated by x =
 * 99 before y has come. Later samples must not look back at it.
 */
final class EarlySamples {
  private final TermPrinter terms;
  private final TranslationUnit unit;
  private final CompiledRequirement compiled;

  /** The condition that the requirement has started. */
  private final String ready;

  private final boolean applies;
  private boolean sharesFunction;

  /** The member with the verdict of the early samples; empty until there is one. */
  private String verdict = "";

  /** The condition that the failure of an early sample has just become certain. */
  String failedNow = "false";

  /** The condition that the obligation of an early sample is open. */
  String open = "false";

  EarlySamples(TermPrinter terms, CompiledRequirement compiled) {
    this.terms = terms;
    this.compiled = compiled;
    unit = terms.unit;
    ready = terms.ports.have(compiled.inputs());
    applies =
        !ready.equals("true")
            && compiled.invariant().filter(it -> it.window().equals(Window.ALL)).isPresent();
  }

  /** The requirement's verdict, given that of the later samples. */
  String verdict(String later) {
    return verdict.isEmpty()
        ? later
        : "(%s == VERGE_VIOLATED ? VERGE_VIOLATED : %s)".formatted(verdict, later);
  }

  /** Whether the requirement's own function takes the early samples too. */
  boolean sharesFunction() {
    return sharesFunction;
  }

  /**
   * Where p does not look ahead, the requirement's own windows serve, and are emptied at the start.
   *
   * @param key p's robustness, which the statements so far in {@code onSample} work out
   * @param reset the statements that put what those keep back as it was at first
   */
  void atEachSample(String key, List<String> reset, List<String> before, List<String> onSample) {
    if (!applies) {
      return;
    }
    sharesFunction = true;
    verdict = unit.state.add(CType.BYTE, unit.fresh("early"));
    failedNow = unit.state.add(CType.BYTE, unit.fresh("failed_early"));
    String waiting = unit.member(CType.BYTE, unit.fresh("waiting"), "true");
    before.add("if (%1$s && %2$s) {\n%1$s = %3$s = false;".formatted(waiting, ready, failedNow));
    before.addAll(reset);
    before.add("}\nif (%s && !sampled) {\nreturn;\n}".formatted(waiting));
    onSample.add(
        """
        if (%1$s) {
        %2$s = %3$s.upper < 0;
        %4$s = %2$s ? VERGE_VIOLATED : %4$s;
        return;
        }"""
            .formatted(waiting, failedNow, key, verdict));
  }

  /** Where p looks ahead, a function of their own follows their obligations beyond the start. */
  void byObligations() {
    if (!applies) {
      return;
    }
    verdict = unit.state.add(CType.BYTE, unit.fresh("early"));
    open = verdict + " == VERGE_CURRENTLY_VIOLATED";
    List<Formula> leaves = new ArrayList<>();
    List<String> sample = new ArrayList<>();
    PastOperatorPrinter past =
        new PastOperatorPrinter(unit, leaf -> TranslationUnit.place(leaves, leaf), sample);
    List<String> before = new ArrayList<>();
    List<String> after = new ArrayList<>();
    if (!Trees.any(compiled.invariant().orElseThrow().body(), WindowPrinter::isEndless)) {
      windows(past, before, sample, after);
    } else if (compiled.automataPlan().plain().isPresent()) {
      automata(past, before, sample);
    }
    List<String> body = new ArrayList<>(before);
    body.add("if (sampled) {");
    body.addAll(leaves.isEmpty() ? List.of() : terms.keys(leaves, "keys"));
    body.addAll(sample);
    body.add("}");
    body.addAll(after);
    unit.stage(compiled.claim().name() + ", before all its inputs have had a value", "early", body);
  }

  /** The window of the G ends just before the requirement's start. */
  private void windows(
      PastOperatorPrinter past, List<String> before, List<String> sample, List<String> after) {
    String end = unit.member(CType.INT, unit.fresh("early_end"), "VERGE_NEVER");
    WindowPrinter windows =
        new WindowPrinter(unit, past, compiled.formula(), true, Optional.of(end));
    failedNow = windows.fold() + ".failed";
    String review = verdict + " = verge_lanes_verdict(" + windows.lanes + ");";
    before.add(
        """
        if (%1$s.cursor >= %1$s.closes && (%1$s.closes > 0 ? %2$s != VERGE_NEVER : !sampled || (%3$s))) {
        %1$s.failed = false;
        return;
        }
        %4$s
        if (%2$s == VERGE_NEVER && %3$s) {
        %2$s = time - 1 - net.line->start;
        }"""
            .formatted(windows.fold(), end, ready, windows.network));
    sample.addAll(windows.sample);
    after.add("verge_settle(&net, time, sampled);");
    after.add(review);
  }

  /** Without a bound, a second run of the automata starts at the first early sample, if any. */
  private void automata(PastOperatorPrinter past, List<String> before, List<String> sample) {
    String running = unit.state.add(CType.BYTE, unit.fresh("had_early"));
    failedNow = unit.state.add(CType.BYTE, unit.fresh("failed_early"));
    before.add(
        """
        %1$s = false;
        %2$s |= !(%3$s);
        if (!%2$s || verge_is_permanent(%4$s)) {
        return;
        }"""
            .formatted(failedNow, running, ready, verdict));
    String decision =
        AutomatonPrinter.decide(unit, past, compiled.automataPlan().plain().orElseThrow(), sample);
    sample.add("%s = %s;\n%s = %1$s == VERGE_VIOLATED;".formatted(verdict, decision, failedNow));
  }
}
