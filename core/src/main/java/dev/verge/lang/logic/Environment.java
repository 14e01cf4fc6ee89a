package dev.verge.lang.logic;

import dev.verge.Signal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A probabilistic automaton over the states of the surroundings. Its conditions have no temporal
 * operator, and mention no environment.
 *
 * @param period nanoseconds a step; 0 for one step a sample
 */
public record Environment(
    String name, long period, List<State> states, List<Transition> transitions) {
  /** A set of states is a bit mask in a long. */
  public static final int MAX_STATES = Long.SIZE;

  /** Less than this of probability 1 left over is rounding, and no chance of staying. */
  public static final double ROUNDING = 1e-12;

  /** The environments whose states or parameters a formula reads. */
  public static List<Environment> mentioned(Formula formula, List<Environment> all) {
    Set<String> names = new HashSet<>();
    Trees.find(formula, Formula.InState.class).forEach(it -> names.add(it.environment()));
    Trees.find(formula, Term.Parameter.class).forEach(it -> names.add(it.environment()));
    return all.stream().filter(environment -> names.contains(environment.name())).toList();
  }

  /**
   * The nanoseconds that a step of a formula's {@code risk} lasts: the shortest period of its
   * environments, or of all if it reads none; 0 if none of those has one.
   */
  public static long step(Formula formula, List<Environment> all) {
    List<Environment> read = mentioned(formula, all);
    return (read.isEmpty() ? all : read)
        .stream().mapToLong(Environment::period).filter(period -> period > 0).min().orElse(0);
  }

  /**
   * One state. Its parameters are in {@link Term.Parameter}.
   *
   * @param evidence where the state is possible
   * @param initial its probability before the first sample
   * @param observations its {@code ~} evidence; an input that has none here has density 1
   */
  public record State(
      String name, Formula evidence, double initial, List<Observation> observations) {}

  /** How a numeric input is distributed in a state. The distribution has a density. */
  public record Observation(Signal signal, Distribution distribution) {}

  /** A step between two different states, by index, which is enabled where its trigger holds. */
  public record Transition(int from, int to, double probability, Formula trigger) {}
}
