package dev.verge.lang.resolve;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.lang.logic.Binders;
import dev.verge.lang.logic.BindingPrefix;
import dev.verge.lang.logic.Direction;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.ObjectVariable;
import dev.verge.lang.logic.RequirementDef;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.resolve.UseSite.Feature;
import dev.verge.lang.syntax.Expr;
import dev.verge.lang.syntax.Expr.Name;
import dev.verge.lang.syntax.SourcePosition;
import dev.verge.lang.syntax.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** Lowers quantifiers, terms over a set, and {@code freeze}, and checks where they stand. */
final class QuantifierResolver {
  /** Each level multiplies the work by the number of objects. */
  private static final int MAX_DEPTH = 4;

  private final ExpressionResolver lowering;

  /** The names of the variables whose bodies are being lowered. */
  private final Deque<String> open = new ArrayDeque<>();

  /** The names of the frozen values in this requirement. */
  private final Set<String> frozenNames = new HashSet<>();

  /** The terms that are frozen for the bodies being lowered, by their variables. */
  private final Map<Term, Term> frozenValues = new HashMap<>();

  /** Where each binder was written. */
  private final IdentityHashMap<Term, SourcePosition> places = new IdentityHashMap<>();

  /** Whether a term to freeze is being lowered, in which frozen values are still their terms. */
  private boolean freezing;

  QuantifierResolver(ExpressionResolver lowering) {
    this.lowering = lowering;
  }

  ResolvedValue quantified(Expr.Quantified written, UseSite site) {
    return over(
        written.variable(),
        written.set(),
        site,
        (variable, inner) ->
            placed(
                new Term.Quantified(
                    written.all(), variable, lowering.formula(written.body(), inner), false),
                written.at()));
  }

  ResolvedValue reduction(Expr.Reduction written, UseSite site) {
    String name = written.function().text();
    Term.Reduction.Kind kind = Term.Reduction.Kind.valueOf(name.toUpperCase(Locale.ROOT));
    return over(
        written.variable(),
        written.set(),
        site.without(Feature.FUTURE, "'" + name + "'"),
        (variable, inner) -> {
          Formula where =
              written.where() == null ? Formula.TRUE : lowering.formula(written.where(), inner);
          if (kind != Term.Reduction.Kind.COUNT) {
            Term operand =
                ArithmeticBuilder.convert(lowering.number(written.operand(), inner), Type.REAL);
            return new Term.Reduction(kind, variable, where, operand);
          }
          Formula counted = lowering.formula(written.operand(), inner);
          return new Term.Reduction(
              kind,
              variable,
              written.where() == null ? counted : new Formula.And(List.of(where, counted)),
              new Term.Real(1));
        });
  }

  private ResolvedValue over(
      Name name, Name setName, UseSite site, BiFunction<ObjectVariable, UseSite, Term> body) {
    Statement.ObjectSet set = lowering.sets.declaration(setName, site);
    if (open.size() == MAX_DEPTH) {
      throw name.at().error("quantifiers nest at most " + MAX_DEPTH + " deep");
    }
    // A definition may use the name of a variable that is passed to it.
    String unique = name.text();
    while (open.contains(unique) || frozenNames.contains(unique)) {
      unique += "_";
    }
    open.push(unique);
    try {
      ResolvedValue thing = new ResolvedValue.ObjectRef(name.at(), set, unique, true);
      return ResolvedValue.of(
          body.apply(
              new ObjectVariable(unique, lowering.sets.signal(set)), site.binding(name, thing)));
    } finally {
      open.pop();
    }
  }

  /** What a variable stands for where it is read. */
  ResolvedValue read(ResolvedValue bound, SourcePosition at) {
    if (bound instanceof ResolvedValue.ObjectRef thing) {
      return lowering.sets.value(thing, at);
    }
    Term variable = lowering.term(bound);
    return freezing ? ResolvedValue.of(frozenValues.getOrDefault(variable, variable)) : bound;
  }

  /** Forgets the names of frozen values, which need to differ only within one requirement. */
  void beginRequirement() {
    frozenNames.clear();
  }

