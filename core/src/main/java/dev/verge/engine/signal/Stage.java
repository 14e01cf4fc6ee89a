package dev.verge.engine.signal;

import dev.verge.Options;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.term.Cells;
import java.util.List;

/** Computes some cells at each sample, from the inputs and the cells of earlier stages. */
public interface Stage extends SampleAction, Stateful {
  /** Makes one run's instance of a stage. */
  @FunctionalInterface
  interface StageFactory {
    Stage create(Cells cells, InputState inputs, Options options);
  }

  /** Meets the stages that come before it in the same run, once, before the first sample. */
  default void connect(List<Stage> earlier) {}

  /** Time passes without a sample. */
  default void advance(long time) {}

  /** There is a sample that is not its own. Another may follow at that instant. */
  default void skip(long time) {
    advance(time - 1);
  }

  /** Whether it draws random numbers, so that the options of sampling bear on its state. */
  default boolean draws() {
    return false;
  }
}
