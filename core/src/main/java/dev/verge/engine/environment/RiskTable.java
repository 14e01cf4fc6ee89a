package dev.verge.engine.environment;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The part of a risk that can be cached, because it depends only on the truth of the requirement's
 * comparisons. For each monitor state and environment state, it has the next monitor state and the
 * probability of a violation within the horizon. With missing data that is an interval.
 */
final class RiskTable {
  /** Each situation's letter, and then each environment's triggers at the next sample. */
  final byte[] letters;

  /** For how many samples in a row the letters stay the same. */
  long samples;

  /** The phases that it covers; the arrays are by phase and then by situation. */
  int phases;

  int[][] next = {};
  double[][] low = {};
  double[][] high = {};

  /** Whether {@link #low} may differ from {@link #high}; only then is it filled in. */
  boolean doubtful;

  private long numbering;
  private boolean hasUnknown;
  private byte[][] violated = {};
  private double[][] spare = {};
  private final int situations;
  private final int width;
  private double[] first;
  private double[] second;

  /** {@code width} is the length of one situation's letter, and {@code length} that of all. */
  RiskTable(int situations, int width, int length) {
    this.situations = situations;
    this.width = width;
    letters = new byte[length];
    first = new double[situations];
    second = new double[situations];
  }

  /** Becomes the table of some letters. */
  void spell(byte[] others) {
    if (!Arrays.equals(letters, others)) {
      System.arraycopy(others, 0, letters, 0, letters.length);
      phases = 0;
    }
  }

  boolean covers(RestartingMonitor monitor) {
    return numbering == monitor.numbering() && phases == monitor.count();
  }

  /** Finds the monitor's moves on the letters, from each phase that it does not yet cover. */
  void tabulate(RestartingMonitor monitor) {
    phases = numbering == monitor.numbering() ? phases : 0;
    numbering = monitor.numbering();
    if (phases == 0) {
      hasUnknown = false;
      for (int at = situations * width; at < letters.length; at++) {
        hasUnknown |= letters[at] == Ternary.UNKNOWN;
      }
    }
    for (; phases < monitor.count(); phases++) {
      if (phases == next.length) {
        grow();
      }
      for (int situation = 0; situation < situations; situation++) {
        next[phases][situation] = monitor.next(phases, letters, situation * width);
        violated[phases][situation] = monitor.violated();
        hasUnknown |= monitor.violated() == Ternary.UNKNOWN;
      }
    }
  }

  /** Works out the risks, given the table of what follows its samples, if anything does. */
  void compute(@Nullable RiskTable later, StepTransitions[] moves, JointStateDigit[] axes) {
    int at = situations * width;
    for (StepTransitions move : moves) {
      move.enable(letters, at);
      at += move.triggers.length;
    }
    doubtful = hasUnknown || (later != null && later.doubtful);
    iterate(high, later == null ? null : later.high, true, moves, axes);
    if (doubtful) {
      iterate(
          low, later == null ? null : later.doubtful ? later.low : later.high, false, moves, axes);
    }
  }

  private void grow() {
    int size = next.length + 1;
    next = Arrays.copyOf(next, size);
    violated = Arrays.copyOf(violated, size);
    next[size - 1] = new int[situations];
    violated[size - 1] = new byte[situations];
    low = withRow(low);
    high = withRow(high);
    spare = withRow(spare);
  }

  private double[][] withRow(double[][] rows) {
    double[][] more = Arrays.copyOf(rows, rows.length + 1);
    more[rows.length] = new double[situations];
    return more;
  }

  /** Works back from the horizon a step at a time, and stops early if nothing changes any more. */
  private void iterate(
      double[][] risks,
      double @Nullable [][] afterwards,
      boolean highest,
      StepTransitions[] moves,
      JointStateDigit[] axes) {
    for (int phase = 0; phase < phases; phase++) {
      for (int situation = 0; situation < situations; situation++) {
        risks[phase][situation] = afterwards == null ? 0 : afterwards[phase][situation];
      }
    }
    byte counted = highest ? Ternary.UNKNOWN : Ternary.TRUE;
    boolean changed = true;
    for (long step = 0; step < samples && changed; step++) {
      for (int phase = 0; phase < phases; phase++) {
        expect(risks[phase], spare[phase], highest, moves, axes);
      }
      changed = false;
      for (int phase = 0; phase < phases; phase++) {
        for (int situation = 0; situation < situations; situation++) {
          double risk =
              violated[phase][situation] >= counted
                  ? 1
                  : Math.min(1, spare[next[phase][situation]][situation]);
          changed |= risk != risks[phase][situation];
          risks[phase][situation] = risk;
        }
      }
    }
  }

  /** Lets each environment take its step. */
  private void expect(
      double[] later,
      double[] now,
      boolean highest,
      StepTransitions[] moves,
      JointStateDigit[] axes) {
    System.arraycopy(later, 0, first, 0, situations);
    for (int index = 0; index < moves.length; index++) {
      moves[index].expect(first, second, axes[index], highest);
      double[] result = second;
      second = first;
      first = result;
    }
    System.arraycopy(first, 0, now, 0, situations);
  }
}
