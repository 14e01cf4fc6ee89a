package dev.verge.plan;

import dev.verge.Result;
import dev.verge.Result.Pending;
import dev.verge.Type;
import dev.verge.Verdict;
import dev.verge.engine.dense.DenseForm;
import dev.verge.engine.dense.DenseLiteral;
import dev.verge.engine.hybrid.HybridEncoding;
import dev.verge.engine.hybrid.HybridResults;
import dev.verge.engine.signal.InputState;
import dev.verge.lang.logic.Direction;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Formula.Always;
import dev.verge.lang.logic.NoValueRule;
import dev.verge.lang.logic.NormalForm;
import dev.verge.lang.logic.Relation;
import dev.verge.lang.logic.RequirementDef;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.TruncatedWitnesses;
import dev.verge.lang.logic.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A requirement, in the forms that its engines need. */
public final class CompiledRequirement {
  /** The shape {@code G[window] body}, with the body in normal form. */
  public record Invariant(Window window, Formula body) {
    public Formula formula() {
      return new Always(Direction.FUTURE, window, body);
    }

    /** How it is decided on samples. */
    public Strategy.ThreeValued strategy() {
      return Trees.looksAhead(body)
          ? new Strategy.ByObligations(this)
          : new Strategy.AtEachSample(this);
    }
  }

  /** A cell to show with an episode. For an environment, {@code labels} names its states. */
  public record Witness(String name, int cell, List<String> labels) {}

  private final RequirementDef claim;
  private final Formula formula;
  private final int[] inputs;

  /** The inputs that are the sets of its {@code forall}s. */
  private final int[] quantified;

  private final List<Witness> witnesses;
  private final Horizon horizon;
  private final AutomataPlan automataPlan;
  private final Strategy.ThreeValued threeValued;
  private final Strategy strategy;
  private final @Nullable HybridEncoding scale;
  private final List<DenseLiteral> literals;
  private final @Nullable Invariant invariant;
  private final @Nullable Invariant vacuity;
  private final @Nullable Formula conclusion;
  private final @Nullable Formula margin;

  CompiledRequirement(
      RequirementDef claim,
      SpecModel model,
      NoValueRule noValue,
      @Nullable HybridEncoding scale,
      int[] inputs,
      List<Witness> witnesses,
      @Nullable AutomataPlan known,
      Strategy.@Nullable ByBindings bindings) {
    this.claim = claim;
    this.inputs = inputs;
    this.witnesses = List.copyOf(witnesses);
    this.scale = scale;
    Formula written = DenseForm.of(claim.formula(), model);
    UnaryOperator<Formula> valued = scale == null ? UnaryOperator.identity() : scale::pair;
    Formula normal = NormalForm.of(written, noValue);
    formula = valued.apply(normal);
    horizon = Horizon.of(formula);
    quantified = quantified(normal, model);

    invariant =
        formula instanceof Always always && always.direction() == Direction.FUTURE
            ? new Invariant(always.window(), always.operand())
            : null;
    if (written instanceof Always always
        && invariant != null
        && claim.chance() == null
        && bindings == null
        && always.operand() instanceof Formula.Implies implies) {
      vacuity =
          new Invariant(
              always.window(),
              NormalForm.underAlways(new Formula.Not(premises(implies, noValue)), noValue));
      conclusion = valued.apply(NormalForm.underAlways(implies.conclusion(), noValue));
    } else {
      vacuity = null;
      conclusion = null;
    }
    margin =
        claim.chance() == null && bindings == null && noValue == NoValueRule.PRESENT
            ? margin(written, scale)
            : null;
    List<Formula> all =
        Stream.of(formula, vacuity == null ? null : vacuity.body(), conclusion)
            .filter(Objects::nonNull)
            .toList();
    literals = model.time() == SpecModel.Time.SAMPLES ? List.of() : DenseLiteral.in(all, model);
    automataPlan =
        known != null
            ? known
            : new AutomataPlan(
                claim, normal, model, DenseLiteral.matterBetweenSamples(normal, literals));
    threeValued =
        !literals.isEmpty()
            ? new Strategy.InDenseTime()
            : invariant == null ? new Strategy.AtFirstSample() : invariant.strategy();
    // The automata of `G p` run only if they can decide earlier than its single failures do.
    boolean automata =
        automataPlan.plain().isPresent() && (invariant == null || automataPlan.mayDecide());
    strategy =
        claim.chance() != null
            ? new Strategy.ByProbability()
            : bindings != null
                ? bindings
                : automata ? new Strategy.ByAutomata(threeValued) : threeValued;
  }

  /**
   * For {@code a -> (b -> c)}: {@code a & b}, if both are about one sample. Snapshots of version 1
   * hold the state of a tracker for {@code G !a}, which must keep its shape.
   */
  private static Formula premises(Formula.Implies outer, NoValueRule noValue) {
    List<Formula> all = new ArrayList<>(List.of(outer.premise()));
    Formula rest = outer.conclusion();
    boolean joins =
        noValue == NoValueRule.PRESENT && Trees.isPropositional(NormalForm.of(outer.premise()));
    while (joins && rest instanceof Formula.Implies inner) {
      if (Trees.isPropositional(NormalForm.of(inner.premise()))) {
        all.add(inner.premise());
      }
      rest = inner.conclusion();
    }
    return all.size() == 1 ? all.getFirst() : new Formula.And(List.copyOf(all));
  }

