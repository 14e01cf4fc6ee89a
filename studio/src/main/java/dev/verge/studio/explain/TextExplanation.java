package dev.verge.studio.explain;

import dev.verge.Specification;
import dev.verge.analysis.explain.Explanation;
import dev.verge.analysis.explain.MemoryBound;
import dev.verge.plan.Horizon;
import dev.verge.runner.report.TerminalStyle;
import dev.verge.runner.report.ValueFormat;
import java.util.ArrayList;
import java.util.List;

/** Explanations for people. */
public final class TextExplanation {
  private final TerminalStyle style;
  private final StringBuilder text = new StringBuilder();

  public TextExplanation(TerminalStyle style) {
    this.style = style;
  }

  public String render(Specification specification, List<Explanation> explanations) {
    explanations.forEach(it -> add(it, specification.description(it.name())));
    return explanations.isEmpty() ? "The specification has no requirements.\n" : text.toString();
  }

  private void add(Explanation it, String description) {
    text.append(text.isEmpty() ? "" : "\n").append(style.bold(it.name()));
    text.append(it.finite() ? ", finite" : "");
    text.append(it.assuming() == null ? "" : style.plain(", assuming " + it.assuming()))
        .append('\n');
    if (!description.isEmpty()) {
      row("Meaning", description);
    }
    row("Parsed", it.parsed());
    row("Satisfied", prospect(it.satisfiable(), it.mayBecomeSatisfied(), "true", "satisfied"));
    row("Violated", prospect(it.violable(), it.mayBecomeViolated(), "false", "violated"));
    row("Horizon", horizon(it.horizon()));
    row("Memory", memory(it.memory()));
    row(
        "Judged by",
        switch (it.method()) {
          case DIRECT -> "each sample by itself";
          case AUTOMATON -> "automata, with " + ValueFormat.count(it.states(), "state");
          case DENSE -> "three-valued evaluation, in dense time";
          case BINDINGS ->
              "three-valued evaluation, with that memory for each object or frozen value";
          case MACHINE -> "its own chart, with " + ValueFormat.count(it.states(), "state");
          case WINDOWS, TOO_LARGE -> "three-valued evaluation";
        });
    Explanation.Lookahead lookahead = it.lookahead();
    if (lookahead != null) {
      row("Lookback", lookahead.lookback());
      row(
          "Summary",
          lookahead.finiteSummary()
              ? "finite: verdicts come at the earliest sample"
              : "none found");
      lookahead.conditions().forEach(condition -> row("Also tests", condition));
    }
    it.notes().forEach(note -> row("Note", note));
  }

  private static String prospect(
      boolean possible, boolean permanent, String truth, String verdict) {
    if (!possible) {
      return "never: no run makes it " + truth;
    }
    return permanent
        ? "may become so for good"
        : "at most currently " + verdict + ", never for good";
  }

  private static String horizon(Horizon horizon) {
    if (!horizon.isBounded()) {
      return "unbounded";
    }
    List<String> parts = new ArrayList<>();
    if (horizon.nanos() > 0) {
      parts.add(ValueFormat.seconds(horizon.nanos()) + " s");
    }
    if (horizon.samples() > 0) {
      parts.add(ValueFormat.count(horizon.samples(), "sample"));
    }
    return parts.isEmpty()
        ? "the first sample"
        : String.join(" and ", parts) + " after the first sample";
  }

  private static String memory(MemoryBound memory) {
    return (memory.nanos() == 0
            ? "constant"
            : "the samples of " + ValueFormat.seconds(memory.nanos()) + " s")
        + (memory.growsInCheck()
            ? "; check keeps more, up to the whole log, for the robustness"
            : "");
  }

  private void row(String heading, String value) {
    text.append("  ").append(style.dim(heading)).append(" ".repeat(12 - heading.length()));
    text.append(style.plain(value)).append('\n');
  }
}
