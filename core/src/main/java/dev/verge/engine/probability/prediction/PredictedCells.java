package dev.verge.engine.probability.prediction;

import dev.verge.engine.environment.FilterPaths;
import dev.verge.engine.environment.StepTransitions;
import dev.verge.engine.probability.model.SimulatedCells;
import dev.verge.engine.signal.InputState;
import dev.verge.engine.term.Cells;
import dev.verge.engine.term.RoutineEvaluation;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.plan.PredictionPlan;
import dev.verge.plan.SimulationPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cells of one run as it goes from the present sample into the future, a step at a time. */
final class PredictedCells {
  final Cells cells;

  /** The cells of the moving inputs, of the draws, and of the environments' states. */
  final int[] moving;

  final int[] draws;
  final int[] states;

  /** By environment, its move to the sample that is arriving. */
  final StepTransitions[] moves;

  private final SimulatedCells world;
  private final Cells present;
  private final InputState inputs;
  private final int[] needed;
  private final int[] read;
  private final int[] updates;
  private final RoutineEvaluation next;
  private final @Nullable RoutineEvaluation[] triggers;

  /** The key of p, in a memoryless {@code G p} that reads no environment. */
  private final @Nullable RoutineEvaluation invariant;

  PredictedCells(PredictionPlan plan, SimulatedCells world, Cells present, InputState inputs) {
    this.world = world;
    this.present = present;
    this.inputs = inputs;
    cells = world.cells;
    PredictionPlan.Motion motion = plan.motion();
    List<SimulationPlan.Drawn> environments = plan.runs().environments();
    needed = toArray(plan.needed());
    read = plan.runs().compiled().inputs();
    moving = toArray(motion.moving());
    updates = toArray(motion.updates());
    draws = motion.draws().stream().mapToInt(PredictionPlan.Draw::cell).toArray();
    states = environments.stream().mapToInt(SimulationPlan.Drawn::cell).toArray();
    next = motion.next().on(cells);
    invariant = plan.isMemoryless() && !plan.hiddenPast() ? plan.runs().leaves().on(cells) : null;
    moves =
        environments.stream()
            .map(it -> new StepTransitions(it.environment(), plan.timed() ? plan.step() : 0))
            .toArray(StepTransitions[]::new);
    triggers =
        environments.stream()
            .map(it -> motion.triggers().get(it.environment().name()))
            .map(routine -> routine == null ? null : routine.on(cells))
            .toArray(RoutineEvaluation[]::new);
  }

  private static int[] toArray(List<Integer> cells) {
    return cells.stream().mapToInt(cell -> cell).toArray();
  }

  /** Whether the inputs that a prediction needs have all had a value. */
  boolean isReady() {
    return inputs.have(needed);
  }

  /**
   * The prediction until then: NaN, unless the present sample fails whatever the missing inputs
   * are.
   *
   * @param failure the prediction for a failure at the present sample
   */
  double beforeReady(double failure) {
    if (invariant == null) {
      return Double.NaN;
    }
    load();
    invariant.run();
    return RobustnessBits.isTrue(invariant.upper()[0]) ? Double.NaN : failure;
  }

  /** Whether the requirement's inputs have, the one that a search sets included. */
  boolean hasStarted() {
    return inputs.have(read);
  }

  /** Takes the present sample. */
  void load() {
    world.load(present);
  }

  /** Takes the present sample's triggers, for the environments whose triggers stay as they are. */
  void holdTriggers(FilterPaths[] filters) {
    for (int index = 0; index < moves.length; index++) {
      moves[index].enable(filters[index]);
    }
  }

  /** Moves the inputs on to the next sample, which is at that time. The draws must be set. */
  void move(long time) {
    next.run();
    long[] values = next.lower();
    long[] words = cells.words;
    for (int index = 0; index < moving.length; index++) {
      words[moving[index]] = values[index];
    }
    for (int cell : updates) {
      words[cell] = time;
    }
  }

  /** Reads the other triggers from the inputs as they now are. Returns whether all are known. */
  boolean readTriggers() {
    boolean known = true;
    for (int index = 0; index < moves.length; index++) {
      RoutineEvaluation keys = triggers[index];
      if (keys != null) {
        keys.run();
        moves[index].enable(keys.lower(), keys.upper());
      }
      known &= moves[index].isKnown();
    }
    return known;
  }

  /** Computes the terms over time. */
  void remember(long time) {
    world.remember(inputs.samples() - 1, time);
  }
}
