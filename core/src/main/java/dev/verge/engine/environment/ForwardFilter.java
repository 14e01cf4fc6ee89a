package dev.verge.engine.environment;

import dev.verge.Report.Surprise;
import dev.verge.Type;
import dev.verge.engine.signal.ColumnStage;
import dev.verge.engine.signal.InputState;
import dev.verge.engine.state.LongQueue;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.term.CellColumns;
import dev.verge.engine.term.Cells;
import dev.verge.engine.term.ChangeDetector;
import dev.verge.engine.term.RoutineEvaluation;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.NormalForm;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The forward filter of one environment. It keeps the set of possible states apart from the belief,
 * so that no state becomes impossible by underflow.
 *
 * <p>Its cells are: the state's index, unknown unless only one is possible; the set of possible
 * states; whether there has been a surprise; and the belief in each state.
 */
public final class ForwardFilter implements ColumnStage {
  /** The most surprises that are kept for the report. */
  public static final int MAX_SURPRISES = 10_000;

  /** Where the flag for surprises is, counted from the environment's first cell. */
  public static final int SURPRISED = 2;

  private static final int BELIEFS = 3;

  final Environment environment;
  final int cell;
  final MarkovChain chain;
  final BeliefVector belief;

  private final RoutineEvaluation conditions;
  private final ChangeDetector evidence;
  private final EvidenceLikelihood likelihood;
  private final boolean hasDensities;
  private final Cells cells;
  private final int size;
  private final long lasting;
  private final LongQueue surprises = new LongQueue();

  /** The triggers' {@link Ternary} values. They last through the samples that it skips. */
  private final byte[] triggers;

  private @Nullable EvidenceRuns runs;
  private long possible;
  private boolean started;

  /** Whether the same evidence again would leave everything as it is. */
  private boolean pinned;

  /** Whether the state may have changed at the last sample. */
  private boolean moved;

  /** With a period, the time of the last step. */
  private long stepped;

  /** The one possible state as a set, if it may stay so whatever the triggers are; else -1. */
  private long resting = -1;

  /**
   * {@code conditions} evaluates {@link #conditions(Environment)}, and {@code evidence} watches
   * what the states' part of them reads.
   */
  public ForwardFilter(
      Environment environment,
      RoutineEvaluation conditions,
      ChangeDetector evidence,
      List<EvidenceLikelihood.Factor> densities,
      InputState inputs,
      Cells cells,
      int cell) {
    this.environment = environment;
    this.conditions = conditions;
    this.evidence = evidence;
    this.cells = cells;
    this.cell = cell;
    size = environment.states().size();
    likelihood = new EvidenceLikelihood(size, densities, inputs, cells);
    hasDensities = !densities.isEmpty();
    chain = new MarkovChain(environment);
    lasting = chain.lasting();
    triggers = new byte[chain.triggerCount()];
    cells.setFlag(cell + SURPRISED, false);
    belief =
        new BeliefVector(
            environment.states().stream().mapToDouble(Environment.State::initial).toArray());
    for (int state = 0; state < size; state++) {
      possible |= belief.probabilities[state] > 0 ? 1L << state : 0;
    }
  }

  /** Each state's {@code when} and then the triggers, in normal form. */
  public static List<Formula> conditions(Environment environment) {
    return Stream.concat(
            environment.states().stream().map(Environment.State::evidence),
            MarkovChain.triggers(environment).stream())
        .map(NormalForm::of)
        .toList();
  }

  /** The types of an environment's cells. */
  public static List<Type> cells(Environment environment) {
    List<Type> types = new ArrayList<>(List.of(Type.INT, Type.INT, Type.BOOL));
    types.addAll(Collections.nCopies(environment.states().size(), Type.REAL));
    return types;
  }

  /** Where the belief in a state is, counted from the environment's first cell. */
  public static int beliefCell(int state) {
    return BELIEFS + state;
  }

  @Override
  public void sample(long time) {
    long steps = stepsUntil(time);
    moved = false;
    if (evidence.changed() || !pinned) {
      weigh(time, steps);
    }
  }

  @Override
  public boolean readsOnlyCells() {
    return !hasDensities;
  }

  @Override
  public int[] writes() {
    return IntStream.range(cell, cell + beliefCell(size)).toArray();
  }

  /** While the state is observed and the evidence allows nothing else, only time passes. */
  @Override
  public void sample(CellColumns columns) {
    runs = runs == null ? new EvidenceRuns(conditions.routine(), size) : runs;
    runs.clear();
    int reads = columns.writtenCount();
    for (int from = 0, to; from < columns.size(); from = to) {
      columns.loadFirst(reads, from);
      sample(columns.time(from));
      to = pinned ? runs.end(columns, from) : from + 1;
      if (to > from + 1) {
        stepsUntil(columns.time(to - 1));
        moved = false;
      }
      for (int own = cell; own < cell + beliefCell(size); own++) {
        columns.fill(own, from, to);
      }
    }
  }

