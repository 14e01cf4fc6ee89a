package dev.verge.engine.verdict;

import dev.verge.Result.Pending;
import dev.verge.Verdict;
import dev.verge.engine.automata.AutomatonRun;
import dev.verge.engine.signal.PastFormulaValue;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Trees;
import dev.verge.plan.AutomataPlan;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.LeafSlots;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A requirement's verdict from its automata; under an assumption, from two that run side by side.
 */
public final class AutomatonTracker extends VerdictTracker {
  private final CompiledRequirement compiled;
  private final AutomatonRun plain;
  private final @Nullable AutomatonRun assumed;
  private final int surprised;

  /** The atoms, if one has a past operator; then the automata read their keys, not the plan's. */
  private final PastFormulaValue[] atoms;

  private final long[] ownLower;
  private final long[] ownUpper;

  private Verdict verdict = Verdict.UNKNOWN;
  private boolean trusting;
  private boolean started;
  private long start;

  /** When the verdict that assumes nothing became permanent. */
  private long plainAt;

  public AutomatonTracker(CompiledRequirement compiled, LeafSlots slots) {
    this.compiled = compiled;
    AutomataPlan automataPlan = compiled.automataPlan();
    List<Formula> needed = automataPlan.atoms();
    boolean direct = needed.stream().allMatch(Trees::isPropositional);
    ToIntFunction<Formula> places = direct ? slots : needed::indexOf;
    atoms =
        direct
            ? new PastFormulaValue[0]
            : needed.stream().map(slots::truth).toArray(PastFormulaValue[]::new);
    ownLower = new long[atoms.length];
    ownUpper = new long[atoms.length];
    plain = automataPlan.plain().orElseThrow().start(places);
    assumed = automataPlan.assumed().map(decider -> decider.start(places)).orElse(null);
    trusting = assumed != null;
    surprised = trusting ? places.applyAsInt(automataPlan.surprised()) : -1;
  }

  @Override
  public void sample(long time, long closed, long[] lower, long[] upper) {
    if (atoms.length == 0) {
      step(time, lower, upper);
      return;
    }
    for (int index = 0; index < atoms.length; index++) {
      atoms[index].sample(time, lower, upper);
      ownLower[index] = atoms[index].lower();
      ownUpper[index] = atoms[index].upper();
    }
    step(time, ownLower, ownUpper);
  }

  @Override
  public boolean take(long time, long closed, long[] lower, long[] upper) {
    Verdict before = verdict;
    boolean unsettled = failed || trusting;
    sample(time, closed, lower, upper);
    return unsettled || verdict != before;
  }

  private void step(long time, long[] lower, long[] upper) {
    if (!started) {
      started = true;
      start = time;
    }
    Verdict before = verdict;
    if (!plain.verdict().isPermanent()) {
      plainAt = time;
      plain.step(lower, upper);
    }
    if (trusting && RobustnessBits.isTrue(lower[surprised])) {
      trusting = false;
      retract();
    }
    verdict = trusting && assumed != null ? assumed.step(lower, upper) : plain.verdict();
    failed = verdict == Verdict.VIOLATED && before != Verdict.VIOLATED;
    if (verdict.isPermanent()) {
      decide(verdict == Verdict.SATISFIED, trusting ? time : plainAt);
    }
  }

  /** Whether a sample in which every atom is as true as in the last would change nothing. */
  public boolean isResting() {
    return started
        && atoms.length == 0
        && (plain.verdict().isPermanent() || plain.isResting())
        && (!trusting || assumed == null || assumed.isResting());
  }

  @Override
  public boolean isConditional() {
    return trusting && isDecided() && !plain.verdict().isPermanent();
  }

  @Override
  public void advance(long time) {
    failed = false;
  }

  @Override
  protected Verdict current() {
    return verdict;
  }

  @Override
  public boolean undecided() {
    return verdict == Verdict.UNKNOWN;
  }

  @Override
  public List<Pending> pending() {
    return compiled.pending(verdict, start);
  }

  @Override
  public long quietFrom() {
    return isFinished() ? FINISHED : RESTLESS;
  }

  /** Whether further samples can change nothing that it reports. */
  public boolean isFinished() {
    return isDecided() && !failed && !trusting;
  }

  @Override
  public void transfer(StateChannel channel) {
    super.transfer(channel);
    plain.transfer(channel);
    trusting = channel.pass(trusting);
    if (assumed != null) {
      assumed.transfer(channel);
    }
    verdict = trusting && assumed != null ? assumed.verdict() : plain.verdict();
    for (PastFormulaValue atom : atoms) {
      atom.transfer(channel);
    }
    started = channel.pass(started);
    failed = channel.pass(failed);
    start = channel.pass(start);
    plainAt = channel.pass(plainAt);
  }
}
