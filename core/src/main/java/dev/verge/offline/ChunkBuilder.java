package dev.verge.offline;

import dev.verge.Log;
import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.engine.signal.ColumnStage;
import dev.verge.engine.signal.InputPort;
import dev.verge.engine.signal.Stage;
import dev.verge.engine.term.CellColumns;
import dev.verge.engine.term.KeyColumns;
import dev.verge.engine.term.RoutineEvaluation;
import dev.verge.engine.window.Chunk;
import dev.verge.engine.window.ScratchArrays;
import dev.verge.offline.SilenceFiller.Samples;
import dev.verge.plan.CurrentSample;
import dev.verge.plan.Plan;
import dev.verge.plan.RunErrors;
import dev.verge.plan.StageGate;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns some rows of a log into a {@link Chunk}. The inputs' columns are copied, each stage
 * computes its own from those before, and each formula is one loop over them.
 *
 * <p>Only what must goes row by row first: inputs that expire, and the stages up to the last one
 * that is no {@link ColumnStage}, such as a machine. A short log goes wholly row by row, which
 * takes less generated code.
 */
final class ChunkBuilder implements Chunk {
  private static final int MANY_ROWS = 20_000;

  private final Plan plan;
  private final CurrentSample present;
  private final WitnessHistory trail;
  private final SampleSpacing spacing;
  private final ScratchArrays scratch;
  private final List<Signal> signals;
  private final InputPort[] ports;
  private final Split byRows;
  private final Split byColumns;
  private final CellColumns values;
  private final KeyColumns keys;
  private final boolean[] computed;
  private final Log.@Nullable Column[] columns;
  private final @Nullable Object[] arrays;
  private final boolean[] @Nullable [] masks;
  private @Nullable RoutineEvaluation leaves;

  private @Nullable LongConsumer observer;
  private int presentRow;
  private boolean large;

  /** Whether the inputs' columns can be copied, and whether they then have empty cells to fill. */
  private boolean copyable;

  private boolean sparse;
  private long[] times = {};

  /** As in {@link Samples#rows}. */
  private int @Nullable [] logRows;

  /** The stages that go row by row, the cells to keep from each row, and the remaining stages. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Split(Stage[] first, BitSet kept, ColumnStage[] rest) {
    static Split at(int index, List<Stage> stages, int cells) {
      Stage[] first = new Stage[index];
      Arrays.setAll(first, stages::get);
      ColumnStage[] rest = new ColumnStage[stages.size() - index];
      BitSet kept = new BitSet();
      kept.set(0, cells);
      for (int place = 0; place < rest.length; place++) {
        rest[place] = (ColumnStage) stages.get(index + place);
        for (int cell : rest[place].writes()) {
          kept.clear(cell);
        }
      }
      return new Split(first, kept, rest);
    }
  }

  ChunkBuilder(CheckWorkspace workspace, CurrentSample present) {
    plan = workspace.plan;
    this.present = present;
    trail = workspace.trail;
    spacing = workspace.spacing;
    scratch = workspace.scratch;
    signals = plan.model().signals();
    ports = new InputPort[signals.size()];
    Arrays.setAll(ports, present.inputs::port);
    List<Stage> stages = present.created();
    int first = stages.size();
    // What follows the runs of a `P`, or objects, reads every stage at every row.
    boolean observed = !plan.chances().isEmpty() || plan.binds();
    while (first > 0 && !observed && ColumnStage.accepts(stages.get(first - 1))) {
      first--;
    }
    byRows = Split.at(stages.size(), stages, plan.judgedCells());
    byColumns = Split.at(first, stages, plan.judgedCells());
    values = workspace.values(present.cells);
    keys = workspace.keys;
    computed = new boolean[keys.count()];
    columns = new Log.Column[signals.size()];
    arrays = new Object[signals.size()];
    masks = new boolean[signals.size()][];
  }

  /**
   * Starts on a piece of the log. Loops over columns are worth generating only if it is {@code
   * isLarge}, or if there have been many short ones.
   */
  void open(Log log, Samples samples, boolean isLarge) {
    times = samples.times();
    logRows = samples.rows();
    large = plan.allLeaves().countRows(times.length) > MANY_ROWS || isLarge;
    copyable = logRows == null;
    sparse = false;
    for (int input = 0; input < columns.length; input++) {
      Signal signal = signals.get(input);
      boolean reported = !signal.isFed();
      columns[input] = reported ? null : log.columns().get(signal.name());
      arrays[input] = array(columns[input], signal.type());
      masks[input] = columns[input] == null ? null : columns[input].present();
      copyable &= reported || arrays[input] != null;
      copyable &= masks[input] == null || signal.expires().orElse(Signal.NEVER) == Signal.NEVER;
      sparse |= masks[input] != null;
    }
  }