  @Override
  public void skip(long time) {
    moved = false;
  }

  public Environment environment() {
    return environment;
  }

  private void readConditions() {
    conditions.run();
    for (int index = 0; index < triggers.length; index++) {
      triggers[index] =
          Ternary.of(conditions.lower()[size + index], conditions.upper()[size + index]);
    }
  }

  private void weigh(long time, long steps) {
    readConditions();
    long[] upper = conditions.upper();
    long allowed = 0;
    for (int state = 0; state < size; state++) {
      allowed |= RobustnessBits.isTrue(upper[state]) ? 1L << state : 0;
    }
    if (hasDensities) {
      allowed &= likelihood.read();
    }
    if (allowed != resting || size == Long.SIZE) {
      update(time, steps, allowed);
    }
    pinned = allowed == resting && size < Long.SIZE && !hasDensities;
  }

  private long stepsUntil(long time) {
    long period = environment.period();
    if (!started) {
      started = true;
      stepped = time;
      return 0;
    }
    if (period == 0) {
      return 1;
    }
    long elapsed = time - stepped;
    long steps = elapsed < period ? 0 : elapsed < 2 * period ? 1 : elapsed / period;
    stepped += steps * period;
    return steps;
  }

  private void update(long time, long steps, long allowed) {
    if (steps > 0 || (possible & allowed) == 0) {
      move(steps, allowed);
    }
    possible &= allowed;
    if (possible == 0) {
      surprise(time, allowed);
    }
    likelihood.centre(possible);
    if (!belief.weigh(possible, likelihood.logarithms)) {
      restart();
      belief.weigh(possible, likelihood.logarithms);
    }
    boolean observed = Long.bitCount(possible) == 1;
    resting = observed && (possible & lasting) != 0 ? possible : -1;
    cells.words[cell] = observed ? Long.numberOfTrailingZeros(possible) : Cells.UNKNOWN;
    cells.words[cell + 1] = possible;
    for (int state = 0; state < size; state++) {
      cells.setReal(cell + beliefCell(state), belief.probabilities[state]);
    }
  }

  /** Takes the steps; with a period, one more if the evidence is otherwise impossible. */
  private void move(long steps, long allowed) {
    triggers();
    long reached = steps == 0 ? possible : chain.over(steps).image(possible);
    long taken = (reached & allowed) == 0 && environment.period() > 0 ? steps + 1 : steps;
    if (taken > 0) {
      MultiStepTransitions transit = chain.over(taken);
      possible = taken == steps ? reached : transit.image(possible);
      belief.move(transit.matrix);
      moved = true;
    }
  }

  private void surprise(long time, long allowed) {
    cells.setFlag(cell + SURPRISED, true);
    if (surprises.end() < MAX_SURPRISES) {
      surprises.add(time);
    }
    restart();
    possible = allowed;
    // Evidence that fits no state at all rules none out.
    if (allowed == 0) {
      possible = -1L >>> (Long.SIZE - size);
      likelihood.discard();
    }
  }

  private void restart() {
    belief.restart();
    moved = true;
  }

  /** Brings the chain up to date with the last sample, and gives the triggers' values. */
  byte[] triggers() {
    if (pinned) {
      // The triggers were not read at this sample.
      readConditions();
    }
    chain.enable(triggers);
    return triggers;
  }

  long possible() {
    return possible;
  }

  /** Whether the last sample set the belief's origins. If not, each state came from itself. */
  boolean moved() {
    return moved;
  }

  /** The surprises so far. */
  public List<Surprise> surprises() {
    List<Surprise> all = new ArrayList<>();
    for (long index = 0; index < surprises.end(); index++) {
      all.add(new Surprise(environment.name(), surprises.get(index)));
    }
    return all;
  }

  @Override
  public void transfer(StateChannel channel) {
    belief.transfer(channel);
    surprises.transfer(channel);
    possible = channel.pass(possible);
    started = channel.pass(started);
    stepped = channel.pass(stepped);
    pinned = channel.pass(pinned);
    evidence.transfer(channel);
    resting = channel.pass(resting);
    for (int index = 0; !pinned && index < triggers.length; index++) {
      triggers[index] =
          channel.version() < 2 ? Ternary.UNKNOWN : (byte) channel.pass(triggers[index]);
    }
  }
}
