package dev.verge.environment;

import dev.verge.Report.Surprise;
import dev.verge.Type;
import dev.verge.expression.Cells;
import dev.verge.expression.Evaluation;
import dev.verge.logic.Environment;
import dev.verge.logic.Formula;
import dev.verge.logic.NormalForm;
import dev.verge.robustness.Keys;
import dev.verge.signal.Stage;
import dev.verge.state.Channel;
import dev.verge.state.LongQueue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The forward filter of one environment. It keeps the set of possible states apart from the belief,
 * so that no state becomes impossible by underflow.
 *
 * <p>Its cells are: the state's index, unknown unless only one is possible; the set of possible
 * states; and the belief in each state.
 */
public final class Filter implements Stage {
  /** The most surprises that are kept for the report. */
  public static final int MAX_SURPRISES = 10_000;

  private static final int BELIEFS = 2;

  private final Environment environment;
  private final Evaluation conditions;
  private final Cells cells;
  private final int cell;
  private final int size;
  private final Chain chain;
  private final long lasting;
  private final double[] belief;
  private final LongQueue surprises = new LongQueue();

  private long possible;
  private boolean started;

  /** With a period, the time of the last step. */
  private long stepped;

  /** The one possible state as a set, if it may stay so whatever the triggers are; else -1. */
  private long resting = -1;

  /** {@code conditions} evaluates {@link #conditions(Environment)}. */
  public Filter(Environment environment, Evaluation conditions, Cells cells, int cell) {
    this.environment = environment;
    this.conditions = conditions;
    this.cells = cells;
    this.cell = cell;
    size = environment.states().size();
    chain = new Chain(environment, size);
    lasting = chain.lasting();
    belief = environment.states().stream().mapToDouble(Environment.State::initial).toArray();
    for (int state = 0; state < size; state++) {
      possible |= belief[state] > 0 ? 1L << state : 0;
    }
  }

  /** Each state's evidence and then each transition's trigger, in normal form. */
  public static List<Formula> conditions(Environment environment) {
    return Stream.concat(
            environment.states().stream().map(Environment.State::evidence),
            environment.transitions().stream().map(Environment.Transition::trigger))
        .map(NormalForm::of)
        .toList();
  }

  /** The types of an environment's cells. */
  public static List<Type> cells(Environment environment) {
    List<Type> types = new ArrayList<>(Collections.nCopies(BELIEFS, Type.INT));
    types.addAll(Collections.nCopies(environment.states().size(), Type.REAL));
    return types;
  }

  /** Where the belief in a state is, counted from the environment's first cell. */
  public static int beliefCell(int state) {
    return BELIEFS + state;
  }

  @Override
  public void sample(long time) {
    conditions.run();
    long[] upper = conditions.upper();
    long allowed = 0;
    for (int state = 0; state < size; state++) {
      allowed |= Keys.isTrue(upper[state]) ? 1L << state : 0;
    }
    long steps = stepsUntil(time);
    if (allowed != resting || size == Long.SIZE) {
      update(time, steps, allowed);
    }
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
    possible = chain.step(steps, belief, possible, conditions.lower(), conditions.upper());
    if ((possible & allowed) == 0 && environment.period() > 0) {
      possible = chain.step(1, belief, possible, conditions.lower(), conditions.upper());
    }
    possible &= allowed;
    if (possible == 0) {
      if (surprises.end() < MAX_SURPRISES) {
        surprises.add(time);
      }
      // Evidence that fits no state at all rules none out.
      possible = allowed != 0 ? allowed : -1L >>> (Long.SIZE - size);
      Arrays.fill(belief, 0);
    }
    normalise();
    boolean observed = Long.bitCount(possible) == 1;
    resting = observed && (possible & lasting) != 0 ? possible : -1;
    cells.words[cell] = observed ? Long.numberOfTrailingZeros(possible) : Cells.UNKNOWN;
    cells.words[cell + 1] = possible;
  }

  /**
   * Confines the belief to the possible states; where none of it is left, they share it equally.
   */
  private void normalise() {
    double total = 0;
    for (int state = 0; state < size; state++) {
      total += isPossible(state) ? belief[state] : 0;
    }
    for (int state = 0; state < size; state++) {
      belief[state] =
          !isPossible(state)
              ? 0
              : total > 0 ? belief[state] / total : 1.0 / Long.bitCount(possible);
      cells.setReal(cell + beliefCell(state), belief[state]);
    }
  }

  private boolean isPossible(int state) {
    return (possible >>> state & 1) == 1;
  }

  /** The surprises so far. */
  public Stream<Surprise> surprises() {
    return LongStream.range(0, surprises.end())
        .mapToObj(index -> new Surprise(environment.name(), surprises.get(index)));
  }

  @Override
  public void transfer(Channel channel) {
    channel.passAll(belief);
    surprises.transfer(channel);
    possible = channel.pass(possible);
    started = channel.pass(started);
    stepped = channel.pass(stepped);
    resting = channel.pass(resting);
  }
}
