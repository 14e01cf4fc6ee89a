package dev.verge.check;

import dev.verge.plan.Plan;
import dev.verge.plan.Plan.Lag;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A chunk's values by cell, in which an input's earlier values are one more column. */
final class LaggedColumns {
  private final int inputs;
  private final List<Lag> columns = new ArrayList<>();
  private final int depth;
  private @Nullable Object[] arrays;
  private int offset;

  LaggedColumns(Plan plan) {
    inputs = plan.model().signals().size();
    for (int input = 0; input < inputs; input++) {
      columns.add(new Lag(input, input, 0));
    }
    columns.addAll(plan.lags());
    depth = plan.lags().stream().mapToInt(Lag::samples).max().orElse(0);
    arrays = new Object[plan.cells().size()];
  }

  /** The most samples by which a column lags. */
  int depth() {
    return depth;
  }

  boolean has(int cell) {
    return cell < inputs || columns.stream().anyMatch(column -> column.cell() == cell);
  }

  /** Moves to some rows of the inputs' arrays, at least {@link #depth} from their start. */
  void cut(@Nullable Object[] sources, int from, int rows) {
    if (depth == 0) {
      arrays = sources;
      offset = from;
      return;
    }
    for (Lag column : columns) {
      Object source = Objects.requireNonNull(sources[column.input()]);
      Object copy = arrays[column.cell()];
      if (copy == null || Array.getLength(copy) < rows) {
        copy = Array.newInstance(source.getClass().getComponentType(), rows);
        arrays[column.cell()] = copy;
      }
      System.arraycopy(source, from - column.samples(), copy, 0, rows);
    }
  }

  @Nullable Object[] arrays() {
    return arrays;
  }

  /** Where the chunk's first row is in the arrays. */
  int offset() {
    return offset;
  }
}
