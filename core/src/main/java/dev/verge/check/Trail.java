package dev.verge.check;

import dev.verge.Type;
import dev.verge.expression.Cells;
import dev.verge.expression.Kind;
import dev.verge.plan.Duty;
import dev.verge.plan.Duty.Witness;
import dev.verge.plan.Plan;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The recent values of the cells that episodes show, by the number of their sample. */
final class Trail {
  private final List<Type> types;
  private final int[] cells;
  private final int[] places;
  private long[][] words;
  private @Nullable Object[][] objects;
  private int mask;
  private long start;
  private long end;
  private boolean needed = true;

  Trail(Plan plan) {
    types = plan.cells();
    cells =
        plan.duties().stream()
            .filter(duty -> duty.invariant().isPresent())
            .map(Duty::witnesses)
            .flatMap(List::stream)
            .mapToInt(Witness::cell)
            .distinct()
            .toArray();
    places = new int[types.size()];
    for (int place = 0; place < cells.length; place++) {
      places[cells[place]] = place;
    }
    words = new long[cells.length][1];
    objects = new Object[cells.length][1];
  }

  /** Forgets the samples before one; all of them, for good, if that is the largest long. */
  void dropBefore(long sample) {
    needed = sample != Long.MAX_VALUE;
    start = Math.clamp(sample, start, end);
  }

  /** Adds one sample. */
  void record(Cells present) {
    if (needed) {
      reserve(1);
      int row = (int) end++ & mask;
      for (int place = 0; place < cells.length; place++) {
        if (objects[place].length > 1) {
          objects[place][row] = present.objects[cells[place]];
        } else {
          words[place][row] = present.words[cells[place]];
        }
      }
    }
  }

  /** Adds rows from an array of values for each cell. */
  void record(@Nullable Object[] columns, int from, int rows) {
    if (!needed) {
      return;
    }
    reserve(rows);
    int at = (int) end & mask;
    int untilWrap = Math.min(rows, mask + 1 - at);
    for (int place = 0; place < cells.length; place++) {
      Object column = Objects.requireNonNull(columns[cells[place]]);
      copy(column, from, place, at, untilWrap);
      copy(column, from + untilWrap, place, 0, rows - untilWrap);
    }
    end += rows;
  }

  private void copy(Object column, int from, int place, int at, int rows) {
    if (column instanceof double[] reals) {
      long[] ring = words[place];
      for (int i = 0; i < rows; i++) {
        ring[at + i] = Double.doubleToRawLongBits(reals[from + i]);
      }
    } else {
      System.arraycopy(
          column, from, column instanceof long[] ? words[place] : objects[place], at, rows);
    }
  }

  private void reserve(int rows) {
    if (end - start + rows <= mask) {
      return;
    }
    int larger = 2 * Integer.highestOneBit(Math.toIntExact(end - start + rows)) - 1;
    for (int place = 0; place < cells.length; place++) {
      // Repeating the old ring puts each sample where the larger mask looks for it.
      if (Kind.of(types.get(cells[place])).isObject()) {
        objects[place] = repeat(objects[place], new Object[larger + 1], larger);
      } else {
        words[place] = repeat(words[place], new long[larger + 1], larger);
      }
    }
    mask = larger;
  }

  private <T> T repeat(T ring, T larger, int largerMask) {
    for (int at = 0; start < end && at <= largerMask; at += mask + 1) {
      System.arraycopy(ring, 0, larger, at, mask + 1);
    }
    return larger;
  }

  /** Some cells' values at one sample, by name. */
  Map<String, Object> values(List<Witness> witnesses, long sample) {
    Object[] values = new Object[witnesses.size()];
    int row = (int) sample & mask;
    for (int i = 0; i < values.length; i++) {
      Witness witness = witnesses.get(i);
      int place = places[witness.cell()];
      Object value =
          objects[place].length > 1
              ? objects[place][row]
              : Cells.exact(types.get(witness.cell()), words[place][row], null);
      if (value instanceof Long state && !witness.labels().isEmpty()) {
        value = witness.labels().get(state.intValue());
      }
      values[i] = value == null ? Double.NaN : value;
    }
    return new Values(witnesses, values);
  }

  /** A map that shares its names, since a long log can have millions of episodes. */
  private static final class Values extends AbstractMap<String, Object> {
    private final List<Witness> witnesses;
    private final Object[] values;

    Values(List<Witness> witnesses, Object[] values) {
      this.witnesses = witnesses;
      this.values = values;
    }

    @Override
    public Set<Map.Entry<String, Object>> entrySet() {
      Set<Map.Entry<String, Object>> entries = new LinkedHashSet<>();
      for (int i = 0; i < values.length; i++) {
        entries.add(Map.entry(witnesses.get(i).name(), values[i]));
      }
      return Collections.unmodifiableSet(entries);
    }
  }
}
