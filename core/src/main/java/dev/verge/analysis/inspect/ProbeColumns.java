package dev.verge.analysis.inspect;

import dev.verge.Log;
import dev.verge.Options;
import dev.verge.Rational;
import dev.verge.Type;
import dev.verge.lang.logic.Direction;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Relation;
import dev.verge.lang.logic.RequirementDef;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Window;
import dev.verge.offline.SubformulaTracer;
import dev.verge.plan.Plan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Formulas and terms to be valued at each sample of one requirement, in numbered columns. */
final class ProbeColumns {
  /** Any window will do: it keeps automata from being built. */
  private static final Window WINDOW = new Window(0, 1);

  private final GroupScope scope;
  private final Formula anchor;
  private final List<RequirementDef> claims = new ArrayList<>();
  private final BitSet once = new BitSet();
  private @Nullable Plan plan;

  ProbeColumns(GroupScope scope, Formula requirement) {
    this.scope = scope;
    // This is true, and vanishes from the normal form. It gives a probe the requirement's inputs,
    // and so its first sample, and its modes, and so its scale of hybrid distances.
    anchor = new Formula.Or(List.of(Formula.TRUE, requirement));
    add(anchor, true);
  }

  /** Adds a formula, in which a comparison with no value counts as true if it is lenient. */
  int formula(Formula formula, boolean lenient, boolean firstSampleOnly) {
    once.set(claims.size(), firstSampleOnly);
    return add(new Formula.And(List.of(anchor, formula)), lenient);
  }

  /** Adds a numeric term, as the robustness of {@code term >= 0}. */
  int term(Term term) {
    Term zero =
        term.type() == Type.REAL ? new Term.Real(0) : new Term.Exact(Rational.ZERO, term.type());
    return add(new Formula.Compare(Relation.AT_LEAST, term, zero), false);
  }

  private int add(Formula formula, boolean lenient) {
    Formula wrapped =
        lenient
            ? new Formula.Always(Direction.FUTURE, WINDOW, formula)
            : new Formula.Eventually(Direction.FUTURE, WINDOW, formula);
    claims.add(new RequirementDef("probe " + claims.size(), "", wrapped, false, null, null));
    return claims.size() - 1;
  }

  /** The probes, compiled. None may be added afterwards. */
  Plan plan() {
    if (plan == null) {
      plan = scope.plan(claims, Map.of(), List.of());
    }
    return plan;
  }

  /** Starts a pass over the log. The row that the listener gets is reused. */
  SubformulaTracer trace(
      Options options, UnaryOperator<Log> completion, Consumer<ProbeRow> listener) {
    ProbeRow row = new ProbeRow();
    return new SubformulaTracer(
        plan(),
        options,
        once,
        rows -> completion.apply(rows.byGroup().get(scope.group().index())),
        (sample, time, lower, upper) -> {
          row.sample = sample;
          row.time = time;
          row.lower = lower;
          row.upper = upper;
          listener.accept(row);
        });
  }
}
