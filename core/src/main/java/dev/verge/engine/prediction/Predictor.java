package dev.verge.engine.prediction;

import dev.verge.engine.signal.Stage;
import dev.verge.engine.state.Stateful;
import java.util.List;

/**
 * Predicts a requirement's future from the sample in a run's cells. A sample is taken in three
 * parts, so that a search can put other values in the cells and ask again.
 */
public interface Predictor extends Stateful {
  /** Meets the stages that come before it, once. */
  void connect(List<Stage> earlier);

  /** A sample has come. */
  void prepare(long time);

  /** The prediction if the sample were as the cells now have it; NaN if it is not known. */
  double predict();

  /** Remembers the sample as the cells now have it. */
  void commit();

  /** Whether {@link #screen} is much quicker than {@link #predict}. */
  default boolean screens() {
    return false;
  }

  /** A risk that is no higher than the predicted one, and may be far lower. */
  default double screen() {
    return predict();
  }

  /** As {@link Stage#draws}. */
  default boolean draws() {
    return false;
  }
}
