package dev.verge.engine.statechart;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.term.Cells;
import java.util.Arrays;
import java.util.function.Supplier;

/**
 * The configurations that a chart may be in. A guard that is not known splits one in two, and those
 * that become equal are merged. It allocates only when there are more than ever before.
 */
final class ConfigurationSet implements Stateful {
  /**
   * With more configurations than this, or more unknown guards in one step than a long has bits,
   * all are given up.
   */
  static final int LIMIT = 128;

  private final Supplier<Configuration> factory;
  private Configuration[] all;
  private int size = 1;
  private boolean lost;

  ConfigurationSet(Supplier<Configuration> factory) {
    this.factory = factory;
    all = new Configuration[] {factory.get()};
  }

  /** How many there are; none once they have been given up. */
  int size() {
    return lost ? 0 : size;
  }

  Configuration get(int index) {
    return all[index];
  }

  /**
   * Reads the next unknown guard of a step, after so many others. A guard that is met for the first
   * time is false here, and true in a new configuration that will take the step again.
   */
  boolean choose(Configuration config, int earlier) {
    if (earlier < config.chosen) {
      return (config.choices >>> earlier & 1) != 0;
    }
    if (size == LIMIT || earlier >= Long.SIZE) {
      lost = true;
      return false;
    }
    resize(size + 1);
    Configuration other = all[size - 1];
    other.copyFrom(config);
    other.choices = (config.chosen == 0 ? 0 : config.choices) | 1L << earlier;
    other.chosen = earlier + 1;
    return false;
  }

  private void resize(int wanted) {
    size = wanted;
    while (all.length < size) {
      all = Arrays.copyOf(all, all.length + 1);
      all[all.length - 1] = factory.get();
    }
  }

  /** Keeps one of each set of configurations that agree. */
  void join() {
    int kept = 0;
    for (int index = 0; index < size; index++) {
      Configuration config = all[index];
      config.takeFingerprint();
      int twin = 0;
      while (twin < kept && !all[twin].agreesWith(config)) {
        twin++;
      }
      if (twin == kept) {
        all[index] = all[kept];
        all[kept++] = config;
      }
    }
    size = kept;
  }

  /** When the first timer of any configuration is due. */
  long nextTimer() {
    long next = TimerHeap.NEVER;
    for (int index = 0; index < size(); index++) {
      next = Math.min(next, all[index].timers.next());
    }
    return next;
  }

  /** In how many configurations a machine has entered an error state. */
  int failures(int machine) {
    int count = 0;
    for (int index = 0; index < size(); index++) {
      count += all[index].failed[machine] ? 1 : 0;
    }
    return count;
  }

  /** Whether all configurations have the same value in a cell. */
  boolean agreeOn(int cell) {
    for (int index = 1; index < size; index++) {
      if (!all[0].agreesOn(cell, all[index])) {
        return false;
      }
    }
    return !lost;
  }

  /** Copies a cell's value, which is unknown unless all configurations agree on it. */
  void publish(int cell, Cells target) {
    if (agreeOn(cell)) {
      target.words[cell] = all[0].cells.words[cell];
      target.objects[cell] = all[0].cells.objects[cell];
    } else {
      target.forget(cell);
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    lost = channel.pass(lost);
    resize(channel.passCount(size));
    for (int index = 0; index < size; index++) {
      all[index].transfer(channel);
    }
  }
}
