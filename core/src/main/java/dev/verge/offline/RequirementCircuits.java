package dev.verge.offline;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.StateCopy;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.window.CircuitBounds;
import dev.verge.engine.window.CircuitBuilder;
import dev.verge.engine.window.DeferredDecisions;
import dev.verge.engine.window.WindowCircuit;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.TruncatedWitnesses;
import dev.verge.lang.logic.Window;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.CompiledRequirement.Invariant;
import dev.verge.plan.EmptyWindowFinder;
import dev.verge.plan.Horizon;
import dev.verge.plan.LeafSlots;
import dev.verge.plan.ResponsePattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link DiscreteTimeCheck} builds from its formula. That takes longer than checking a short
 * log does, so one check after another uses it.
 */
final class RequirementCircuits implements Stateful {
  final CompiledRequirement compiled;

  /** Whether it is for a {@link ResponseEvaluator}, and not a {@link WindowEvaluator}. */
  final boolean isResponse;

  final CircuitBounds bounds;

  /** For a response whose margin is not its robustness. */
  final @Nullable CircuitBounds responseMargin;

  /** Null for a response, and for {@code G p} where p does not look ahead. */
  final @Nullable DeferredDecisions decisions;

  /** Whether it is {@code G p} with no window, and its decisions need not run all the time. */
  final boolean defersDecisions;

  /** For {@code G (a -> b)}: {@code G !a}. */
  final @Nullable WindowCircuit unprompted;

  final EmptyWindowFinder coverage;

  /** That of p in {@code G p}, or else of the formula. */
  final Horizon bodyHorizon;

  /** The {@link DeferredDecisions#grace} of p in {@code G p}. */
  final long grace;

  /** As {@link TruncatedWitnesses#anyMustBeCertain}. */
  final boolean needsCertainWitness;

  private final StateCopy fresh;

  RequirementCircuits(CompiledRequirement compiled, LeafSlots slots) {
    this.compiled = compiled;
    Formula formula = compiled.formula();
    List<Formula> body = compiled.invariant().map(Invariant::body).stream().toList();
    bodyHorizon = Horizon.of(body.isEmpty() ? formula : body.getFirst());
    grace = body.isEmpty() ? 0 : DeferredDecisions.grace(body.getFirst());
    needsCertainWitness = TruncatedWitnesses.anyMustBeCertain(formula);
    defersDecisions =
        compiled.invariant().filter(it -> it.window().equals(Window.ALL)).isPresent()
            && DeferredDecisions.canStartLate(formula);
    Optional<ResponsePattern> response = ResponsePattern.of(formula);
    Optional<ResponsePattern> measured = compiled.margin().flatMap(ResponsePattern::of);
    isResponse =
        response.isPresent()
            && !needsCertainWitness
            && measured.isPresent() == compiled.margin().isPresent();
    if (isResponse) {
      bounds = ResponseEvaluator.circuit(response.get(), slots);
      responseMargin = measured.map(it -> ResponseEvaluator.circuit(it, slots)).orElse(null);
      decisions = null;
    } else {
      List<Formula> tapped = new ArrayList<>(body);
      compiled.conclusion().ifPresent(tapped::add);
      compiled.marginBody().ifPresent(tapped::add);
      int firstInput = tapped.size();
      boolean deciding = body.isEmpty() || Trees.looksAhead(body.getFirst());
      List<Formula> inputs = deciding ? DeferredDecisions.inputs(formula) : List.of();
      bounds =
          new CircuitBounds(
              () -> {
                CircuitBuilder builder =
                    CircuitBuilder.robustness(slots).probes(tapped).taps(inputs).head(formula);
                compiled.margin().ifPresent(builder::head);
                return builder.build();
              });
      responseMargin = null;
      decisions = deciding ? new DeferredDecisions(formula, body, bounds, firstInput) : null;
    }
    unprompted =
        compiled
            .vacuity()
            .map(vacuity -> CircuitBuilder.robustness(slots).head(vacuity.formula()).build())
            .orElse(null);
    coverage = new EmptyWindowFinder(formula);
    fresh = StateCopy.of(this);
  }

  /** Forgets the last log. */
  void reset() {
    fresh.restore(this);
    if (decisions != null) {
      decisions.stop();
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    bounds.transfer(channel);
    if (responseMargin != null) {
      responseMargin.transfer(channel);
    }
    if (unprompted != null) {
      unprompted.transfer(channel);
    }
    coverage.transfer(channel);
  }
}
