package dev.verge.plan;

import dev.verge.Options;
import dev.verge.engine.signal.ConstantStage;
import dev.verge.engine.signal.InputState;
import dev.verge.engine.signal.Stage;
import dev.verge.engine.signal.Stage.StageFactory;
import dev.verge.engine.term.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a check needs beside a plan from which literals were lifted.
 *
 * @param values by the index of each {@link dev.verge.lang.logic.Term.Lifted}
 * @param literal the plan that has them in place, which is made only if someone reads a note
 */
@SuppressWarnings("ArrayRecordComponent")
public record LiftedValues(double[] values, Supplier<Plan> literal) {
  /** Holds the place of the stage that fills a lifted literal's cell. */
  record Unfilled(int index, int cell) implements StageFactory {
    @Override
    public Stage create(Cells cells, InputState inputs, Options options) {
      throw new IllegalStateException("the plan has not been given its values");
    }
  }

  List<StageFactory> fill(List<StageFactory> stages) {
    List<StageFactory> filled = new ArrayList<>();
    for (StageFactory stage : stages) {
      filled.add(
          stage instanceof Unfilled it
              ? (cells, inputs, options) -> new ConstantStage(cells, it.cell, values[it.index])
              : stage);
    }
    return filled;
  }
}
