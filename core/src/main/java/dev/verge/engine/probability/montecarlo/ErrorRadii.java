package dev.verge.engine.probability.montecarlo;

import dev.verge.engine.probability.model.DelayedReading;
import dev.verge.engine.probability.model.ErrorBands;
import dev.verge.engine.probability.model.MonotoneLiteral;
import dev.verge.engine.probability.model.NeededRows;
import dev.verge.engine.probability.model.NoiseSource;
import dev.verge.engine.probability.model.ProbabilityProblem;
import dev.verge.engine.probability.model.SharedRows;
import dev.verge.engine.probability.model.SimulatedCells;
import dev.verge.engine.term.Routine;
import dev.verge.engine.term.RoutineEvaluation;
import dev.verge.engine.window.RobustnessBits;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Finds how large errors must be to change a literal: for {@code x > 0} at a reading of 3, about 3.
 * Its <em>radius</em> at a row is one more than the widest level of {@link ErrorBands} within which
 * it keeps its truth. The sign is that truth, and 0 means that there is no such level.
 */
final class ErrorRadii {
  private final SimulatedCells world;
  private final NoiseSource[] sources;
  private final ErrorBands[] bands;
  private final RoutineEvaluation evaluation;
  private final int[] uses;

  /** The input of each use. */
  private final int[] inputs;

  private final int firstCell;
  private final double[] ends;

  /** From this level on, the bands leave out no error that the literal can meet. */
  private final int whole;

  private ErrorRadii(
      ProbabilityProblem experiment,
      SimulatedCells world,
      MonotoneLiteral corners,
      Routine routine) {
    this.world = world;
    sources = experiment.sources.toArray(NoiseSource[]::new);
    bands = experiment.sources.stream().map(NoiseSource::bands).toArray(ErrorBands[]::new);
    evaluation = routine.on(world.cells);
    uses = corners.uses.stream().mapToInt(input -> input).toArray();
    inputs = uses.clone();
    for (DelayedReading delay : experiment.delays) {
      Arrays.setAll(inputs, use -> uses[use] == delay.cell() ? delay.input() : inputs[use]);
    }
    firstCell = experiment.plan.cells().size();
    ends = new double[2 * uses.length];
    whole =
        experiment.sources.stream()
            .filter(source -> IntStream.of(inputs).anyMatch(it -> it == source.input))
            .mapToInt(source -> source.bands().whole())
            .max()
            .orElse(0);
  }

  /** A literal's radius at each row where it is needed. */
  static long[] of(
      ProbabilityProblem.Literal literal,
      SharedRows recording,
      NeededRows spans,
      DelayedRows[] delayed) {
    long[] radii = new long[spans.end()];
    Routine routine = literal.corners().routine;
    if (routine != null) {
      SimulatedCells world = recording.newWorld();
      ErrorRadii finder = new ErrorRadii(recording.experiment, world, literal.corners(), routine);
      NeededRows.Node node = spans.node(literal.formula());
      for (int row = node.from; row < node.to; row++) {
        world.load(recording, row);
        for (DelayedRows each : delayed) {
          world.cells.setReal(each.delay.cell(), each.values[row]);
          world.cells.setReal(each.delay.cell() + 1, each.flags[row]);
        }
        radii[row] = finder.radius();
      }
    }
    return radii;
  }

  private int radius() {
    int sign = value(ErrorBands.WIDEST);
    int steady = sign == 0 ? 0 : ErrorBands.WIDEST;
    if (sign == 0 && uses.length > 0) {
      sign = value(0);
    }
    for (int shaken = ErrorBands.WIDEST; sign != 0 && shaken - steady > 1; ) {
      int middle = (steady + shaken) >>> 1;
      if (value(middle) == sign) {
        steady = middle;
      } else {
        shaken = middle;
      }
    }
    return sign * (1 + (steady >= whole ? ErrorBands.ALL : steady));
  }

  /** 1 if the literal is true at every corner under every reading, -1 if false, else 0. */
  private int value(int level) {
    for (int use = 0; use < uses.length; use++) {
      spread(use, level);
    }
    boolean always = true;
    boolean never = true;
    for (int corner = 0; corner < 1 << uses.length && (always || never); corner++) {
      for (int use = 0; use < uses.length; use++) {
        world.cells.setReal(firstCell + use, ends[2 * use + (corner >> use & 1)]);
      }
      evaluation.run();
      always &= RobustnessBits.isTrue(evaluation.lower()[0]);
      never &= !RobustnessBits.isTrue(evaluation.upper()[0]);
    }
    return always ? 1 : never ? -1 : 0;
  }

  /** Finds the least and the greatest true value of a use's input. */
  private void spread(int use, int level) {
    double low = world.cells.real(uses[use]);
    double high = low;
    for (int index = 0; index < sources.length; index++) {
      NoiseSource source = sources[index];
      if (source.input == inputs[use]) {
        double first = source.apply(low, bands[index].low[level]);
        double second = source.apply(low, bands[index].high[level]);
        double third = source.apply(high, bands[index].low[level]);
        double fourth = source.apply(high, bands[index].high[level]);
        low = Math.min(Math.min(first, second), Math.min(third, fourth));
        high = Math.max(Math.max(first, second), Math.max(third, fourth));
      }
    }
    ends[2 * use] = low;
    ends[2 * use + 1] = high;
  }
}
