package dev.verge.engine.probability.montecarlo;

import dev.verge.Rational;
import dev.verge.engine.probability.model.ErrorBands;
import dev.verge.engine.probability.model.NoiseSource;
import dev.verge.engine.probability.model.SharedRows;
import dev.verge.engine.term.Cells;
import dev.verge.engine.term.JvmKind;
import dev.verge.engine.term.Routine;
import dev.verge.plan.SimulationPlan;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * For literals with no memory but {@link DelayedRows}: the runs are the rows of the columns that
 * compiled code loops over.
 */
final class ColumnLiteralBits extends LiteralBits {
  private final SharedRows recording;
  private final Cells cells;
  private final int[] copies;
  private final Routine[] routines;
  private final @Nullable Object[] columns;

  /** Each source's input, and each environment's state. */
  private final double[][] inputs;

  private final long[][] situations;

  /** The run in each row of the columns. */
  private final int[] order = new int[Long.SIZE];

  private final double[] margins = new double[Long.SIZE];
  private final long[] worst = new long[Long.SIZE];
  private final long[] best = new long[Long.SIZE];

  ColumnLiteralBits(NoiseSensitivity survey, ErrorDraws[] draws) {
    super(survey, draws);
    recording = survey.recording;
    SimulationPlan plan = survey.experiment.plan;
    cells = new Cells(plan.cells());
    copies = plan.copies().stream().mapToInt(SimulationPlan.Copy::to).toArray();
    routines = survey.experiment.literals.stream().map(it -> it.routine()).toArray(Routine[]::new);
    columns = new Object[plan.cells().size()];
    for (int cell : copies) {
      columns[cell] =
          switch (JvmKind.of(cells.type(cell))) {
            case DOUBLE -> new double[Long.SIZE];
            case LONG -> new long[Long.SIZE];
            case RATIONAL -> new Rational[Long.SIZE];
            default -> new String[Long.SIZE];
          };
    }
    for (DelayedRows each : survey.delayed) {
      columns[each.delay.cell()] = new double[Long.SIZE];
      columns[each.delay.cell() + 1] = new double[Long.SIZE];
    }
    inputs =
        Stream.of(draws).map(it -> (double[]) columns[it.source.input]).toArray(double[][]::new);
    situations =
        plan.environments().stream().map(it -> (long[]) columns[it.cell()]).toArray(long[][]::new);
  }

  @Override
  void evaluate(int row, long runs) {
    int count = Long.bitCount(runs);
    int place = 0;
    for (long rest = runs; rest != 0 && runs != -1; rest &= rest - 1) {
      order[place++] = Long.numberOfTrailingZeros(rest);
    }
    spread(row, count);
    for (int source = 0; source < draws.length; source++) {
      perturb(draws[source].source, draws[source].errors, inputs[source], count);
    }
    for (DelayedRows each : survey.delayed) {
      delay(each, row, runs);
    }
    for (int environment = 0; environment < situations.length; environment++) {
      byte[] drawn = states[environment][row];
      for (place = 0; drawn.length > 0 && place < count; place++) {
        situations[environment][place] = drawn[runs == -1 ? place : order[place]];
      }
    }
    for (int literal = 0; literal < routines.length; literal++) {
      if (Math.abs(survey.radii[literal][row]) <= ErrorBands.ALL) {
        boolean split = routines[literal].onColumns(cells, columns, count, margins, worst, best);
        long word = pack(worst, count, runs);
        store(literal, row, runs, word, split ? pack(best, count, runs) : word);
      }
    }
  }

  /** Gives every run the row as recorded. */
  private void spread(int row, int count) {
    for (int copy = 0; copy < copies.length; copy++) {
      Object column = columns[copies[copy]];
      if (column instanceof double[] reals) {
        Arrays.fill(reals, 0, count, Double.longBitsToDouble(recording.word(copy, row)));
      } else if (column instanceof long[] words) {
        Arrays.fill(words, 0, count, recording.word(copy, row));
      } else if (column instanceof Object[] objects) {
        Arrays.fill(objects, 0, count, recording.object(copy, row));
      }
    }
  }

  private void delay(DelayedRows rows, int row, long runs) {
    int count = Long.bitCount(runs);
    double[] column = (double[]) Objects.requireNonNull(columns[rows.delay.cell()]);
    Arrays.fill(column, 0, count, rows.values[row]);
    double[] flags = (double[]) Objects.requireNonNull(columns[rows.delay.cell() + 1]);
    Arrays.fill(flags, 0, count, rows.flags[row]);
    for (ErrorDraws each : draws) {
      if (rows.earlier[row] >= 0 && each.source.input == rows.delay.input()) {
        perturb(each.source, each.errorsAt(rows.earlier[row], runs), column, count);
      }
    }
  }

  private void perturb(NoiseSource source, double[] errors, double[] column, int count) {
    if (count == Long.SIZE) {
      for (int run = 0; run < Long.SIZE; run++) {
        column[run] = source.apply(column[run], errors[run]);
      }
    } else {
      for (int place = 0; place < count; place++) {
        column[place] = source.apply(column[place], errors[order[place]]);
      }
    }
  }

  private static long pack(long[] keys, int count, long runs) {
    long signs = 0;
    for (int place = 0; place < count; place++) {
      signs |= keys[place] >>> 63 << place;
    }
    return runs == -1 ? ~signs : Long.expand(~signs, runs);
  }
}
