package dev.verge.engine.threevalued;

import dev.verge.lang.logic.CoreForm;
import dev.verge.lang.logic.CoreForm.JunctionForm;
import dev.verge.lang.logic.CoreForm.LiteralForm;
import dev.verge.lang.logic.CoreForm.NextForm;
import dev.verge.lang.logic.CoreForm.UntilForm;
import dev.verge.lang.logic.Direction;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.TruncatedWitnesses;
import dev.verge.lang.logic.Window;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** A formula in normal form with its leaves looked up, from which any number of networks start. */
public final class NetworkTemplate {
  private static final int OPERATOR = -1;

  private final Formula formula;
  private final int slot;
  private final boolean certainWitness;
  private final boolean looksAhead;
  private final boolean waitsForEver;
  private final List<NetworkTemplate> operands = new ArrayList<>();

  /** {@code slots} says where each leaf will be found. */
  public NetworkTemplate(Formula formula, ToIntFunction<Formula> slots, Predicate<Formula> isLeaf) {
    this.formula = formula;
    slot = isLeaf.test(formula) ? slots.applyAsInt(formula) : OPERATOR;
    certainWitness = TruncatedWitnesses.mustBeCertain(formula);
    looksAhead = slot == OPERATOR && Trees.looksAhead(formula);
    if (slot == OPERATOR) {
      Trees.operands(formula)
          .forEach(each -> operands.add(new NetworkTemplate(each, slots, isLeaf)));
    }
    waitsForEver =
        operands.stream().anyMatch(it -> it.waitsForEver)
            || (formula instanceof Formula.Windowed it
                && it.direction() == Direction.FUTURE
                && !it.window().isBounded());
  }

  /**
   * Makes its tracks, and lists each after its operands. Equal parts get a track each, so that one
   * reader's needs never make another's history pile up.
   */
  TruthTrack track(SampleTimeline timeline, List<LeafTrack> leaves, List<TruthTrack> operators) {
    if (slot != OPERATOR) {
      leaves.add(new LeafTrack(timeline, slot));
      return leaves.getLast();
    }
    TruthTrack[] tracks = new TruthTrack[operands.size()];
    Arrays.setAll(tracks, index -> operands.get(index).track(timeline, leaves, operators));
    operators.add(
        switch (CoreForm.of(formula)) {
          case LiteralForm it -> throw new AssertionError("a literal is a leaf");
          case JunctionForm it -> new JunctionTrack(timeline, it.all(), tracks);
          case NextForm it -> new NextTrack(timeline, it.future(), it.weak(), tracks[0]);
          case UntilForm it -> windowed(it, timeline, tracks);
        });
    operators.getLast().awaitsWitnesses =
        certainWitness || Arrays.stream(tracks).anyMatch(it -> it.awaitsWitnesses);
    operators.getLast().looksAhead = looksAhead;
    operators.getLast().waitsForEver = waitsForEver;
    return operators.getLast();
  }

  private TruthTrack windowed(UntilForm formula, SampleTimeline timeline, TruthTrack[] operands) {
    Window window = timeline.isDense() ? formula.window().doubled() : formula.window();
    TruthTrack left = operands.length == 2 ? operands[0] : null;
    TruthTrack right = operands[operands.length - 1];
    return formula.future()
        ? new UntilTrack(timeline, window, formula.dual(), certainWitness, left, right)
        : new SinceTrack(timeline, window, formula.dual(), left, right);
  }
}
