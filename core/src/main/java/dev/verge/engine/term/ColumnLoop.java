package dev.verge.engine.term;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Routine} with one result, as a loop over {@link CellColumns}. The loop runs once for
 * each stretch of rows in which the environments stay in their states, so what depends on those
 * alone, such as {@code 2 * mu * 9.81}, is computed outside it. Where one state is hidden, it runs
 * for each that is possible. Rows with more are taken one by one.
 */
final class ColumnLoop {
  private final Routine routine;
  private final Program program;
  private final int[] states;
  private final int[] loads;
  private final @Nullable InequalityColumns margins;
  private @Nullable Kernel kernel;

  ColumnLoop(Routine routine) {
    this.routine = routine;
    program = routine.program();
    loads = program.loads().toArray();
    states = Arrays.stream(loads).filter(routine::supposes).toArray();
    margins = InequalityColumns.of(program, routine::supposes);
  }

  /**
   * Computes a formula's keys.
   *
   * @return whether anything was in doubt; only then is {@code upper} filled
   */
  boolean keys(CellColumns columns, long[] lower, long[] upper) {
    boolean doubt = false;
    for (int from = 0, to; from < columns.size(); from = to) {
      to = columns.nextChange(states, from);
      boolean split = keys(columns, from, to, lower, upper);
      if (split && !doubt) {
        System.arraycopy(lower, 0, upper, 0, from);
      } else if (doubt && !split) {
        System.arraycopy(lower, from, upper, from, to - from);
      }
      doubt |= split;
    }
    return doubt;
  }

  private boolean keys(CellColumns columns, int from, int to, long[] lower, long[] upper) {
    Cells cells = columns.cells();
    if (enter(columns, from)) {
      return inState(columns, from, to, lower, upper);
    } else if (states.length == 1 && fitsKernel() && columns.wholes(states[0] + 1)[from] != 0) {
      return overStates(columns, from, to, lower, upper);
    }
    RoutineEvaluation evaluation = routine.on(cells);
    eachRow(
        columns,
        from,
        to,
        row -> {
          evaluation.run();
          lower[row] = evaluation.lower()[0];
          upper[row] = evaluation.upper()[0];
        });
    return !Arrays.equals(lower, from, to, upper, from, to);
  }

  /** The keys in the states that are in the cells. */
  private boolean inState(CellColumns columns, int from, int to, long[] lower, long[] upper) {
    Cells cells = columns.cells();
    if (margins != null
        && margins.compute(cells, columns.scratch(), lower, columns.arrays, from, to)) {
      return false;
    }
    return kernel().bounds(cells, lower, upper, columns.arrays, from, to);
  }

  /** The least and the greatest keys in the states that one hidden environment may be in. */
  private boolean overStates(CellColumns columns, int from, int to, long[] lower, long[] upper) {
    long[] worst = columns.spareWords();
    long[] best = new long[to];
    Arrays.fill(lower, from, to, Long.MAX_VALUE);
    Arrays.fill(upper, from, to, Long.MIN_VALUE);
    for (int start = from, end; start < to; start = end) {
      end = columns.nextChange(states[0] + 1, start, to);
      for (long rest = columns.wholes(states[0] + 1)[start]; rest != 0; rest &= rest - 1) {
        columns.cells().words[states[0]] = Long.numberOfTrailingZeros(rest);
        long[] highest = inState(columns, start, end, worst, best) ? best : worst;
        for (int row = start; row < end; row++) {
          lower[row] = Math.min(lower[row], worst[row]);
          upper[row] = Math.max(upper[row], highest[row]);
        }
      }
    }
    load(columns, columns.size() - 1);
    return !Arrays.equals(lower, from, to, upper, from, to);
  }

  /** Computes a term into a cell's column. */
  void values(CellColumns columns, int cell) {
    Cells cells = columns.cells();
    Object results = columns.write(cell);
    for (int from = 0, to; from < columns.size(); from = to) {
      to = columns.nextChange(states, from);
      if (enter(columns, from)) {
        kernel().run(cells, results, columns.arrays, from, to);
        if (!cells.doubt) {
          continue;
        }
        cells.doubt = false;
      }
      RoutineEvaluation evaluation = routine.on(cells);
      eachRow(
          columns,
          from,
          to,
          row -> {
            evaluation.run();
            evaluation.storeIn(cell);
            columns.store(cell, row);
          });
    }
  }

  /** Puts the states of a row in their cells. Returns whether the generated loop can be used. */
  private boolean enter(CellColumns columns, int row) {
    boolean observed = true;
    for (int cell : states) {
      columns.load(cell, row);
      observed &= columns.cells().words[cell] != Cells.UNKNOWN;
    }
    return observed && fitsKernel();
  }

  private boolean fitsKernel() {
    return program.instructions().size() <= KernelWriter.PART;
  }

  private void eachRow(CellColumns columns, int from, int to, IntConsumer step) {
    for (int row = from; row < to; row++) {
      load(columns, row);
      step.accept(row);
    }
    load(columns, columns.size() - 1);
  }

  private void load(CellColumns columns, int row) {
    for (int cell : loads) {
      columns.load(cell, row);
    }
    for (int cell : states) {
      // The set of possible states.
      columns.load(cell + 1, row);
    }
  }

  private synchronized Kernel kernel() {
    if (kernel == null) {
      kernel = KernelWriter.forColumns(program, routine::supposes);
    }
    return kernel;
  }
}
