package dev.verge.engine.environment;

import dev.verge.engine.state.StateChannel;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The probability of each state of a monitor, given each state of the environments. Multiplied by
 * the filters' beliefs, it is the joint distribution. Evidence does not change it, so it cannot
 * underflow.
 */
final class PhaseProbabilities {
  private final int situations;

  /** By phase and then by situation; zero except in the rows of {@link #active}. */
  private double[][] rows = {};

  private double[][] spareRows = {};
  private double[] scratch;
  private int[] active = {RestartingMonitor.START};
  private int[] spareActive = {0};
  private boolean[] isNext = {};
  private int count = 1;

  PhaseProbabilities(int situations) {
    this.situations = situations;
    scratch = new double[situations];
    reserve(1);
    Arrays.fill(rows[RestartingMonitor.START], 1);
  }

  /** How many phases have a share. */
  int count() {
    return count;
  }

  int phase(int index) {
    return active[index];
  }

  double[] of(int phase) {
    return rows[phase];
  }

  /** One environment has moved: each of its states takes the shares of those that it came from. */
  void inherit(JointStateDigit axis, double[] origins) {
    for (int index = 0; count > 1 && index < count; index++) {
      double[] before = rows[active[index]];
      axis.apply(origins, before, scratch);
      rows[active[index]] = scratch;
      scratch = before;
    }
  }

  /** The monitor reads a sample. */
  void advance(RiskTable outlook) {
    if (outlook.phases == 1) {
      return;
    }
    reserve(outlook.phases);
    int reached = 0;
    for (int index = 0; index < count; index++) {
      double[] shares = rows[active[index]];
      int[] next = outlook.next[active[index]];
      for (int situation = 0; situation < situations; situation++) {
        int phase = next[situation];
        // What is smaller adds nothing to a sum, and arithmetic on it is slow.
        if (shares[situation] >= Double.MIN_NORMAL) {
          spareRows[phase][situation] += shares[situation];
          if (!isNext[phase]) {
            isNext[phase] = true;
            spareActive[reached++] = phase;
          }
        }
        shares[situation] = 0;
      }
    }
    double[][] oldRows = rows;
    rows = spareRows;
    spareRows = oldRows;
    int[] oldActive = active;
    active = spareActive;
    spareActive = oldActive;
    count = reached;
    for (int index = 0; index < count; index++) {
      isNext[active[index]] = false;
    }
  }

  private void reserve(int phases) {
    int before = rows.length;
    if (phases > before) {
      rows = Arrays.copyOf(rows, phases);
      spareRows = Arrays.copyOf(spareRows, phases);
      active = Arrays.copyOf(active, phases);
      spareActive = Arrays.copyOf(spareActive, phases);
      isNext = new boolean[phases];
      for (int phase = before; phase < phases; phase++) {
        rows[phase] = new double[situations];
        spareRows[phase] = new double[situations];
      }
    }
  }

  /** Has the monitor forget the phases that have no share. */
  void dropOthers(RestartingMonitor phases) {
    int[] numbers = Arrays.copyOf(active, count);
    double[][] values = new double[count][];
    Arrays.setAll(values, index -> rows[active[index]].clone());
    phases.keepOnly(numbers);
    replace(numbers, values, phases);
  }

  void transfer(StateChannel channel, RestartingMonitor phases) {
    int passed = channel.passCount(count);
    if (phases.count() + passed > phases.limit()) {
      dropOthers(phases);
    }
    int[] numbers = new int[passed];
    double[][] values = new double[passed][];
    for (int index = 0; index < passed; index++) {
      int phase = index < count ? active[index] : RestartingMonitor.START;
      numbers[index] = phases.pass(phase, channel);
      values[index] = rows[phase].clone();
      channel.passAll(values[index]);
    }
    replace(numbers, values, phases);
  }

  private void replace(int[] numbers, double[][] values, RestartingMonitor phases) {
    for (int index = 0; index < count; index++) {
      Arrays.fill(rows[active[index]], 0);
    }
    reserve(phases.count());
    count = 0;
    for (int index = 0; index < numbers.length; index++) {
      // Phases past the limit fall together.
      int phase = numbers[index];
      if (IntStream.of(numbers).limit(index).noneMatch(earlier -> earlier == phase)) {
        active[count++] = phase;
      }
      for (int situation = 0; situation < situations; situation++) {
        rows[phase][situation] += values[index][situation];
      }
    }
  }
}
