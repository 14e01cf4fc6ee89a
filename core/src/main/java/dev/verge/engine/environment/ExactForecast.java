package dev.verge.engine.environment;

import dev.verge.engine.signal.Stage;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.term.Cells;
import dev.verge.engine.term.RoutineEvaluation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The exact risk along a known course of the inputs, by backward induction on a {@link
 * ProductChain}. The caller shows it the samples one by one. Each stretch of them in which no
 * comparison changes has one {@link RiskTable}.
 */
public final class ExactForecast implements Stateful {
  private final ProductBelief belief;
  private final StepTransitions[] moves;
  private final RoutineEvaluation leaves;
  private final Cells cells;
  private final int[] stateCells;
  private final byte[] letters;
  private final RiskTable recorded;
  private final List<RiskTable> stretches = new ArrayList<>();
  private int count;

  /**
   * {@code leaves} evaluates {@link ProductChain#leaves} on the cells. The environments are in the
   * order of {@link ProductChain#environments}.
   */
  public ExactForecast(
      String requirement,
      ProductChain product,
      StepTransitions[] moves,
      RoutineEvaluation leaves,
      Cells cells,
      int[] stateCells) {
    belief = new ProductBelief(requirement, product);
    this.moves = moves;
    this.leaves = leaves;
    this.cells = cells;
    this.stateCells = stateCells;
    letters = new byte[belief.length];
    recorded = belief.newTable();
  }

  public void connect(List<Stage> earlier) {
    belief.connect(earlier);
  }

  /** The filters have taken a sample. */
  public void follow() {
    belief.follow();
  }

  /** Reads the sample in the cells. */
  public void read() {
    belief.readLetters(leaves, cells, stateCells, letters);
  }

  /** Adds the sample last read to the course. The moves must be those to the next sample. */
  public void append() {
    int at = belief.firstTrigger;
    for (StepTransitions move : moves) {
      for (byte trigger : move.triggers) {
        letters[at++] = trigger;
      }
    }
    if (count == 0 || !Arrays.equals(stretches.get(count - 1).letters, letters)) {
      if (count == stretches.size()) {
        stretches.add(belief.newTable());
      }
      stretches.get(count).spell(letters);
      stretches.get(count++).samples = 0;
    }
    stretches.get(count - 1).samples++;
  }

  /** The risk along the course, which is then forgotten. */
  public double risk(long time) {
    int stretchCount = count;
    count = 0;
    // A letter of one stretch may lead to a phase that those before it have not met.
    for (int known = -1; known != belief.phases.count(); ) {
      known = belief.phases.count();
      for (int index = 0; index < stretchCount; index++) {
        stretches.get(index).tabulate(belief.phases);
      }
      known = belief.makeRoom() ? -1 : known;
    }
    RiskTable later = null;
    for (int index = stretchCount - 1; index >= 0; index--) {
      stretches.get(index).compute(later, moves, belief.axes);
      later = stretches.get(index);
    }
    return belief.risk(stretches.getFirst(), time);
  }

  /** The sample last read is one of the log. */
  public void advance() {
    recorded.spell(letters);
    belief.tabulate(recorded);
    belief.advance(recorded);
  }

  @Override
  public void transfer(StateChannel channel) {
    belief.transfer(channel);
  }
}