  /** Null if it is the formula's robustness, as it is where no premise has a magnitude. */
  private static @Nullable Formula margin(Formula written, @Nullable HybridEncoding scale) {
    Formula margin = NormalForm.margin(written);
    boolean differs =
        Trees.any(
            margin,
            part ->
                part instanceof Formula.Holds(Term.Quantified unused)
                    || (part instanceof Formula.Holds(Term.Truth(Formula premise))
                        && (scale != null || hasMagnitude(premise))));
    if (!differs || margin.equals(NormalForm.of(written))) {
      return null;
    }
    // An infinity that is not paired outranks every pair.
    return scale == null
        ? margin
        : Trees.replace(
            scale.pair(margin),
            part ->
                part instanceof Formula.Paired(Formula.Holds holds, List<Formula.InMode> unused)
                        && holds.flag() instanceof Term.Truth
                    ? holds
                    : part);
  }

  private static boolean hasMagnitude(Formula literal) {
    return switch (literal instanceof Formula.Not not ? not.operand() : literal) {
      case Formula.Compare compare -> compare.left().type() != Type.TEXT;
      case Formula.Holds holds ->
          !(holds.flag() instanceof Term.Read || holds.flag() instanceof Term.Active);
      default -> false;
    };
  }

  private static int[] quantified(Formula normal, SpecModel model) {
    IntStream.Builder sets = IntStream.builder();
    Trees.any(
        normal,
        part -> {
          if (part instanceof Formula.Holds(Term.Quantified it) && it.all()) {
            sets.add(model.signals().indexOf(it.variable().set()));
          }
          return false;
        });
    return sets.build().toArray();
  }

  /** Whether it has a {@code forall}, none of which has had an object in a run. */
  boolean hasIdleForall(InputState run) {
    return quantified.length > 0
        && IntStream.of(quantified).noneMatch(set -> run.frame(set).wasPopulated());
  }

  public Strategy strategy() {
    return strategy;
  }

  /** How one run is decided without automata; with {@code P}, one simulated run. */
  public Strategy.ThreeValued threeValued() {
    return threeValued;
  }

  public RequirementDef claim() {
    return claim;
  }

  /** The formula in normal form. */
  public Formula formula() {
    return formula;
  }

  /** The inputs that must all have had a value before it starts. */
  public int[] inputs() {
    return inputs;
  }

  public List<Witness> witnesses() {
    return witnesses;
  }

  public Horizon horizon() {
    return horizon;
  }

  public AutomataPlan automataPlan() {
    return automataPlan;
  }

  /** How its pairs are packed, if it mentions a mode. Its engines' robustness is then a pair. */
  public Optional<HybridEncoding> scale() {
    return Optional.ofNullable(scale);
  }

  /** An engine's result as users get it. */
  public Result unpack(Result result) {
    return scale == null ? result : HybridResults.result(scale, result);
  }

  public boolean isDense() {
    return !literals.isEmpty();
  }

  /** In dense time, the literals of all its forms; else none. */
  public List<DenseLiteral> literals() {
    return literals;
  }

  /** Its parts, if it is {@code G p}. */
  public Optional<Invariant> invariant() {
    return Optional.ofNullable(invariant);
  }

  /** For {@code G (a -> b)}: {@code G !a}, which holds exactly if the requirement is vacuous. */
  public Optional<Invariant> vacuity() {
    return Optional.ofNullable(vacuity);
  }

  /** For {@code G (a -> b)}: b, in normal form. */
  public Optional<Formula> conclusion() {
    return Optional.ofNullable(conclusion);
  }

  /** The formula whose robustness is the margin, unless that is the formula itself. */
  public Optional<Formula> margin() {
    return Optional.ofNullable(margin);
  }

  /** For {@code G p}, the same for p. */
  public Optional<Formula> marginBody() {
    return margin instanceof Always always && invariant != null
        ? Optional.of(always.operand())
        : Optional.empty();
  }

  /**
   * Whether it asks with {@code P} for a likely {@linkplain TruncatedWitnesses witness} that must
   * be certain. The formula is then also judged on the log as recorded, to learn whether the run
   * ends too soon.
   */
  public boolean watchesWitnesses() {
    RequirementDef.Chance chance = claim.chance();
    return chance != null
        && (chance.relation() == Relation.AT_LEAST || chance.relation() == Relation.GREATER)
        && TruncatedWitnesses.anyMustBeCertain(formula);
  }

  /** Whether a run that ends with this verdict ended too soon. */
  public boolean isOpen(Verdict verdict) {
    return verdict == Verdict.CURRENTLY_VIOLATED
        || (verdict == Verdict.CURRENTLY_SATISFIED && horizon.isBounded());
  }

  /**
   * The open obligation, if any, of a requirement other than {@code G p} that started at that time.
   */
  public List<Pending> pending(Verdict verdict, long start) {
    return verdict == Verdict.CURRENTLY_VIOLATED ? List.of(horizon.pending(start)) : List.of();
  }
}