  /** A column's values, if they are held as generated code reads that type. */
  private static @Nullable Object array(Log.@Nullable Column column, Type type) {
    if (column == null) {
      return null;
    }
    return switch (column) {
      case Log.Reals reals ->
          type == Type.REAL || type == Type.BOOL || type == Type.EVENT ? reals.values() : null;
      case Log.Integers integers -> type == Type.INT ? integers.values() : null;
      case Log.Rationals rationals -> type == Type.RATIONAL ? rationals.values() : null;
      case Log.Texts texts -> type == Type.TEXT ? texts.values() : null;
      case Log.Frames frames -> null;
    };
  }

  /**
   * Passes on the time of each row while that is the present sample. All stages then go row by row.
   */
  void observe(LongConsumer more) {
    observer = observer == null ? more : observer.andThen(more);
  }

  /** For an observer, the row of the chunk that it is called for. */
  int presentRow() {
    return presentRow;
  }

  /** Becomes the next rows of the piece, at most so many. A single row goes through every stage. */
  void read(int from, int most) {
    int rows = untilFirstValue(from, most);
    boolean inColumns = large && rows > 1;
    Split split = inColumns && gate() == null && observer == null ? byColumns : byRows;
    values.open(times, from, rows);
    spacing.measure(times, from, rows, present.inputs);
    Arrays.fill(computed, !inColumns);
    if (inColumns && copyable && split.first.length == 0 && observer == null) {
      copyInputs(from, rows);
    } else {
      readEach(split, !inColumns);
    }
    for (ColumnStage stage : split.rest) {
      sample(stage);
    }
    trail.record(values);
  }

  /**
   * How many rows come before the next at which an input has its first value. Stages and
   * requirements start there, so it starts a chunk.
   */
  private int untilFirstValue(int from, int most) {
    int rows = most;
    for (int input = 0; input < columns.length; input++) {
      Log.Column column = columns[input];
      if (column != null && present.inputs.count(input) == 0 && !has(column, from)) {
        int row = 1;
        while (row < rows && !has(column, from + row)) {
          row++;
        }
        rows = row;
      }
    }
    return rows;
  }

  private int logRow(int sample) {
    return logRows == null ? sample : logRows[sample];
  }

  private boolean has(Log.Column column, int sample) {
    return logRow(sample) >= 0 && column.has(logRow(sample));
  }

  /** Null unless some of these samples may not be those of an environment or a machine. */
  private @Nullable StageGate gate() {
    return logRows != null || hasOwnClock() ? present.gate : null;
  }

  @Override
  public boolean hasOwnClock() {
    return present.inputs.clock().hasSeveralTopics();
  }

  private void copyInputs(int from, int rows) {
    for (int input = 0; input < arrays.length; input++) {
      Object array = arrays[input];
      if (array != null) {
        System.arraycopy(array, from, values.write(input), 0, rows);
      }
    }
    if (sparse) {
      fillInputs(from, rows);
    } else {
      set(from + rows - 1);
      present.inputs.sampleAll(times, from, from + rows, spacing.widest());
    }
  }

