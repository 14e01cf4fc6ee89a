package dev.verge.engine.probability.particles;

import dev.verge.engine.probability.model.CurrentErrors;
import dev.verge.engine.probability.model.DelayedReading;
import dev.verge.engine.probability.model.ProbabilityProblem;
import dev.verge.engine.probability.model.SimulatedCells;
import dev.verge.engine.state.StateCopy;
import dev.verge.engine.term.CellColumns;
import dev.verge.engine.term.Cells;
import dev.verge.engine.term.KeyColumns;
import dev.verge.engine.verdict.VerdictTracker;
import dev.verge.plan.SimulationPlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Steps all live runs at once, as the rows of columns. It serves runs that draw no environment, and
 * remember nothing but {@link DelayedReading}s. Their recent inputs are kept here, a column for
 * each sample, and the runs' own worlds catch up only when their state is asked for.
 */
final class ColumnParticles {
  private final SimulationPlan plan;
  private final List<DelayedReading> delays;
  private final int runs;
  private final IntFunction<Particle> members;

  /** The inputs that are delayed. */
  private final int[] inputs;

  private final SimulatedCells common;
  private final SimulatedCells numbered;
  private final StateCopy fresh;
  private final CellColumns values;
  private final KeyColumns keys;
  private final long[] lower;
  private final long[] upper;

  /** By run, its judge's {@link VerdictTracker#quietFrom}, which is about that slot. */
  private final long[] floors;

  private int quietSlot;

  /** The samples that a delay may still read, with some before them that are to be dropped. */
  private final List<Sample> recent = new ArrayList<>();

  private final ArrayDeque<double[][]> spare = new ArrayDeque<>();
  private int dropped;

  /** The row of the first of them. */
  private long first;

  /** How many of the latest samples the runs' worlds have not had. */
  private int behind;

  /** Each delayed input's true value in each run. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Sample(long number, long time, double[][] inputs) {}

  ColumnParticles(
      ProbabilityProblem problem,
      int runs,
      IntFunction<Particle> members,
      SimulatedCells common,
      SimulatedCells numbered) {
    plan = problem.plan;
    delays = problem.delays;
    this.runs = runs;
    this.members = members;
    this.common = common;
    this.numbered = numbered;
    inputs = delays.stream().mapToInt(DelayedReading::input).distinct().sorted().toArray();
    fresh = StateCopy.of(numbered);
    values = new CellColumns(common.cells);
    keys = new KeyColumns(plan.leaves());
    lower = new long[keys.count()];
    upper = new long[keys.count()];
    floors = new long[runs];
    wake();
  }

  static boolean suits(ProbabilityProblem problem) {
    return problem.plan.environments().isEmpty()
        && (!problem.remembers() || !problem.delays.isEmpty());
  }

  /**
   * Takes a sample's inputs. Returns false if the samples here do not reach back far enough yet, so
   * that each run must take it in its own world.
   */
  boolean load(Cells shared, CurrentErrors[] errors, long sample, long time) {
    common.load(shared);
    values.open(new long[0], 0, runs);
    for (SimulationPlan.Copy copy : plan.copies()) {
      values.fill(copy.to(), 0, runs);
    }
    for (CurrentErrors each : errors) {
      double[] column = values.writeReals(each.source.input);
      for (int run = 0; run < runs; run++) {
        column[run] = each.source.apply(column[run], each.values[run]);
      }
    }
    return delays.isEmpty() || delay(sample, time);
  }

  private boolean delay(long sample, long time) {
    double[][] kept = spare.isEmpty() ? new double[inputs.length][runs] : spare.remove();
    for (int place = 0; place < inputs.length; place++) {
      System.arraycopy(values.reals(inputs[place]), 0, kept[place], 0, runs);
    }
    recent.add(new Sample(sample, time, kept));
    long oldest = first + recent.size() - 1;
    DelayedReading.trace(delays, numbered, oldest, sample, time);
    for (DelayedReading delay : delays) {
      oldest = Math.min(oldest, delay.row(numbered));
    }
    if (oldest < 0) {
      return false;
    }
    for (DelayedReading delay : delays) {
      double[][] earlier = recent.get((int) (delay.row(numbered) - first)).inputs;
      double[] column = earlier[Arrays.binarySearch(inputs, delay.input())];
      System.arraycopy(column, 0, values.writeReals(delay.cell()), 0, runs);
      common.cells.setReal(delay.cell() + 1, numbered.cells.real(delay.cell() + 1));
      values.fill(delay.cell() + 1, 0, runs);
    }
    for (; dropped < oldest - first; dropped++) {
      spare.add(recent.get(dropped).inputs);
    }
    behind = Math.min(behind + 1, recent.size() - dropped);
    if (2 * dropped > recent.size()) {
      recent.subList(0, dropped).clear();
      first += dropped;
      dropped = 0;
    }
    return true;
  }

  /** Judges the loaded sample. Returns whether some run had a use for it. */
  boolean judge(long time, long closed) {
    for (int slot = 0; slot < lower.length; slot++) {
      keys.compute(values, slot);
    }
    boolean used = false;
    long[] screened = keys.lower(quietSlot);
    for (int run = 0; run < runs; run++) {
      if (screened[run] < floors[run]) {
        judge(run, time, closed);
        used = true;
      }
    }
    return used;
  }

  private void judge(int run, long time, long closed) {
    VerdictTracker judge = members.apply(run).judge;
    if (!judge.isDecided()) {
      boolean doubt = false;
      for (int slot = 0; slot < lower.length; slot++) {
        lower[slot] = keys.lower(slot)[run];
        upper[slot] = keys.upper(slot)[run];
        doubt |= lower[slot] != upper[slot];
      }
      judge.sample(time, closed, lower, doubt ? upper : lower);
    }
    quietSlot = judge.quietSlot();
    floors[run] = judge.isDecided() ? VerdictTracker.FINISHED : judge.quietFrom();
  }

  /** Notes that the judges have been called from elsewhere. */
  void wake() {
    Arrays.fill(floors, VerdictTracker.RESTLESS);
  }

  /** Brings the runs' worlds up to date, and starts afresh. */
  void handBack(Cells shared) {
    List<Sample> missed = recent.subList(recent.size() - behind, recent.size());
    for (int run = 0; run < runs && behind > 0; run++) {
      SimulatedCells world = members.apply(run).world;
      world.load(shared);
      for (Sample sample : missed) {
        for (int place = 0; place < inputs.length; place++) {
          world.cells.setReal(inputs[place], sample.inputs[place][run]);
        }
        world.remember(sample.number, sample.time);
      }
    }
    recent.clear();
    dropped = 0;
    behind = 0;
    fresh.restore(numbered);
    wake();
  }
}
