package dev.verge.engine.probability.model;

import dev.verge.Type;
import dev.verge.lang.logic.Term;
import dev.verge.plan.SimulationPlan;
import java.util.ArrayList;
import java.util.List;

/**
 * A noisy input at an earlier sample, as in {@code ago(x, 1s)}, {@code rate(x, 2s)} or {@code x'}.
 * Which sample that is does not depend on the noise. So runs that remember nothing else need no
 * stages of their own: each looks up its error at that sample.
 *
 * @param cell has the value; the next has the flag of its {@link
 *     dev.verge.engine.signal.DelayStage}
 * @param input the cell of the input
 */
public record DelayedReading(Term term, int cell, int input) {
  /** All of a run's stages if they are such, and else none. */
  static List<DelayedReading> of(SimulationPlan plan) {
    List<DelayedReading> all = new ArrayList<>();
    for (SimulationPlan.Step step : plan.steps()) {
      Term operand =
          switch (step.term()) {
            case Term.Ago ago -> ago.operand();
            case Term.Shift shift -> shift.operand();
            default -> null;
          };
      if (!(operand instanceof Term.Read) || operand.type() != Type.REAL) {
        return List.of();
      }
      all.add(
          new DelayedReading(
              step.term(), plan.layout().cell(step.term()), plan.layout().cell(operand)));
    }
    return List.copyOf(all);
  }

  /** Steps a run in which each input's value is the number of its row, to learn what is delayed. */
  public static void trace(
      List<DelayedReading> delays, SimulatedCells numbered, long row, long sample, long time) {
    for (int index = 0; index < delays.size(); index++) {
      numbered.cells.setReal(delays.get(index).input, (double) row);
    }
    numbered.remember(sample, time);
  }

  /** The row whose value it has in such a run; -1 if there is none. */
  public long row(SimulatedCells numbered) {
    return numbered.cells.isTrue(cell + 1) ? (long) numbered.cells.real(cell) : -1;
  }
}