  ResolvedValue freeze(Expr.Freeze written, UseSite site) {
    site.require(Feature.INPUTS, written.at());
    boolean outer = freezing;
    freezing = true;
    Term value =
        lowering.term(
            lowering.value(written.value(), site.without(Feature.FUTURE, "a frozen value")));
    freezing = outer;
    Name name = written.variable();
    String unique = name.text();
    while (open.contains(unique) || !frozenNames.add(unique)) {
      unique += "_";
    }
    Signal variable =
        ObjectVariable.part(new Signal.Member("", unique, true, ""), value.type(), null);
    Term read = new Term.Read(variable);
    frozenValues.put(read, value);
    Formula body = lowering.formula(written.body(), site.binding(name, ResolvedValue.of(read)));
    frozenValues.remove(read);
    refuseLookingBack(body, variable, name);
    if (!Binders.looksAhead(body)) {
      return ResolvedValue.of(
          lowering.formula(written.body(), site.binding(name, ResolvedValue.of(value))));
    } else if (lowering.scope.time != SpecModel.Time.SAMPLES) {
      throw written.at().error("'freeze' cannot be used in dense time");
    }
    return ResolvedValue.of(placed(new Term.Frozen(variable, value, body), written.at()));
  }

  private static void refuseLookingBack(Formula body, Signal variable, Name name) {
    Predicate<Term> reads = term -> Binders.signals(term).contains(variable);
    boolean found =
        Trees.contains(
            new Term.Truth(body),
            part -> isPast(part) && reads.test(new Term.Truth(part)),
            part -> Trees.remembers(part) && reads.test(part));
    if (found) {
      throw name.at()
          .error(
              "'"
                  + name.text()
                  + "' is frozen, so past operators, primes and terms over time cannot read it");
    }
  }

  private static boolean isPast(Formula formula) {
    return formula instanceof Formula.Temporal it && it.direction() == Direction.PAST;
  }

  private Term placed(Term binder, SourcePosition at) {
    places.put(binder, at);
    return binder;
  }

  /** Refuses a requirement whose binders stand where they cannot be checked. */
  void check(RequirementDef claim, SourcePosition at) {
    if (claim.chance() != null && Binders.occurIn(claim.formula())) {
      throw at.error("sets of objects and 'freeze' cannot stand under P");
    }
    BindingPrefix prefix = BindingPrefix.of(claim.formula()).orElse(null);
    Formula body = prefix == null ? claim.formula() : prefix.body();
    Trees.visit(body, unused -> {}, term -> refuseLookingAhead(term, at));
    if (prefix == null) {
      return;

    } else if (claim.assuming() != null) {
      throw at.error("'assuming' cannot be used with 'G forall' or 'freeze'");
    } else if (Trees.any(body, part -> isPast(part) && Binders.looksAhead(part))) {
      throw at.error(
          "under 'G forall' or with 'freeze', a past operator cannot have a future operator or a prime inside it");
    } else if (!prefix.frozen().isEmpty() && Trees.any(body, QuantifierResolver::isEndless)) {
      throw places
          .getOrDefault(prefix.frozen().getFirst(), at)
          .error("with 'freeze', each future operator needs a deadline, as in F[0, 5s]");
    }
  }

  private static boolean isEndless(Formula formula) {
    return formula instanceof Formula.WeakUntil
        || (formula instanceof Formula.Windowed it
            && it.direction() == Direction.FUTURE
            && !it.window().isBounded());
  }

  private void refuseLookingAhead(Term term, SourcePosition whole) {
    SourcePosition at = places.getOrDefault(term, whole);
    if (term instanceof Term.Frozen) {
      throw at.error(
          "this 'freeze' looks ahead, so no temporal operator but the requirement's first G, and no quantifier but its 'forall', can stand around it");
    } else if (term instanceof Term.Quantified it && Binders.looksAhead(it.body())) {
      throw at.error(
          "the body of this '%s' looks ahead, so it must stand as 'G forall %s in %s: ...', with at most a premise or another 'forall' between"
              .formatted(
                  it.all() ? "forall" : "exists",
                  it.variable().name(),
                  it.variable().set().name()));
    }
  }
}
