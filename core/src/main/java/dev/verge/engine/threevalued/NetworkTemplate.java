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
  private final boolean watched;
  private final boolean certainWitness;
  private final List<NetworkTemplate> operands = new ArrayList<>();

  /** {@code slots} says where each leaf will be found. */
  public NetworkTemplate(Formula formula, ToIntFunction<Formula> slots, Predicate<Formula> isLeaf) {
    this(formula, slots, isLeaf, true);
  }

  private NetworkTemplate(
      Formula formula, ToIntFunction<Formula> slots, Predicate<Formula> isLeaf, boolean watched) {
    this.formula = formula;
    this.watched = watched;
    slot = isLeaf.test(formula) ? slots.applyAsInt(formula) : OPERATOR;
    certainWitness = TruncatedWitnesses.mustBeCertain(formula);
    if (slot == OPERATOR) {
      for (Formula each : Trees.operands(formula)) {
        operands.add(new NetworkTemplate(each, slots, isLeaf, watched && mayFailBy(each)));
      }
    }
  }

  /**
   * Whether an operand's failure at a sample can make the formula fail at that sample, when no
   * deadline has passed and no other operand has failed. In {@code !a | G b} that is G b alone.
   */
  private boolean mayFailBy(Formula operand) {
    return switch (CoreForm.of(formula)) {
      case LiteralForm it -> true;
      case NextForm it -> true;
      case JunctionForm it -> it.all() || Trees.looksAhead(operand) || !Trees.looksAhead(formula);
      case UntilForm it when it.left() != null ->
          Trees.looksAhead(operand) || operand.equals(it.dual() ? it.right() : it.left());
      // The compaction of an operator with no deadline hides the deadlines of those above it.
      case UntilForm it ->
          it.dual()
              || (it.window().isBounded() && Trees.any(operand, NetworkTemplate::hasNoDeadline));
    };
  }

  private static boolean hasNoDeadline(Formula formula) {
    return formula instanceof Formula.Windowed it
        && it.direction() == Direction.FUTURE
        && !it.window().isBounded();
  }

  /**
   * Makes its tracks, and lists each after its operands. Equal parts get a track each, so that one
   * reader's needs never make another's history pile up.
   */
  TruthTrack track(SampleTimeline timeline, List<LeafTrack> leaves, List<TruthTrack> operators) {
    if (slot != OPERATOR) {
      leaves.add(new LeafTrack(timeline, slot));
      leaves.getLast().watched = watched;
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
    operators.getLast().watched = watched;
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
