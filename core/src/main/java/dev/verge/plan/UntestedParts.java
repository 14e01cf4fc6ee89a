package dev.verge.plan;

import dev.verge.Signal;
import dev.verge.Verdict;
import dev.verge.engine.result.ResultBuilder;
import dev.verge.engine.signal.InputState;
import dev.verge.lang.logic.Binders;
import dev.verge.lang.logic.Direction;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.PrimeShifter;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.TermPresence;
import dev.verge.lang.logic.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a requirement leaves untested, although its author is likely to think it tested. */
final class UntestedParts {
  /** Sensors start a moment apart, so a wait of less than one part in so many is not told. */
  private static final int NOTABLE = 100;

  /** The start of a text whose first {@code G} has neither brackets around it nor a name. */
  private static final String BARE = "(P\\b[^(]*\\(\\s*)?((G|always|globally)\\b|\\[]|□)";

  private final CompiledRequirement compiled;
  private final CellCatalog catalog;
  private final List<Formula> comparisons = new ArrayList<>();
  private final Map<Signal, Term> frozen = new HashMap<>();
  private final List<Needs> needs;
  private final boolean mayLackValues;

  /** A comparison has a value only with so many more samples, and where these flags are true. */
  private record Needs(int primes, List<Term> flags) {}

  UntestedParts(CompiledRequirement compiled, CellCatalog catalog) {
    this.compiled = compiled;
    this.catalog = catalog;
    collect(compiled.claim().formula());
    needs = comparisons.stream().map(this::needs).toList();
    mayLackValues =
        !needs.isEmpty() && needs.stream().allMatch(it -> it.primes > 0 || !it.flags.isEmpty());
  }

  private void collect(Formula formula) {
    if (formula instanceof Formula.Compare) {
      comparisons.add(formula);
    } else if (formula instanceof Formula.Holds(Term.Binder binder)) {
      if (binder instanceof Term.Frozen freeze) {
        frozen.put(freeze.variable(), freeze.value());
      }
      collect(binder.body());
    }
    Trees.operands(formula).forEach(this::collect);
  }

  /** Adds to a run's result what the run left out. */
  void note(ResultBuilder draft, CurrentSample run) {
    InputState inputs = run.inputs;
    long start = inputs.start(compiled.inputs());
    if (start >= inputs.samples()) {
      return;
    }
    List<String> notes = new ArrayList<>();
    long wait = inputs.startTime(compiled.inputs()) - inputs.start();
    long length = inputs.now() - inputs.start();
    if (wait > length / NOTABLE) {
      notes.add(
          "It starts "
              + Math.round(100.0 * wait / length)
              + "% into the run, when all its inputs have had a value.");
    }
    boolean passes =
        draft.verdict == Verdict.SATISFIED || draft.verdict == Verdict.CURRENTLY_SATISFIED;
    if (passes
        && mayLackValues
        && needs.stream().allMatch(it -> neverHadValue(it, run, inputs.samples() - start))) {
      draft.open = true;
      notes.add("None of its comparisons had a value: the run is too short for what they look at.");
    }
    notes.addAll(draft.notes);
    draft.notes = List.copyOf(notes);
  }

  private boolean neverHadValue(Needs comparison, CurrentSample run, long samples) {
    return comparison.primes >= samples
        || comparison.flags.stream().anyMatch(flag -> neverHeld(flag, run));
  }

  private Needs needs(Formula comparison) {
    List<Term> needed = new ArrayList<>(Trees.terms(comparison));
    for (Signal signal : Binders.signals(new Term.Truth(comparison))) {
      Optional.ofNullable(frozen.get(signal)).ifPresent(needed::add);
    }
    Trees.find(comparison, Term.Reduction.class).forEach(it -> needed.add(it.operand()));
    return new Needs(PrimeShifter.depth(comparison), List.copyOf(TermPresence.flags(needed)));
  }

  /** A window can be empty now and not before; the other flags stay true once they are. */
  private boolean neverHeld(Term flag, CurrentSample run) {
    long length = run.inputs.now() - run.inputs.startTime(compiled.inputs());
    Integer cell = catalog.terms().get(flag);
    return switch (flag) {
      case Term.HasValue(Term.Aggregate aggregate) -> length < aggregate.window().from();
      case Term.HasValue(Term.Slope unused) when cell == null -> length == 0;
      case Term.Reaches reaches when cell == null -> length < reaches.ago().nanos();
      case Term.Reaches unused -> !run.cells.isTrue(cell);
      case Term.HasValue unused -> cell != null && run.cells.real(cell) == 0;
      default -> false;
    };
  }

  /** The slip of writing {@code G a -> b} for {@code G (a -> b)}, or the like with and, or or. */
  static Optional<String> ofBrackets(CompiledRequirement compiled) {
    Formula first = compiled.claim().formula();
    String stray = null;
    while (symbol(first).isPresent()) {
      List<Formula> operands = Trees.operands(first);
      if (first instanceof Formula.Implies || !operands.stream().allMatch(Trees::looksAhead)) {
        stray = symbol(first).get();
      }
      first = operands.getFirst();
    }
    return stray != null
            && first instanceof Formula.Always always
            && always.direction() == Direction.FUTURE
            && Pattern.compile(BARE).matcher(compiled.claim().text()).lookingAt()
        ? Optional.of(
            "Its G ends before the '%1$s': it is read as (G a) %1$s b. For every sample, write G (a %1$s b)."
                .formatted(stray))
        : Optional.empty();
  }

  private static Optional<String> symbol(Formula formula) {
    return switch (formula) {
      case Formula.Implies unused -> Optional.of("->");
      case Formula.Iff unused -> Optional.of("<->");
      case Formula.And unused -> Optional.of("&");
      case Formula.Or unused -> Optional.of("|");
      default -> Optional.empty();
    };
  }
}
