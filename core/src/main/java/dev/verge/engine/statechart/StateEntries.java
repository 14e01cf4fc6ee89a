package dev.verge.engine.statechart;

import dev.verge.engine.state.LongQueue;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Collects the entries into states that someone listens to, until the monitor's step is over. While
 * there are several configurations, a state counts as entered when it comes to be active in all of
 * them.
 */
final class StateEntries {
  private final Chart chart;
  private final ConfigurationSet configs;
  private final @Nullable LongConsumer[] handlers;
  private int[] heard = {};

  /** Which of the states with a handler are active in every configuration. */
  private final boolean[] certain;

  /** Pairs of a state and a time. */
  private final LongQueue waiting = new LongQueue();

  StateEntries(Chart chart, ConfigurationSet configs) {
    this.chart = chart;
    this.configs = configs;
    handlers = new LongConsumer[chart.states().size()];
    certain = new boolean[handlers.length];
  }

  void listen(int state, LongConsumer handler) {
    LongConsumer earlier = handlers[state];
    handlers[state] = earlier == null ? handler : earlier.andThen(handler);
    if (earlier == null) {
      heard = Arrays.copyOf(heard, heard.length + 1);
      heard[heard.length - 1] = state;
      certain[state] = isCertain(state);
    }
  }

  /** Some configuration enters a state. */
  void entered(int state, long time) {
    if (heard.length > 0 && handlers[state] != null && configs.size() == 1) {
      add(state, time);
    }
  }

  /** Some configuration leaves a state. */
  void left(int state) {
    if (heard.length > 0 && configs.size() == 1) {
      certain[state] = false;
    }
  }

  /** Ends an instant that had several configurations. */
  void review(long time) {
    for (int state : heard) {
      if (!isCertain(state)) {
        certain[state] = false;
      } else if (!certain[state]) {
        add(state, time);
      }
    }
  }

  /** The configurations have been replaced by saved ones. */
  void restored() {
    for (int state : heard) {
      certain[state] = isCertain(state);
    }
  }

  private boolean isCertain(int state) {
    int cell = chart.states().get(state).cell();
    return configs.agreeOn(cell) && configs.get(0).cells.isTrue(cell);
  }

  private void add(int state, long time) {
    certain[state] = true;
    waiting.add(state);
    waiting.add(time);
  }

  /** Calls the handlers, in the order of the entries. */
  void deliver() {
    while (!waiting.isEmpty()) {
      LongConsumer handler = Objects.requireNonNull(handlers[(int) waiting.first()]);
      long time = waiting.get(waiting.start() + 1);
      waiting.dropBefore(waiting.start() + 2);
      handler.accept(time);
    }
  }
}
