package dev.verge.engine.prediction;

import dev.verge.engine.signal.Stage;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.term.Cells;
import java.util.List;

/** Puts in a cell the prediction from the sample as it is. */
public record PredictionStage(Predictor predictor, Cells cells, int cell) implements Stage {
  @Override
  public void connect(List<Stage> earlier) {
    predictor.connect(earlier);
  }

  @Override
  public void sample(long time) {
    predictor.prepare(time);
    cells.setReal(cell, predictor.predict());
    predictor.commit();
  }

  @Override
  public boolean draws() {
    return predictor.draws();
  }

  @Override
  public void transfer(StateChannel channel) {
    predictor.transfer(channel);
  }
}
