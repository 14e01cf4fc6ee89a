package dev.verge.engine.term;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.window.RobustnessBits;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Routine} at the present sample, under the worst and the best reading: of missing data,
 * and of which state each environment is in.
 */
public final class RoutineEvaluation implements Stateful {
  /** With more combinations of possible states than this, the rest are read as missing data. */
  private static final int MAX_COMBINATIONS = 4096;

  private final Routine routine;
  private final Kernel kernel;
  private final Cells cells;
  private final int[] stateCells;
  private final int[][] teams;

  /** For each member of each team, the states to try; none if its state is known. */
  private final long[][] untried;

  private final int results;
  private final long[] lower;
  private final long[] upper;
  private final long[] scratch;
  private final @Nullable Object[] objects;
  private @Nullable Object agreed;
  private int readings;
  private boolean split;

  RoutineEvaluation(
      Routine routine,
      Kernel kernel,
      Cells cells,
      int[] stateCells,
      int[][] teams,
      int results,
      int width) {
    this.routine = routine;
    this.kernel = kernel;
    this.cells = cells;
    this.stateCells = stateCells;
    this.teams = teams;
    untried = new long[teams.length][];
    for (int team = 0; team < teams.length; team++) {
      untried[team] = new long[teams[team].length];
    }
    this.results = results;
    lower = new long[Math.max(1, width)];
    upper = new long[lower.length];
    scratch = new long[stateCells.length == 0 ? 0 : width];
    objects = new Object[width];
  }

  public Routine routine() {
    return routine;
  }

  public void run() {
    if (stateCells.length > 0 && isStateHidden()) {
      runOverStates();
      return;
    }
    kernel.run(cells, lower, objects);
    split = cells.doubt;
    if (split) {
      runBest(upper);
    }
  }

  /** Like {@link #run}, and quicker, for formulas: a state that is not known raises a doubt too. */
  public void runKeys() {
    if (!runIfCertain()) {
      run();
    }
  }

  /**
   * The first half of that. Returns whether nothing was in doubt; if not, {@link #run} must follow.
   */
  public boolean runIfCertain() {
    if (split) {
      return false;
    }
    kernel.run(cells, lower, objects);
    if (!cells.doubt) {
      return true;
    }
    cells.doubt = false;
    return false;
  }

  private boolean isStateHidden() {
    boolean hidden = cells.words[stateCells[0]] == Cells.UNKNOWN;
    for (int i = 1; i < stateCells.length; i++) {
      hidden |= cells.words[stateCells[i]] == Cells.UNKNOWN;
    }
    return hidden;
  }

  /** The keys under the worst reading. */
  public long[] lower() {
    return lower;
  }

  /** The keys under the best reading; the very array of {@link #lower} if nothing is in doubt. */
  public long[] upper() {
    return split ? upper : lower;
  }

  /** Puts a term's value in a cell; unknown unless all readings agree on it. */
  public void storeIn(int cell) {
    if (JvmKind.of(cells.type(cell)).isObject()) {
      cells.objects[cell] = objects[0];
    } else if (lower[0] == upper()[0]) {
      cells.words[cell] = lower[0];
    } else {
      cells.forget(cell);
    }
  }

  private void runBest(long[] keys) {
    cells.reading = RobustnessBits.TRUE;
    kernel.run(cells, keys, objects);
    cells.reading = RobustnessBits.FALSE;
    cells.doubt = false;
  }

  private void runOverStates() {
    Arrays.fill(lower, Long.MAX_VALUE);
    Arrays.fill(upper, Long.MIN_VALUE);
    readings = 0;
    split = true;
    suppose(0, 1);
    if (results > 0) {
      objects[0] = agreed;
    }
  }

  /**
   * Tries each possible state of the environments in the {@link EnvironmentGroups} from this one
   * on.
   */
  private void suppose(int team, int combinations) {
    if (team == teams.length) {
      include();
      return;
    }
    int[] members = teams[team];
    long[] states = untried[team];
    int most = 0;
    for (int member = 0; member < members.length; member++) {
      int cell = members[member];
      states[member] = cells.words[cell] == Cells.UNKNOWN ? cells.words[cell + 1] : 0;
      most = Math.max(most, Long.bitCount(states[member]));
    }
    if (most == 0 || combinations * most > MAX_COMBINATIONS) {
      suppose(team + 1, combinations);
      return;
    }
    for (int round = 0; round < most; round++) {
      for (int member = 0; member < members.length; member++) {
        long rest = states[member];
        if (rest != 0) {
          cells.words[members[member]] = Long.numberOfTrailingZeros(rest);
          // A member with fewer states stays in its last.
          states[member] = Long.bitCount(rest) > 1 ? rest & (rest - 1) : rest;
        }
      }
      suppose(team + 1, combinations * most);
    }
    for (int member = 0; member < members.length; member++) {
      if (states[member] != 0) {
        cells.words[members[member]] = Cells.UNKNOWN;
      }
    }
  }

  private void include() {
    kernel.run(cells, scratch, objects);
    for (int i = 0; i < results; i++) {
      lower[i] = Math.min(lower[i], scratch[i]);
    }
    if (cells.doubt) {
      runBest(scratch);
    }
    for (int i = 0; i < results; i++) {
      upper[i] = Math.max(upper[i], scratch[i]);
    }
    agreed = readings++ == 0 || Objects.equals(agreed, objects[0]) ? objects[0] : null;
  }

  @Override
  public void transfer(StateChannel channel) {
    channel.passAll(lower);
    if (channel.version() < 2) {
      channel.passAll(upper);
    }
    split = channel.pass(split);
    if (split && channel.version() >= 2) {
      channel.passAll(upper);
    }
  }
}
