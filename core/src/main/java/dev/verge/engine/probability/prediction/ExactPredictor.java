package dev.verge.engine.probability.prediction;

import dev.verge.Options;
import dev.verge.engine.environment.ExactForecast;
import dev.verge.engine.environment.FilterPaths;
import dev.verge.engine.environment.StepTransitions;
import dev.verge.engine.prediction.Predictor;
import dev.verge.engine.probability.model.SimulatedCells;
import dev.verge.engine.signal.InputState;
import dev.verge.engine.signal.Stage;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.StateCopy;
import dev.verge.engine.term.Cells;
import dev.verge.lang.logic.Environment;
import dev.verge.plan.PredictionPlan;
import dev.verge.plan.SimulationPlan;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The risk where the inputs take one course, so that only the environments' paths are uncertain.
 */
public final class ExactPredictor implements Predictor {
  private final PredictionPlan plan;
  private final SimulatedCells world;
  private final PredictedCells future;
  private final ExactForecast forecast;

  /** The terms over time as they were before the present sample; null if there are none. */
  private final @Nullable StateCopy before;

  private FilterPaths[] filters = {};
  private long now;

  public ExactPredictor(
      PredictionPlan plan,
      PredictionPlan.Exact exact,
      Cells cells,
      InputState inputs,
      Options options) {
    this.plan = plan;
    world = new SimulatedCells(plan.runs(), inputs, options);
    future = new PredictedCells(plan, world, cells, inputs);
    before = plan.runs().steps().isEmpty() ? null : StateCopy.of(world);
    List<Environment> drawn =
        plan.runs().environments().stream().map(SimulationPlan.Drawn::environment).toList();
    int[] order = exact.product().environments().stream().mapToInt(drawn::indexOf).toArray();
    forecast =
        new ExactForecast(
            plan.runs().compiled().claim().name(),
            exact.product(),
            Arrays.stream(order).mapToObj(at -> future.moves[at]).toArray(StepTransitions[]::new),
            exact.leaves().on(world.cells),
            world.cells,
            Arrays.stream(order).map(at -> future.states[at]).toArray());
  }

  @Override
  public void connect(List<Stage> earlier) {
    filters = plan.runs().filterPaths(earlier);
    forecast.connect(earlier);
  }

  @Override
  public void prepare(long time) {
    now = time;
    if (before != null) {
      before.retake(world);
    }
    if (future.isReady()) {
      forecast.follow();
    }
  }

  @Override
  public double predict() {
    if (!future.isReady()) {
      return future.beforeReady(1);
    }
    readPresent();
    future.holdTriggers(filters);
    for (int step = 1; step <= plan.steps(); step++) {
      long time = now + step * plan.step();
      future.move(time);
      future.readTriggers();
      forecast.append();
      future.remember(time);
      forecast.read();
    }
    forecast.append();
    return forecast.risk(now);
  }

  private void readPresent() {
    if (before != null) {
      before.restoreUnshared(world);
    }
    future.load();
    future.remember(now);
    forecast.read();
  }

  @Override
  public void commit() {
    readPresent();
    if (future.hasStarted()) {
      forecast.advance();
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    forecast.transfer(channel);
    if (before != null) {
      world.transfer(channel);
    }
  }
}
