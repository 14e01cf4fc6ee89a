package dev.verge.engine.dense;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.window.Chunk;
import dev.verge.lang.logic.CoreForm;
import dev.verge.lang.logic.CoreForm.JunctionForm;
import dev.verge.lang.logic.CoreForm.LiteralForm;
import dev.verge.lang.logic.CoreForm.NextForm;
import dev.verge.lang.logic.CoreForm.UntilForm;
import dev.verge.lang.logic.Direction;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.Window;
import java.util.ArrayList;
import java.util.List;

/** The curves of some formulas in normal form, for one bound of their robustness. */
final class CurveCircuit implements Stateful {
  private final LiteralSegments stretches;
  private final List<CurveOperator> built = new ArrayList<>();
  private final LiteralCurve[] sources;
  private final CurveOperator[] nodes;
  private final LinearCurve[] outputs;

  /** With {@code headsOnly}, each curve is the instant 0 alone. */
  CurveCircuit(List<Formula> formulas, LiteralSegments stretches, boolean headsOnly) {
    this.stretches = stretches;
    outputs =
        formulas.stream().map(headsOnly ? this::head : this::curve).toArray(LinearCurve[]::new);
    nodes = built.toArray(CurveOperator[]::new);
    sources = built.stream().filter(LiteralCurve.class::isInstance).toArray(LiteralCurve[]::new);
  }

  /** The curve of one of the formulas, as far as it is final. */
  LinearCurve output(int index) {
    return outputs[index];
  }

  /** Takes the {@link LiteralSegments} that end at a time. */
  void add(long time, long[] words) {
    for (LiteralCurve source : sources) {
      source.add(time, words);
    }
  }

  /** Takes the rows of a chunk, from one on, that {@link LiteralSegments#skip} has taken. */
  void add(Chunk chunk, int first) {
    for (LiteralCurve source : sources) {
      source.add(stretches, chunk, first);
    }
  }

  /** Computes all that is final at a time, at which the run may have ended. */
  void advance(long now, boolean ended) {
    for (CurveOperator node : nodes) {
      node.advance(now, ended);
    }
  }

  private LinearCurve head(Formula formula) {
    CoreForm form = CoreForm.of(formula);
    if (form instanceof JunctionForm it) {
      return junction(it.all(), it.operands().stream().map(this::head).toList());
    }
    if (!(form instanceof UntilForm windowed)
        || !windowed.future()
        || windowed.window().isBounded()) {
      return mount(new InitialValue(curve(formula)));
    }
    boolean dual = windowed.dual();
    long from = windowed.window().from();
    LinearCurve left =
        windowed.left() == null ? mount(new ConstantCurve(dual)) : curve(windowed.left());
    LinearCurve right = shift(dual, curve(windowed.right()), -from);
    if (from == 0) {
      return mount(new InitialUntil(dual, left, right));
    }
    CurveFork held = fork(left);
    LinearCurve scan = mount(new InitialUntil(dual, shift(dual, held.out, -from), right));
    return mount(
        new CurveJunction(!dual, scan, mount(new InitialValue(approach(windowed, held.second)))));
  }

  private LinearCurve curve(Formula formula) {
    return switch (CoreForm.of(formula)) {
      case LiteralForm it -> source(formula);
      case JunctionForm it -> junction(it.all(), it.operands().stream().map(this::curve).toList());
      case NextForm it -> throw new IllegalArgumentException("dense time has no next sample");
      case UntilForm it -> windowed(it, Trees.operands(formula).stream().map(this::curve).toList());
    };
  }

  /**
   * A margin's premise is drawn from the literal that it wraps, so that both turn at one instant.
   */
  private LinearCurve source(Formula literal) {
    if (literal instanceof Formula.Holds(Term.Truth(Formula premise))) {
      for (Formula wanted : List.of(literal, premise)) {
        for (int index = 0; index < stretches.size(); index++) {
          Formula each = stretches.literal(index).formula();
          if (wanted.equals(each instanceof Formula.Paired paired ? paired.literal() : each)) {
            LinearCurve curve = mount(new LiteralCurve(stretches.literal(index), index));
            return each.equals(literal)
                ? curve
                : mount(new TruthOnly(curve, stretches.literal(index)));
          }
        }
      }
    }
    int index = stretches.indexOf(literal);
    return mount(new LiteralCurve(stretches.literal(index), index));
  }

