package dev.verge.engine.probability.model;

import dev.verge.lang.logic.CoreForm;
import dev.verge.lang.logic.CoreForm.JunctionForm;
import dev.verge.lang.logic.CoreForm.LiteralForm;
import dev.verge.lang.logic.CoreForm.NextForm;
import dev.verge.lang.logic.CoreForm.UntilForm;
import dev.verge.lang.logic.Direction;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Formula.Windowed;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * A formula in normal form laid over the times of a log: for each part, the rows at which its value
 * is needed and the rows that its windows hold there.
 */
public final class NeededRows {
  /** A part of the formula. It is needed at the rows {@code from} to {@code to}. */
  public static final class Node {
    public final Formula formula;
    final CoreForm form;
    final int index;
    public final List<Node> operands;
    public int from = Integer.MAX_VALUE;
    public int to;

    /** Each needed row's window: its first row, and the one after its last. */
    public int[] opens = {};

    public int[] closes = {};

    Node(Formula formula, int index, List<Node> operands) {
      this.formula = formula;
      form = CoreForm.of(formula);
      this.index = index;
      this.operands = operands;
    }

    void need(int first, int end) {
      if (first < end) {
        from = Math.min(from, first);
        to = Math.max(to, end);
      }
    }
  }

  public final long[] times;

  /** The row at which the formula is asked about; it sees no earlier one. */
  public final int first;

  public final int size;

  /** Operands come before their operators. */
  final List<Node> nodes = new ArrayList<>();

  private final Map<Formula, Node> known = new HashMap<>();
  private boolean open;

  /** The first row beyond all windows, even those that hold no row. */
  private int beyond;

  NeededRows(Formula formula, long[] times, int first, int size) {
    this.times = times;
    this.first = first;
    this.size = size;
    node(formula).need(first, first + 1);
    for (Node node : nodes.reversed()) {
      if (node.from < node.to) {
        passOn(node);
      }
    }
  }

  public Node node(Formula formula) {
    Node node = known.get(formula);
    if (node == null) {
      List<Node> operands = new ArrayList<>();
      for (Formula operand :
          Trees.isLiteral(formula) ? List.<Formula>of() : Trees.operands(formula)) {
        operands.add(node(operand));
      }
      node = new Node(formula, nodes.size(), operands);
      nodes.add(node);
      known.put(formula, node);
    }
    return node;
  }

  /** Whether further rows could matter. */
  public boolean isOpen() {
    return open;
  }

  /** Whether the first so many rows close every window. */
  public boolean isClosed(int rows) {
    for (Node node : nodes) {
      if (node.from < node.to
          && node.formula instanceof Formula.Temporal temporal
          && temporal.direction() == Direction.FUTURE
          && (temporal instanceof Windowed windowed
              ? closed(rows) - times[node.to - 1] < windowed.window().to()
              : node.to >= rows)) {
        return false;
      }
    }
    return end() <= rows;
  }

  /** After the first so many rows, no further one has a time up to this. */
  long closed(int rows) {
    boolean tied = rows < size && times[rows] == times[rows - 1];
    return tied ? times[rows - 1] - 1 : times[rows - 1];
  }

  /** The time of the last of the fewest rows that pass a test, which more rows pass too. */
  public long firstTime(IntPredicate enough) {
    int passes = Math.min(size, Math.max(end(), beyond) + 1);
    int fails = first;
    // Most often it takes all the rows that the formula reads, so the search starts there.
    for (int probe = 1; passes - fails > 1; probe++) {
      int rows = probe <= 2 ? passes - 1 : (passes + fails) >>> 1;
      if (enough.test(rows)) {
        passes = rows;
      } else {
        fails = rows;
      }
    }
    return times[passes - 1];
  }

  /** The first row that the formula reads. */
  public int from() {
    return Math.min(
        end(),
        nodes.stream()
            .filter(node -> node.operands.isEmpty())
            .mapToInt(node -> node.from)
            .min()
            .orElseThrow());
  }

  /** The row after the last that is needed. */
  public int end() {
    return nodes.stream().mapToInt(node -> node.to).max().orElseThrow();
  }

  private void passOn(Node node) {
    int from = node.from;
    int to = node.to;
    switch (node.form) {
      case LiteralForm it -> {}
      case JunctionForm it -> node.operands.forEach(operand -> operand.need(from, to));
      case NextForm next -> {
        int step = next.future() ? 1 : -1;
        open |= to + step > size;
        node.operands.getFirst().need(Math.max(first, from + step), Math.min(size, to + step));
      }
      case UntilForm windowed -> {
        boolean future = windowed.future();
        slide(node, windowed.window(), future);
        int opens = node.opens[0];
        int closes = node.closes[to - from - 1];
        open |= future && closes == size;
        beyond = Math.max(beyond, closes);
        node.operands.getLast().need(opens, closes);
        if (node.operands.size() == 2) {
          node.operands.getFirst().need(Math.min(from, opens), Math.max(to, closes));
          // An open window waits on the left side alone, even where it holds no row yet.
          node.operands.getLast().need(Math.min(from, opens), Math.max(to, closes));
        }
      }
    }
  }

  private void slide(Node node, Window window, boolean future) {
    node.opens = new int[node.to - node.from];
    node.closes = new int[node.opens.length];
    int opens = first;
    int closes = first;
    for (int row = node.from; row < node.to; row++) {
      long now = times[row];
      if (future) {
        while (opens < size && (opens < row || times[opens] - now < window.from())) {
          opens++;
        }
        while (closes < size && times[closes] - now <= window.to()) {
          closes++;
        }
      } else {
        while (now - times[opens] > window.to()) {
          opens++;
        }
        while (closes <= row && now - times[closes] >= window.from()) {
          closes++;
        }
      }
      node.opens[row - node.from] = opens;
      node.closes[row - node.from] = closes;
    }
  }
}