  /** The first row, at which inputs may have their first values, and the last are taken alone. */
  private void fillInputs(int from, int rows) {
    set(from);
    present.inputs.sample(times[from]);
    for (int input = 0; input < masks.length; input++) {
      boolean[] mask = masks[input];
      if (mask != null && signals.get(input).type() == Type.EVENT) {
        ForwardFill.clear(values.reals(input), rows, mask, from);
      } else if (mask != null) {
        values.store(input, 0);
        ForwardFill.hold(values.array(input), rows, mask, from);
      }
    }
    int last = from + rows - 1;
    present.inputs.sampleSome(times, from + 1, last, masks);
    values.loadFirst(values.writtenCount(), rows - 1);
    set(last);
    present.inputs.sample(times[last]);
  }

  private void readEach(Split split, boolean withKeys) {
    if (withKeys) {
      leaves = leaves == null ? plan.allLeaves().on(present.cells) : leaves;
      keys.clear(size());
    }
    StageGate gate = gate();
    int[] kept = split.kept.stream().toArray();
    for (int row = 0; row < size(); row++) {
      long time = time(row);
      int logRow = logRow(offset() + row);
      if (logRow == Samples.BY_TIMER && gate != null) {
        gate.expectTimer(time);
      }
      if (logRow < 0) {
        present.inputs.sampleByClock(time);
      } else {
        set(logRow);
        present.inputs.sample(time);
      }
      try {
        if (gate != null) {
          gate.sample(time);
        } else {
          for (Stage stage : split.first) {
            stage.sample(time);
          }
        }
        if (observer != null) {
          presentRow = row;
          observer.accept(time);
        }
        if (withKeys && leaves != null) {
          leaves.runKeys();
          keys.record(leaves, row);
        }
      } catch (ArithmeticException e) {
        throw RunErrors.overflow(time, e);
      }
      for (int cell : kept) {
        values.store(cell, row);
      }
    }
  }

  private void set(int row) {
    for (int input = 0; input < ports.length; input++) {
      Log.Column column = columns[input];
      if (column != null) {
        ports[input].set(column, row);
      }
    }
  }

  /** Runs a stage on the chunk, whose earlier stages have run. */
  void sample(ColumnStage stage) {
    int reads = values.writtenCount();
    try {
      stage.sample(values);
    } catch (ArithmeticException e) {
      throw overflow(stage::sample, reads, e);
    }
    values.loadFirst(values.writtenCount(), size() - 1);
  }

  /**
   * Runs a formula's loop when it is first asked for, so that a finished requirement costs nothing.
   */
  private void compute(int slot) {
    if (computed[slot]) {
      return;
    }
    computed[slot] = true;
    try {
      keys.compute(values, slot);
    } catch (ArithmeticException e) {
      RoutineEvaluation all = plan.allLeaves().on(present.cells);
      throw overflow(time -> all.run(), values.writtenCount(), e);
    }
  }

  /** Takes a step that has overflowed once more, row by row, to name the sample. */
  private RuntimeException overflow(LongConsumer step, int reads, ArithmeticException cause) {
    for (int row = 0; row < size(); row++) {
      try {
        values.loadFirst(reads, row);
        step.accept(time(row));
      } catch (ArithmeticException again) {
        return RunErrors.overflow(time(row), again);
      }
    }
    return RunErrors.overflow(time(size() - 1), cause);
  }

  /** The values of the cells at these rows. */
  CellColumns values() {
    return values;
  }

  @Override
  public int size() {
    return values.size();
  }

  @Override
  public long[] times() {
    return times;
  }

  @Override
  public int offset() {
    return values.offset();
  }

  @Override
  public long period() {
    return spacing.period();
  }

  @Override
  public ScratchArrays scratch() {
    return scratch;
  }

  @Override
  public long[] lower(int slot) {
    compute(slot);
    return keys.lower(slot);
  }

  @Override
  public long[] upper(int slot) {
    compute(slot);
    return keys.upper(slot);
  }
}