  private LinearCurve windowed(UntilForm windowed, List<LinearCurve> operands) {
    Window window = windowed.window();
    long width = window.isBounded() ? window.to() - window.from() : Window.INFINITE;
    if (operands.size() == 1) {
      return place(windowed, sweep(windowed, operands.getFirst(), width));
    }
    if (window.from() == 0) {
      return until(windowed, operands.getFirst(), operands.getLast(), width);
    }
    CurveFork left = fork(operands.getFirst());
    LinearCurve within = place(windowed, until(windowed, left.out, operands.getLast(), width));
    return mount(new CurveJunction(!windowed.dual(), within, approach(windowed, left.second)));
  }

  private LinearCurve junction(boolean all, List<LinearCurve> operands) {
    if (operands.size() == 1) {
      return operands.getFirst();
    }
    // Halving keeps the work near linear where the operands' breakpoints all differ.
    int half = operands.size() / 2;
    LinearCurve left = junction(all, operands.subList(0, half));
    return mount(
        new CurveJunction(all, left, junction(all, operands.subList(half, operands.size()))));
  }

  /** The operator's {@code F} or {@code O} over a window that starts now. */
  private LinearCurve sweep(UntilForm formula, LinearCurve operand, long width) {
    boolean dual = formula.dual();
    if (width != Window.INFINITE) {
      return width == 0 ? operand : slide(dual, formula.direction(), operand, width, false);
    }
    return formula.future()
        ? mount(new UnboundedEventually(dual, operand))
        : mount(new DenseSince(dual, mount(new ConstantCurve(dual)), operand));
  }

  /** The operator's {@code U} or {@code S} over a window that starts now. */
  private LinearCurve until(UntilForm formula, LinearCurve left, LinearCurve right, long width) {
    boolean dual = formula.dual();
    CurveFork witnesses = width == Window.INFINITE ? null : fork(right);
    LinearCurve goal = witnesses == null ? right : witnesses.out;
    LinearCurve relay =
        formula.future()
            ? mount(new DenseUntil(dual, left, goal, width))
            : mount(new DenseSince(dual, left, goal));
    return witnesses == null
        ? relay
        : mount(new CurveJunction(!dual, relay, sweep(formula, witnesses.second, width)));
  }

  /** How well the left side holds from now until just short of the window. */
  private LinearCurve approach(UntilForm formula, LinearCurve left) {
    return slide(!formula.dual(), formula.direction(), left, formula.window().from(), true);
  }

  private LinearCurve slide(
      boolean dual, Direction direction, LinearCurve operand, long width, boolean open) {
    if (!open && !stretches.interpolates()) {
      return mount(new StepSlidingMax(dual, operand, width, direction));
    }
    LinearCurve swept = mount(new LinearSlidingMax(dual, operand, width, direction, open));
    return direction == Direction.FUTURE ? shift(dual, swept, -width) : swept;
  }

  /** Moves a window that starts now to where the operator's starts. */
  private LinearCurve place(UntilForm formula, LinearCurve curve) {
    long from = formula.window().from();
    return shift(formula.dual(), curve, formula.future() ? -from : from);
  }

  private LinearCurve shift(boolean dual, LinearCurve curve, long delay) {
    return delay == 0 ? curve : mount(new CurveShift(dual, curve, delay));
  }

  private CurveFork fork(LinearCurve curve) {
    CurveFork fork = new CurveFork(curve);
    built.add(fork);
    return fork;
  }

  private LinearCurve mount(CurveOperator node) {
    built.add(node);
    return node.out;
  }

  @Override
  public void transfer(StateChannel channel) {
    for (CurveOperator node : nodes) {
      node.transfer(channel);
    }
  }
}
