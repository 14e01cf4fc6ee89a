package dev.verge.engine.term;

import dev.verge.engine.term.Program.Call;
import dev.verge.engine.window.RobustnessBits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a routine's formulas at the rows of {@link CellColumns}, under both readings. Each
 * comparison is computed once, however many formulas have it, and "and" and "or" are vector loops
 * over those columns. Only a formula that reads a hidden state is computed as a whole, since all
 * its parts must suppose the same state.
 */
public final class KeyColumns {
  private final Routine routine;
  private final List<Program.Instruction> instructions;
  private final int[] results;

  /** By instruction. */
  private final @Nullable Column[] columns;

  /** Which instructions depend on an environment's state. */
  private final boolean[] supposing;

  private final int[] states;

  /** Whether some state is hidden in some row, as of that generation of the rows. */
  private boolean hidden;

  private long statesRead = -1;

  private static final class Column {
    long[] lower = {};
    long[] upper = {};
    boolean doubtful;
    long generation = -1;
    @Nullable ColumnLoop loop;

    long[] upper() {
      return doubtful ? upper : lower;
    }

    void reserve(int rows) {
      if (lower.length < rows) {
        lower = new long[rows];
        upper = new long[rows];
      }
    }
  }

  public KeyColumns(Routine routine) {
    this.routine = routine;
    instructions = routine.program().instructions();
    results = routine.program().results().stream().mapToInt(it -> it).toArray();
    columns = new Column[instructions.size()];
    states = routine.program().loads().filter(routine::supposes).toArray();
    supposing = new boolean[columns.length];
    for (int index = 0; index < supposing.length; index++) {
      if (instructions.get(index) instanceof Program.Load load) {
        supposing[index] = routine.supposes(load.cell());
      } else if (instructions.get(index) instanceof Call call) {
        for (int operand : call.operands()) {
          supposing[index] |= supposing[operand];
        }
      }
    }
  }

  /** How many formulas there are. */
  public int count() {
    return results.length;
  }

  /** Computes one formula's keys, unless that has been done for these rows. */
  public void compute(CellColumns values, int result) {
    computed(values, results[result]);
  }

  private Column computed(CellColumns values, int index) {
    Column column = column(index);
    if (column.generation == values.generation) {
      return column;
    }
    int rows = values.size();
    column.reserve(rows);
    if (instructions.get(index) instanceof Call call
        && isConnective(call)
        && !(supposing[index] && isStateHidden(values))) {
      Column left = computed(values, call.operands().getFirst());
      Column right = computed(values, call.operands().getLast());
      connect(call, left.lower, right.lower, column.lower, rows);
      column.doubtful = left.doubtful || right.doubtful;
      if (column.doubtful) {
        connect(call, left.upper(), right.upper(), column.upper, rows);
      }
    } else {
      column.loop = column.loop == null ? routine.loop(index) : column.loop;
      column.doubtful = column.loop.keys(values, column.lower, column.upper);
    }
    column.generation = values.generation;
    return column;
  }

  private boolean isStateHidden(CellColumns values) {
    if (statesRead != values.generation) {
      statesRead = values.generation;
      hidden = false;
      for (int cell : states) {
        long[] column = values.wholes(cell);
        for (int row = 0; row < values.size(); row = values.nextChange(cell, row, values.size())) {
          hidden |= column[row] == Cells.UNKNOWN;
        }
      }
    }
    return hidden;
  }

  private static boolean isConnective(Call call) {
    return call.kind() == JvmKind.LONG
        && (call.owner() == Math.class || call.owner() == RobustnessBits.class);
  }

  private static void connect(Call call, long[] left, long[] right, long[] keys, int rows) {
    switch (call.method()) {
      case "min" -> {
        for (int row = 0; row < rows; row++) {
          keys[row] = Math.min(left[row], right[row]);
        }
      }
      case "max" -> {
        for (int row = 0; row < rows; row++) {
          keys[row] = Math.max(left[row], right[row]);
        }
      }
      case "truthOnly" -> {
        for (int row = 0; row < rows; row++) {
          keys[row] = RobustnessBits.truthOnly(left[row]);
        }
      }
      default -> throw new IllegalArgumentException(call.method());
    }
  }

  private Column column(int index) {
    Column column = columns[index];
    if (column == null) {
      column = new Column();
      columns[index] = column;
    }
    return column;
  }

  /** Prepares for so many rows of {@link #record}. */
  public void clear(int rows) {
    for (int index : results) {
      column(index).reserve(rows);
      column(index).doubtful = false;
    }
  }

  /** Takes one row's keys from the routine's evaluation at that sample. */
  public void record(RoutineEvaluation evaluation, int row) {
    long[] worst = evaluation.lower();
    long[] best = evaluation.upper();
    for (int result = 0; result < results.length; result++) {
      Column column = column(results[result]);
      column.lower[row] = worst[result];
      column.upper[row] = best[result];
      column.doubtful |= worst[result] != best[result];
    }
  }

  public long[] lower(int result) {
    return column(results[result]).lower;
  }

  /** The very array of {@link #lower} if nothing is in doubt. */
  public long[] upper(int result) {
    return column(results[result]).upper();
  }
}
