package dev.verge.codegen;

import dev.verge.codegen.CRepresentation.Value;
import dev.verge.codegen.CStruct.CType;
import dev.verge.lang.logic.Statistic;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.TermPresence;
import dev.verge.lang.logic.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Prints the stages of the statistics of a past window, {@code duration}, {@code when} and {@code
 * rate(x)}.
 */
final class TermsOverTime {
  private final TermPrinter terms;
  private final TranslationUnit unit;
  private final String place;

  /** The place of the truth for whether the term has a value. */
  private final String hasValue;

  private final List<String> body = new ArrayList<>();

  TermsOverTime(TermPrinter terms, Term term, int cell, String place) {
    this.terms = terms;
    this.place = place;
    unit = terms.unit;
    hasValue = unit.member(CType.BYTE, "has" + cell, "VERGE_MAYBE");
    unit.headers.addAll(List.of("past.h", "terms.h"));
    // A window goes on sliding between samples.
    boolean slides = term instanceof Term.Aggregate || term instanceof Term.Duration;
    body.add(
        "if (!(%s%s)) {\nreturn;\n}".formatted(slides ? "" : "sampled && ", terms.ready(term)));
  }

  List<String> duration(Term.Duration term) {
    return integral(term.window(), new Term.Truth(term.condition()), false);
  }

  /** The window is emptied at the first sample of the term's requirement. */
  List<String> aggregate(Term.Aggregate term) {
    // The operand's own state is not part of the window.
    value(term.operand());
    isPresent(term.operand());
    Supplier<List<String>> next = unit.resetOfNext();
    statistic(term);
    String started = terms.ports.have(unit.plan.catalog().awaitedBy(term));
    if (!started.equals("true")) {
      String reset = CText.lines(next.get());
      String done = unit.state.add(CType.BYTE, unit.fresh("restarted"));
      body.add(1, "if (!%1$s && %2$s) {\n%1$s = 1;\n%3$s\n}".formatted(done, started, reset));
    }
    return body;
  }

  private List<String> statistic(Term.Aggregate term) {
    Statistic statistic = term.statistic();
    if (statistic.isOverTime()) {
      return integral(term.window(), term.operand(), statistic == Statistic.MEAN);
    }
    Value operand = value(term.operand());
    String when = "sampled && " + isPresent(term.operand());
    if (statistic == Statistic.COUNT) {
      String sum =
          past()
              .fold(
                  term.window(),
                  true,
                  "sampled && !m->by_clock",
                  "verge_tally(" + operand.truth() + ")");
      body.add(place + " = verge_tallied(" + sum + ");");
      return body;
    }
    boolean real = operand.holding() == CRepresentation.REAL;
    String sign = statistic == Statistic.MAX ? "" : real ? "-" : "verge_negate_int";
    String rank = real ? "verge_rank_real(%s(%s))" : "verge_rank_int(%s(%s), &m->fault)";
    String best = past().fold(term.window(), false, when, rank.formatted(sign, operand.code()));
    body.add("const verge_range best = " + best + ";");
    body.add("%s = %s(verge_ranked_%s(best));".formatted(place, sign, real ? "real" : "int"));
    body.add(hasValue + " = best.upper < 0 ? VERGE_NO : VERGE_YES;");
    return body;
  }

  private List<String> integral(Window window, Term operand, boolean averages) {
    String level = "verge_level(%s, %s)".formatted(isPresent(operand), value(operand).real());
    String state = unit.state.add(CType.INTEGRAL, unit.fresh("integral"));
    unit.init.add("%1$s.latest = %1$s.head = %1$s.tail = VERGE_GAP;".formatted(state));
    unit.init.add(state + ".tail_time = INT64_MIN;");
    body.add("const int64_t level = sampled ? %s : %s.latest;".formatted(level, state));
    String ends = "time - " + CText.whole(window.from());
    String change = "verge_change_ever(&" + state + ", %s, %s.lower);";
    String total = "verge_integrate_ever(&" + state;
    if (window.isBounded()) {
      PastOperatorPrinter.Slider slider = past().slider(window, true);
      String levels = unit.state.add(CType.INT, unit.fresh("levels"), slider.size());
      String all = "&%s, %s, %s".formatted(state, levels, slider.arguments());
      change = "verge_change(" + all + ", %s, %s.lower, &m->fault);";
      total = "verge_integrate(" + all;
      ends = "time - " + CText.whole(window.to()) + ", " + ends;
    }
    past()
        .after(
            window.from(),
            "level != " + state + ".latest",
            "verge_exactly(level)",
            change::formatted);
    body.add(state + ".latest = level;");
    body.add("%s = %s, %s, %s, &%s);".formatted(place, total, ends, averages, hasValue));
    return body;
  }

  List<String> latest(Term.Latest term) {
    Value operand = value(term.operand());
    body.add(
        """
        const int truth = %3$s;
        if (truth == VERGE_MAYBE) {
        %1$s = %4$s;
        %2$s = VERGE_YES;
        } else if (truth == VERGE_YES) {
        %1$s = %5$s;
        %2$s = %6$s ? VERGE_YES : VERGE_NO;
        } else if (%2$s == VERGE_MAYBE) {
        %2$s = VERGE_NO;
        }"""
            .formatted(
                place,
                hasValue,
                value(term.condition()).truth(),
                operand.holding().unknown,
                operand.code(),
                isPresent(term.operand())));
    return body;
  }

  List<String> slope(Term.Slope term) {
    String state = unit.state.add(CType.SLOPE, unit.fresh("slope"));
    unit.init.add("%1$s.earlier_time = %1$s.latest_time = VERGE_NO_INT;".formatted(state));
    body.add(
        "%s = verge_slope_at(&%s, time, %s ? %s : VERGE_NO_INT, %s);"
            .formatted(
                place,
                state,
                isPresent(term.operand()),
                value(term.updated()).code(),
                value(term.operand()).code()));
    body.add(
        "%s = %s.earlier_time == VERGE_NO_INT ? VERGE_NO : VERGE_YES;".formatted(hasValue, state));
    return body;
  }

  private PastOperatorPrinter past() {
    return new PastOperatorPrinter(unit, unused -> 0, body);
  }

  private Value value(Term term) {
    return terms.value(terms.cell(term));
  }

  /** The condition that an operand is not known to have no value. */
  private String isPresent(Term operand) {
    return TermPresence.flag(operand)
        .map(flag -> value(flag).truth() + " != VERGE_NO")
        .orElse("true");
  }
}
