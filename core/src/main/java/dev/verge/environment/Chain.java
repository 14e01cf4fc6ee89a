package dev.verge.environment;

import dev.verge.logic.Environment;
import dev.verge.logic.Environment.Transition;
import dev.verge.robustness.Keys;
import java.util.Arrays;
import java.util.List;

/** An environment's transitions under the triggers of one sample. Sets of states are bit masks. */
final class Chain {
  private final int size;
  private final List<Transition> transitions;
  private final int firstTrigger;
  private double[] matrix;
  private double[] spareMatrix;
  private long[] successors;
  private long[] spareSuccessors;
  private final double[] scratch;

  /** The triggers' keys will be found in order from the slot {@code firstTrigger} on. */
  Chain(Environment environment, int firstTrigger) {
    size = environment.states().size();
    transitions = environment.transitions();
    this.firstTrigger = firstTrigger;
    matrix = new double[size * size];
    spareMatrix = new double[size * size];
    successors = new long[size];
    spareSuccessors = new long[size];
    scratch = new double[size];
  }

  /** The states in which it can stay whatever the triggers are. */
  long lasting() {
    double[] leaving = new double[size];
    transitions.forEach(transition -> leaving[transition.from()] += transition.probability());
    long lasting = 0;
    for (int state = 0; state < size; state++) {
      lasting |= 1 - leaving[state] > Environment.ROUNDING ? 1L << state : 0;
    }
    return lasting;
  }

  /**
   * Takes so many steps, in time that grows with their logarithm. A trigger that is not known moves
   * no belief, but its target becomes possible.
   *
   * @return the states that are possible afterwards
   */
  long step(long steps, double[] belief, long possible, long[] lower, long[] upper) {
    if (steps > 0) {
      enable(lower, upper);
    }
    for (long rest = steps; rest > 0; rest >>= 1) {
      if ((rest & 1) == 1) {
        multiply(belief, 0, scratch, 0);
        System.arraycopy(scratch, 0, belief, 0, size);
        possible = image(possible);
      }
      if (rest > 1) {
        square();
      }
    }
    return possible;
  }

  private void enable(long[] lower, long[] upper) {
    Arrays.fill(matrix, 0);
    Arrays.fill(successors, 0);
    Arrays.fill(scratch, 1);
    for (int index = 0; index < transitions.size(); index++) {
      Transition transition = transitions.get(index);
      if (transition.probability() > 0 && Keys.isTrue(upper[firstTrigger + index])) {
        successors[transition.from()] |= 1L << transition.to();
      }
      if (Keys.isTrue(lower[firstTrigger + index])) {
        matrix[transition.from() * size + transition.to()] += transition.probability();
        scratch[transition.from()] -= transition.probability();
      }
    }
    for (int state = 0; state < size; state++) {
      if (scratch[state] > Environment.ROUNDING) {
        matrix[state * size + state] += scratch[state];
        successors[state] |= 1L << state;
      }
    }
  }

  private void square() {
    for (int state = 0; state < size; state++) {
      multiply(matrix, state * size, spareMatrix, state * size);
      spareSuccessors[state] = image(successors[state]);
    }
    double[] oldMatrix = matrix;
    matrix = spareMatrix;
    spareMatrix = oldMatrix;
    long[] oldSuccessors = successors;
    successors = spareSuccessors;
    spareSuccessors = oldSuccessors;
  }

  /** Multiplies a row vector by the matrix. */
  private void multiply(double[] in, int from, double[] out, int to) {
    for (int target = 0; target < size; target++) {
      double sum = 0;
      for (int state = 0; state < size; state++) {
        sum += in[from + state] * matrix[state * size + target];
      }
      out[to + target] = sum;
    }
  }

  private long image(long states) {
    long image = 0;
    for (long rest = states; rest != 0; rest &= rest - 1) {
      image |= successors[Long.numberOfTrailingZeros(rest)];
    }
    return image;
  }
}
