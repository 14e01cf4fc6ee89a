package dev.verge.offline;

import dev.verge.Type;
import dev.verge.engine.result.ValuesByName;
import dev.verge.engine.term.CellColumns;
import dev.verge.engine.term.Cells;
import dev.verge.engine.term.JvmKind;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.CompiledRequirement.Witness;
import dev.verge.plan.Plan;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The recent values of the cells that episodes show, by the number of their sample. */
final class WitnessHistory {
  private final List<Type> types;
  private final int[] cells;
  private final int[] places;

  /** For each of the cells, a ring in the form of its column: doubles, longs or objects. */
  private final Object[] rings;

  private final IdentityHashMap<List<Witness>, ValuesByName.Names> names = new IdentityHashMap<>();
  private int mask = -1;
  private long start;
  private long end;
  private boolean needed = true;

  /** The samples from {@link #end} on, which are copied only if they are needed later. */
  private @Nullable CellColumns latest;

  WitnessHistory(Plan plan) {
    types = plan.cells();
    cells =
        plan.compiledRequirements().stream()
            .filter(compiled -> compiled.invariant().isPresent())
            .map(CompiledRequirement::witnesses)
            .flatMap(List::stream)
            .mapToInt(Witness::cell)
            .distinct()
            .toArray();
    places = new int[types.size()];
    for (int place = 0; place < cells.length; place++) {
      places[cells[place]] = place;
    }
    rings = Arrays.stream(cells).mapToObj(cell -> ring(cell, 0)).toArray();
  }

  private Object ring(int cell, int length) {
    return switch (JvmKind.of(types.get(cell))) {
      case DOUBLE -> new double[length];
      case LONG -> new long[length];
      default -> new Object[length];
    };
  }

  /** Starts on another log. */
  void reset() {
    start = 0;
    end = 0;
    needed = true;
    latest = null;
  }

  /** Forgets the samples before one; all of them, for good, if that is the largest long. */
  void dropBefore(long sample) {
    needed = sample != Long.MAX_VALUE;
    CellColumns columns = latest;
    latest = null;
    int spent = columns == null ? 0 : Math.clamp(sample - end, 0, columns.size());
    end += spent;
    start = Math.clamp(sample, start, end);
    if (columns != null && spent < columns.size()) {
      keep(columns, spent, columns.size() - spent);
    }
  }

  /** Adds the next samples. They must stay as they are until {@link #dropBefore}. */
  void record(CellColumns columns) {
    latest = needed ? columns : null;
  }

  private void keep(CellColumns columns, int from, int rows) {
    reserve(rows);
    int at = (int) end & mask;
    int untilWrap = Math.min(rows, mask + 1 - at);
    for (int place = 0; place < cells.length; place++) {
      Object column = columns.array(cells[place]);
      System.arraycopy(column, from, rings[place], at, untilWrap);
      System.arraycopy(column, from + untilWrap, rings[place], 0, rows - untilWrap);
    }
    end += rows;
  }

  private void reserve(int rows) {
    if (end - start + rows <= mask + 1) {
      return;
    }
    int length = Integer.highestOneBit(Math.toIntExact(2 * (end - start + rows) - 1));
    for (int place = 0; place < cells.length; place++) {
      // Repeating the old ring puts each sample where the larger mask looks for it.
      Object larger = ring(cells[place], length);
      for (int at = 0; start < end && at < length; at += mask + 1) {
        System.arraycopy(rings[place], 0, larger, at, mask + 1);
      }
      rings[place] = larger;
    }
    mask = length - 1;
  }

  /** Some cells' values at one sample, by name. */
  Map<String, Object> values(List<Witness> witnesses, long sample) {
    Object[] values = new Object[witnesses.size()];
    CellColumns columns = sample < end ? null : latest;
    int row = columns == null ? (int) sample & mask : (int) (sample - end);
    for (int i = 0; i < values.length; i++) {
      Witness witness = witnesses.get(i);
      Type type = types.get(witness.cell());
      Object value =
          switch (columns == null ? rings[places[witness.cell()]] : columns.array(witness.cell())) {
            case double[] reals -> Cells.exact(type, Double.doubleToRawLongBits(reals[row]), null);
            case long[] words -> Cells.exact(type, words[row], null);
            case Object objects -> ((@Nullable Object[]) objects)[row];
          };
      if (value instanceof Long state && !witness.labels().isEmpty()) {
        value = witness.labels().get(state.intValue());
      }
      values[i] = value == null ? Double.NaN : value;
    }
    return names
        .computeIfAbsent(
            witnesses, all -> new ValuesByName.Names(all.stream().map(Witness::name).toList()))
        .with(Arrays.asList(values));
  }
}
