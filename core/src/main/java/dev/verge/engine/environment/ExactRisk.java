package dev.verge.engine.environment;

import dev.verge.engine.signal.Stage;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.term.Cells;
import dev.verge.engine.term.RoutineEvaluation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Computes {@code risk(r, n)} exactly, with the inputs held still: the probability of a violation
 * now or within n steps. A sample costs one evaluation of the comparisons for each state of the
 * environments, and one weighted sum. The n steps are computed only for truth values that have not
 * occurred lately.
 */
public final class ExactRisk implements Stage {
  /** How many outlooks are kept. */
  private static final int KEPT = 64;

  private final ProductBelief belief;
  private final StepTransitions[] moves;
  private final long horizon;
  private final RoutineEvaluation leaves;
  private final BooleanSupplier ready;
  private final Cells cells;
  private final int cell;
  private final byte[] letters;

  /** By environment, its state cell, and what the filter left there. */
  private final int[] stateCells;

  private final long[] actual;

  /** The most recently used first. */
  private final List<RiskTable> outlooks = new ArrayList<>();

  /**
   * {@code leaves} evaluates {@link ProductChain#leaves}. The monitor starts once {@code ready}.
   */
  public ExactRisk(
      String requirement,
      ProductChain product,
      long horizon,
      RoutineEvaluation leaves,
      BooleanSupplier ready,
      Cells cells,
      int cell) {
    this.horizon = horizon;
    this.leaves = leaves;
    this.ready = ready;
    this.cells = cells;
    this.cell = cell;
    belief = new ProductBelief(requirement, product);
    moves =
        product.environments.stream()
            .map(environment -> new StepTransitions(environment, 0))
            .toArray(StepTransitions[]::new);
    letters = new byte[belief.length];
    stateCells = new int[moves.length];
    actual = new long[moves.length];
  }

  @Override
  public void connect(List<Stage> earlier) {
    belief.connect(earlier);
    Arrays.setAll(stateCells, index -> belief.filters[index].cell);
  }

  @Override
  public void sample(long time) {
    if (!ready.getAsBoolean()) {
      return;
    }
    belief.follow();
    readLetters();
    RiskTable outlook = outlook();
    cells.setReal(cell, belief.risk(outlook, time));
    belief.advance(outlook);
  }

  private void readLetters() {
    for (int index = 0; index < stateCells.length; index++) {
      actual[index] = cells.words[stateCells[index]];
    }
    belief.readLetters(leaves, cells, stateCells, letters);
    int at = belief.firstTrigger;
    for (int index = 0; index < stateCells.length; index++) {
      cells.words[stateCells[index]] = actual[index];
      for (byte trigger : belief.filters[index].triggers()) {
        letters[at++] = trigger;
      }
    }
  }

  private RiskTable outlook() {
    int place = 0;
    while (place < outlooks.size() && !Arrays.equals(outlooks.get(place).letters, letters)) {
      place++;
    }
    if (place == outlooks.size()) {
      if (place < KEPT) {
        outlooks.add(belief.newTable());
      }
      place = outlooks.size() - 1;
      outlooks.get(place).spell(letters);
    }
    if (place > 0) {
      outlooks.addFirst(outlooks.remove(place));
    }
    RiskTable outlook = outlooks.getFirst();
    if (belief.makeRoom() || !outlook.covers(belief.phases)) {
      outlook.samples = horizon + 1;
      belief.tabulate(outlook);
      outlook.compute(null, moves, belief.axes);
    }
    return outlook;
  }

  @Override
  public void transfer(StateChannel channel) {
    belief.transfer(channel);
  }
}
