package dev.verge.engine.automata;

import static dev.verge.engine.automata.DecisionDiagrams.FALSE;
import static dev.verge.engine.automata.DecisionDiagrams.TRUE;

import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.NormalForm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The changes of state that an environment can make from one sample to the next without surprise.
 *
 * @param changes from {@link #ANY}, and then from each state
 */
record EnvironmentAssumption(List<List<Change>> changes) {
  /** The situation before the first sample, and always if nothing is assumed. */
  static final int ANY = -1;

  /** Allows every run. */
  static final EnvironmentAssumption NONE =
      new EnvironmentAssumption(List.of(List.of(new Change(TRUE, ANY))));

  record Change(int guard, int to) {}

  List<Change> changes(int situation) {
    return changes.get(situation - ANY);
  }

  /** What the alphabet must cover. */
  static List<Formula> conditions(Environment environment) {
    List<Formula> conditions = new ArrayList<>();
    for (int state = 0; state < environment.states().size(); state++) {
      conditions.add(arrival(environment, state));
    }
    environment.transitions().forEach(step -> conditions.add(NormalForm.of(step.trigger())));
    return conditions;
  }

  private static Formula arrival(Environment environment, int state) {
    Formula evidence = NormalForm.of(environment.states().get(state).evidence());
    return NormalForm.and(List.of(new Formula.InState(environment.name(), state), evidence));
  }

  /** A requirement may start later than its environment, so the first state may be any. */
  static EnvironmentAssumption of(
      Environment environment, Alphabet alphabet, DecisionDiagrams diagrams, StepBudget budget) {
    int size = environment.states().size();
    int[][] allowed = new int[size + 1][size];
    Arrays.fill(allowed[0], TRUE);
    for (int from = 0; from < size; from++) {
      Arrays.fill(allowed[from + 1], FALSE);
      // By the probability that the enabled transitions leave over, the triggers that do so.
      Map<Double, Integer> leftOver = Map.of(1.0, TRUE);
      for (Environment.Transition step : environment.transitions()) {
        if (step.from() == from && step.probability() > 0) {
          int trigger = alphabet.guard(NormalForm.of(step.trigger()));
          allowed[from + 1][step.to()] = diagrams.or(allowed[from + 1][step.to()], trigger);
          Map<Double, Integer> next = new TreeMap<>();
          leftOver.forEach(
              (rest, guard) -> {
                budget.spend(16);
                next.merge(rest, diagrams.andNot(guard, trigger), diagrams::or);
                next.merge(rest - step.probability(), diagrams.and(guard, trigger), diagrams::or);
              });
          next.values().removeIf(guard -> guard == FALSE);
          leftOver = next;
        }
      }
      for (Map.Entry<Double, Integer> rest : leftOver.entrySet()) {
        if (rest.getKey() > Environment.ROUNDING || environment.period() > 0) {
          allowed[from + 1][from] = diagrams.or(allowed[from + 1][from], rest.getValue());
        }
      }
    }
    if (environment.period() > 0) {
      close(allowed, diagrams);
    }
    List<List<Change>> changes = new ArrayList<>();
    for (int[] row : allowed) {
      changes.add(new ArrayList<>());
      for (int to = 0; to < size; to++) {
        int guard = diagrams.and(row[to], alphabet.guard(arrival(environment, to)));
        if (guard != FALSE) {
          changes.getLast().add(new Change(guard, to));
        }
      }
    }
    return new EnvironmentAssumption(changes);
  }

  /** With a period, any number of steps may lie between two samples. */
  private static void close(int[][] allowed, DecisionDiagrams diagrams) {
    for (int via = 0; via + 1 < allowed.length; via++) {
      for (int[] row : allowed) {
        for (int to = 0; to < row.length; to++) {
          row[to] = diagrams.or(row[to], diagrams.and(row[via], allowed[via + 1][to]));
        }
      }
    }
  }
}
