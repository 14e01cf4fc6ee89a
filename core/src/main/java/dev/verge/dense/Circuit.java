package dev.verge.dense;

import dev.verge.logic.Direction;
import dev.verge.logic.Formula;
import dev.verge.logic.Formula.Always;
import dev.verge.logic.Formula.And;
import dev.verge.logic.Formula.Release;
import dev.verge.logic.Formula.Windowed;
import dev.verge.logic.Trees;
import dev.verge.logic.Window;
import dev.verge.robustness.Chunk;
import dev.verge.state.Channel;
import dev.verge.state.Stateful;
import java.util.ArrayList;
import java.util.List;

/** The curves of some formulas in normal form, under one reading of missing data. */
final class Circuit implements Stateful {
  private final Stretches stretches;
  private final List<Node> built = new ArrayList<>();
  private final Source[] sources;
  private final Node[] nodes;
  private final Curve[] outputs;

  /** With {@code headsOnly}, each curve is the instant 0 alone. */
  Circuit(List<Formula> formulas, Stretches stretches, boolean headsOnly) {
    this.stretches = stretches;
    outputs = formulas.stream().map(headsOnly ? this::head : this::curve).toArray(Curve[]::new);
    nodes = built.toArray(Node[]::new);
    sources = built.stream().filter(Source.class::isInstance).toArray(Source[]::new);
  }

  /** The curve of one of the formulas, as far as it is final. */
  Curve output(int index) {
    return outputs[index];
  }

  /** Takes the {@link Stretches} that end at a time. */
  void add(long time, long[] words) {
    for (Source source : sources) {
      source.add(time, words);
    }
  }

  /** Takes the rows of a chunk, from one on, that {@link Stretches#skip} has taken. */
  void add(Chunk chunk, int first) {
    for (Source source : sources) {
      source.add(stretches, chunk, first);
    }
  }

  /** Computes all that is final at a time, at which the run may have ended. */
  void advance(long now, boolean ended) {
    for (Node node : nodes) {
      node.advance(now, ended);
    }
  }

  private Curve head(Formula formula) {
    List<Formula> operands = Trees.operands(formula);
    if (formula instanceof And || formula instanceof Formula.Or) {
      return junction(formula instanceof And, operands.stream().map(this::head).toList());
    }
    if (!(formula instanceof Windowed windowed)
        || windowed.direction() == Direction.PAST
        || windowed.window().isBounded()) {
      return mount(new First(curve(formula)));
    }
    boolean dual = isDual(windowed);
    long from = windowed.window().from();
    Curve left = operands.size() == 2 ? curve(operands.getFirst()) : mount(new Truism(dual));
    Curve right = shift(dual, curve(operands.getLast()), -from);
    if (from == 0) {
      return mount(new Scan(dual, left, right));
    }
    Fork held = fork(left);
    Curve scan = mount(new Scan(dual, shift(dual, held.out, -from), right));
    return mount(new Junction(!dual, scan, mount(new First(approach(windowed, held.second)))));
  }

  private Curve curve(Formula formula) {
    if (Trees.isLiteral(formula)) {
      int index = stretches.indexOf(formula);
      return mount(new Source(stretches.literal(index), index));
    }
    List<Curve> operands = Trees.operands(formula).stream().map(this::curve).toList();
    if (!(formula instanceof Windowed windowed)) {
      return junction(formula instanceof And, operands);
    }
    Window window = windowed.window();
    long width = window.isBounded() ? window.to() - window.from() : Window.INFINITE;
    if (operands.size() == 1) {
      return place(windowed, sweep(windowed, operands.getFirst(), width));
    }
    if (window.from() == 0) {
      return until(windowed, operands.getFirst(), operands.getLast(), width);
    }
    Fork left = fork(operands.getFirst());
    Curve within = place(windowed, until(windowed, left.out, operands.getLast(), width));
    return mount(new Junction(!isDual(windowed), within, approach(windowed, left.second)));
  }

  private Curve junction(boolean all, List<Curve> operands) {
    if (operands.size() == 1) {
      return operands.getFirst();
    }
    // Halving keeps the work near linear where the operands' breakpoints all differ.
    int half = operands.size() / 2;
    Curve left = junction(all, operands.subList(0, half));
    return mount(new Junction(all, left, junction(all, operands.subList(half, operands.size()))));
  }

  /** The operator's {@code F} or {@code O} over a window that starts now. */
  private Curve sweep(Windowed formula, Curve operand, long width) {
    boolean dual = isDual(formula);
    if (width != Window.INFINITE) {
      return width == 0 ? operand : slide(dual, formula.direction(), operand, width, false);
    }
    return formula.direction() == Direction.FUTURE
        ? mount(new Ever(dual, operand))
        : mount(new Since(dual, mount(new Truism(dual)), operand));
  }

  /** The operator's {@code U} or {@code S} over a window that starts now. */
  private Curve until(Windowed formula, Curve left, Curve right, long width) {
    boolean dual = isDual(formula);
    Fork witnesses = width == Window.INFINITE ? null : fork(right);
    Curve goal = witnesses == null ? right : witnesses.out;
    Curve relay =
        formula.direction() == Direction.FUTURE
            ? mount(new Until(dual, left, goal, width))
            : mount(new Since(dual, left, goal));
    return witnesses == null
        ? relay
        : mount(new Junction(!dual, relay, sweep(formula, witnesses.second, width)));
  }

  /** How well the left side holds from now until just short of the window. */
  private Curve approach(Windowed formula, Curve left) {
    return slide(!isDual(formula), formula.direction(), left, formula.window().from(), true);
  }

  private Curve slide(boolean dual, Direction direction, Curve operand, long width, boolean open) {
    if (!open && !stretches.interpolates()) {
      return mount(new StepSweep(dual, operand, width, direction));
    }
    Curve swept = mount(new Sweep(dual, operand, width, direction, open));
    return direction == Direction.FUTURE ? shift(dual, swept, -width) : swept;
  }

  /** Moves a window that starts now to where the operator's starts. */
  private Curve place(Windowed formula, Curve curve) {
    long from = formula.window().from();
    return shift(isDual(formula), curve, formula.direction() == Direction.FUTURE ? -from : from);
  }

  private Curve shift(boolean dual, Curve curve, long delay) {
    return delay == 0 ? curve : mount(new Shift(dual, curve, delay));
  }

  private Fork fork(Curve curve) {
    Fork fork = new Fork(curve);
    built.add(fork);
    return fork;
  }

  private static boolean isDual(Windowed formula) {
    return formula instanceof Always || formula instanceof Release;
  }

  private Curve mount(Node node) {
    built.add(node);
    return node.out;
  }

  @Override
  public void transfer(Channel channel) {
    for (Node node : nodes) {
      node.transfer(channel);
    }
  }
}
