package dev.verge.engine.environment.learning;

import dev.verge.Log;
import dev.verge.VergeException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.LongToIntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The readings of one parameter's column, each with the slot that later tells its state. */
final class ParameterReadings {
  /** Each takes 16 bytes, and as much again while it is sorted. */
  private static final int MAX_READINGS = 20_000_000;

  /** A state's value, and how many readings it rests on. */
  record Estimate(double value, int readings) {}

  final ParameterTask task;
  private final LongStream.Builder slots = LongStream.builder();
  private final DoubleStream.Builder values = DoubleStream.builder();
  private int count;

  ParameterReadings(ParameterTask task) {
    this.task = task;
  }

  /** Takes the row's reading, unless its cell is empty or holds no finite number. */
  void add(long slot, Log samples, int row) {
    Log.Reals column = (Log.Reals) Objects.requireNonNull(samples.columns().get(task.column()));
    if (column.has(row) && Double.isFinite(column.values()[row])) {
      if (++count > MAX_READINGS) {
        throw new VergeException(
            "'%s' can be fitted to at most %d readings; take less of the log"
                .formatted(task.name(), MAX_READINGS));
      }
      slots.add(slot);
      values.add(column.values()[row]);
    }
  }

  /** One for each state. A state with no readings gets the most cautious of all the readings. */
  List<Estimate> estimates(int states, LongToIntFunction stateOfSlot) {
    if (count == 0) {
      throw new VergeException(
          "'%s' has no number at a sample whose state is known, so '%s' cannot be fitted"
              .formatted(task.column(), task.name()));
    }
    List<DoubleStream.Builder> byState =
        Stream.generate(DoubleStream::builder).limit(states).toList();
    var slot = slots.build().iterator();
    values
        .build()
        .forEachOrdered(value -> byState.get(stateOfSlot.applyAsInt(slot.nextLong())).add(value));
    List<double[]> sorted = byState.stream().map(it -> it.build().sorted().toArray()).toList();
    var all = sorted.stream().flatMapToDouble(Arrays::stream).summaryStatistics();
    double extreme = task.quantile() <= 0.5 ? all.getMin() : all.getMax();
    return sorted.stream()
        .map(own -> new Estimate(own.length == 0 ? extreme : quantile(own), own.length))
        .toList();
  }

  /** Always one of the readings: between two, the one further from the median. */
  private double quantile(double[] sorted) {
    double place =
        BigDecimal.valueOf(task.quantile())
            .multiply(BigDecimal.valueOf(sorted.length - 1))
            .doubleValue();
    return sorted[(int) (task.quantile() <= 0.5 ? Math.floor(place) : Math.ceil(place))];
  }
}
