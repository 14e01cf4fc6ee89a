package dev.verge.engine.environment;

import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Environment.Transition;
import dev.verge.lang.logic.Formula;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An environment's transitions under the triggers of one sample. It only caches, and has no state.
 */
final class MarkovChain {
  /**
   * The share of its probability that a transition keeps while its trigger is not known: too little
   * to show, but something that evidence for its target can build on.
   */
  private static final double UNSURE = 1e-15;

  private final int size;
  private final Transition[] transitions;

  /** For each transition, the index of its trigger; -1 if it has none. */
  private final int[] triggerOf;

  /** Each trigger's {@link Ternary} value. */
  private final byte[] triggers;

  private final double[] staying;
  private final MultiStepTransitions single;

  /** Empty until several steps are taken at once. */
  private MultiStepTransitions[] powers = {};

  /** The steps that {@code powers[0]} takes; 0 if it is out of date. */
  private long cached;

  MarkovChain(Environment environment) {
    size = environment.states().size();
    transitions = environment.transitions().toArray(Transition[]::new);
    Map<Formula, Integer> indices = new HashMap<>();
    triggers(environment).forEach(trigger -> indices.put(trigger, indices.size()));
    triggerOf =
        Stream.of(transitions).mapToInt(each -> indices.getOrDefault(each.trigger(), -1)).toArray();
    triggers = new byte[indices.size()];
    staying = new double[size];
    single = new MultiStepTransitions(size);
    build();
  }

  /** The different triggers, in the order in which {@link #enable} expects their values. */
  static List<Formula> triggers(Environment environment) {
    return environment.transitions().stream()
        .map(Transition::trigger)
        .filter(trigger -> !trigger.equals(Formula.TRUE))
        .distinct()
        .toList();
  }

  int triggerCount() {
    return triggers.length;
  }

  /** The states in which it can stay whatever the triggers are. */
  long lasting() {
    double[] leaving = new double[size];
    for (Transition transition : transitions) {
      leaving[transition.from()] += transition.probability();
    }
    long lasting = 0;
    for (int state = 0; state < size; state++) {
      lasting |= 1 - leaving[state] > Environment.ROUNDING ? 1L << state : 0;
    }
    return lasting;
  }

  /** Takes the triggers' values. */
  void enable(byte[] values) {
    if (!Arrays.equals(values, triggers)) {
      System.arraycopy(values, 0, triggers, 0, triggers.length);
      build();
    }
  }

  private void build() {
    cached = 0;
    Arrays.fill(single.matrix, 0);
    Arrays.fill(single.successors, 0);
    Arrays.fill(staying, 1);
    for (int index = 0; index < transitions.length; index++) {
      Transition transition = transitions[index];
      if (transition.probability() > 0 && enabled(index) != Ternary.FALSE) {
        double probability =
            transition.probability() * (enabled(index) == Ternary.TRUE ? 1 : UNSURE);
        single.successors[transition.from()] |= 1L << transition.to();
        single.matrix[transition.from() * size + transition.to()] += probability;
        staying[transition.from()] -= probability;
      }
    }
    for (int state = 0; state < size; state++) {
      if (staying[state] > Environment.ROUNDING) {
        single.matrix[state * size + state] += staying[state];
        single.successors[state] |= 1L << state;
      }
    }
  }

  private byte enabled(int transition) {
    return triggerOf[transition] < 0 ? Ternary.TRUE : triggers[triggerOf[transition]];
  }

  /** One or more steps, in time that grows with their logarithm. The next call may overwrite it. */
  MultiStepTransitions over(long steps) {
    if (steps == 1) {
      return single;
    }
    if (steps != cached) {
      cached = steps;
      powers =
          powers.length > 0
              ? powers
              : new MultiStepTransitions[] {
                new MultiStepTransitions(size), new MultiStepTransitions(size)
              };
      MultiStepTransitions power = single;
      for (long bit = Long.highestOneBit(steps) >> 1; bit > 0; bit >>= 1) {
        power = compose(power, power);
        power = (steps & bit) == 0 ? power : compose(power, single);
      }
    }
    return powers[0];
  }

  private MultiStepTransitions compose(MultiStepTransitions first, MultiStepTransitions second) {
    MultiStepTransitions result = powers[1];
    result.compose(first, second);
    powers[1] = powers[0];
    powers[0] = result;
    return result;
  }

  /**
   * Gives each state the value to expect one step later. Transitions whose triggers are not known
   * count where they raise it, if {@code highest}, or else where they lower it.
   */
  void expect(double[] later, double[] now, JointStateDigit axis, boolean highest) {
    axis.apply(single.matrix, later, now);
    for (int index = 0; index < transitions.length; index++) {
      if (enabled(index) == Ternary.UNKNOWN) {
        Transition transition = transitions[index];
        int distance = (transition.to() - transition.from()) * axis.stride();
        for (int at = 0; at < now.length; at++) {
          if (axis.state(at) == transition.from()) {
            double gain = transition.probability() * (later[at + distance] - later[at]);
            now[at] += highest ? Math.max(0, gain) : Math.min(0, gain);
          }
        }
      }
    }
  }
}
