package dev.verge.engine.environment;

import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.NormalForm;
import java.util.Arrays;
import java.util.List;

/**
 * How an environment moves in one step of a prediction, under the triggers that it was last given.
 * If M is its matrix, it takes as many whole steps as fit, and then a share f of one by I + f (M -
 * I). So a road that freezes with 10% an hour does so with 0.1% in 36 s.
 */
public final class StepTransitions {
  final byte[] triggers;

  private final MarkovChain chain;
  private final int size;
  private final long whole;
  private final double share;
  private final double[] matrix;
  private final byte[] arriving;
  private double[] scratch = {};
  private boolean known;
  private double mostLeaving;

  /** A step of 0 nanoseconds stands for one of the environment's own. */
  public StepTransitions(Environment environment, long step) {
    chain = new MarkovChain(environment);
    size = environment.states().size();
    long period = environment.period();
    boolean once = step == 0 || period == 0;
    whole = once ? 1 : step / period;
    share = once ? 0 : (double) (step % period) / (double) period;
    triggers = new byte[MarkovChain.triggers(environment).size()];
    arriving = new byte[triggers.length];
    matrix = new double[size * size];
    build();
  }

  /** The triggers in normal form, in the order in which {@link #enable} takes them. */
  public static List<Formula> triggers(Environment environment) {
    return MarkovChain.triggers(environment).stream().map(NormalForm::of).toList();
  }

  /** Takes the triggers' keys. */
  public void enable(long[] lower, long[] upper) {
    for (int index = 0; index < arriving.length; index++) {
      arriving[index] = Ternary.of(lower[index], upper[index]);
    }
    enable(arriving, 0);
  }

  /** Takes the triggers of the sample that a filter has just had. */
  public void enable(FilterPaths filter) {
    if (triggers.length > 0) {
      enable(filter.triggers(), 0);
    }
  }

  void enable(byte[] values, int from) {
    if (!Arrays.equals(triggers, 0, triggers.length, values, from, from + triggers.length)) {
      System.arraycopy(values, from, triggers, 0, triggers.length);
      chain.enable(triggers);
      build();
    }
  }

  private void build() {
    known = true;
    for (byte trigger : triggers) {
      known &= trigger != Ternary.UNKNOWN;
    }
    double[] one = chain.over(1).matrix;
    double[] first = whole == 0 ? null : chain.over(whole).matrix;
    mostLeaving = 0;
    for (int from = 0; from < size; from++) {
      double leaving = 0;
      for (int to = 0; to < size; to++) {
        double stayed = first != null ? first[from * size + to] : from == to ? 1 : 0;
        double moved = first == null ? one[from * size + to] : 0;
        for (int via = 0; first != null && share > 0 && via < size; via++) {
          moved += first[from * size + via] * one[via * size + to];
        }
        matrix[from * size + to] = (1 - share) * stayed + share * moved;
        leaving += from == to ? 0 : matrix[from * size + to];
      }
      mostLeaving = Math.max(mostLeaving, leaving);
    }
  }

  /** Whether every trigger is known. */
  public boolean isKnown() {
    return known;
  }

  /** No state is left on a draw of this or more. */
  public double mostLeaving() {
    return mostLeaving;
  }

  /** The state after a step, for a draw that is uniform between 0 and 1. */
  public int move(int from, double draw) {
    double leaving = 0;
    for (int to = 0; draw < mostLeaving && to < size; to++) {
      leaving += to == from ? 0 : matrix[from * size + to];
      if (draw < leaving) {
        return to;
      }
    }
    return from;
  }

  /** As {@link MarkovChain#expect}. */
  void expect(double[] later, double[] now, JointStateDigit axis, boolean highest) {
    if (known) {
      axis.apply(matrix, later, now);
      return;
    }
    scratch = scratch.length == now.length ? scratch : new double[now.length];
    chain.expect(later, scratch, axis, highest);
    for (int at = 0; at < now.length; at++) {
      now[at] = later[at] + share * (scratch[at] - later[at]);
    }
    for (long step = 0; step < whole; step++) {
      System.arraycopy(now, 0, scratch, 0, now.length);
      chain.expect(scratch, now, axis, highest);
      if (Arrays.equals(scratch, now)) {
        break;
      }
    }
  }
}
