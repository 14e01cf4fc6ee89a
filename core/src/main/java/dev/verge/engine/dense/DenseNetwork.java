package dev.verge.engine.dense;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.threevalued.NetworkTemplate;
import dev.verge.engine.threevalued.TrackNetwork;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Trees;

/**
 * Three-valued evaluation in dense time: it cuts each literal's {@link LiteralSegments segments}
 * where they change sign, and feeds the parts to the engine for samples.
 */
public final class DenseNetwork extends TrackNetwork {
  private final LiteralSegments stretches;

  /** Each literal's robustness at the last sample. */
  private final long[] latest;

  private long sampled;

  public DenseNetwork(Formula formula, LiteralSegments stretches) {
    super(new NetworkTemplate(formula, it -> slot(stretches.indexOf(it)), Trees::isLiteral), true);
    this.stretches = stretches;
    latest = new long[stretches.size()];
  }

  /** A literal's leaf is known by the place of its robustness at a sample. */
  private static int slot(int index) {
    return LiteralSegments.WORDS * index + LiteralSegments.AT;
  }

  private void set(int index, boolean value, long end) {
    settle(slot(index), value, end);
  }

  @Override
  public void add(long cell, long closed, long[] words) {
    rouse();
    for (int index = 0; index < latest.length; index++) {
      int place = LiteralSegments.WORDS * index;
      long from = words[place + LiteralSegments.FROM];
      long to = words[place + LiteralSegments.TO];
      if (from != to && stretches.literal(index).isInterpolated()) {
        interpolate(index, from, to, cell / 2);
      } else {
        if (from != to) {
          set(index, RobustnessBits.isTrue(from), 2 * words[place + LiteralSegments.TURN] + 1);
        }
        set(index, RobustnessBits.isTrue(to), cell);
      }
      latest[index] = words[place + LiteralSegments.AT];
      set(index, RobustnessBits.isTrue(latest[index]), cell + 1);
    }
    sampled = cell / 2;
    reach(cell, words);
  }

  /** After silence, the next sample settles what is interpolated, whatever its truth. */
  @Override
  public void rest(boolean prompt) {
    if (2 * sampled == size() - 1) {
      super.rest(prompt);
    }
  }

  /** A sample is like the last only if each literal also kept its truth in between. */
  @Override
  public boolean repeat(long cell, long closed, long[] words) {
    long turned = 0;
    for (int place = 0; place < words.length; place += LiteralSegments.WORDS) {
      long at = words[place + LiteralSegments.AT];
      turned |=
          (words[place + LiteralSegments.FROM] ^ at) | (words[place + LiteralSegments.TO] ^ at);
    }
    if (turned < 0 || !super.repeat(cell, closed, words)) {
      return false;
    }
    for (int index = 0; index < latest.length; index++) {
      latest[index] = words[slot(index)];
    }
    sampled = cell / 2;
    return true;
  }

  /** A line passes through zero at the nearest nanosecond that lies between the samples. */
  private void interpolate(int index, long from, long to, long time) {
    double first = RobustnessBits.robustness(from);
    double last = RobustnessBits.robustness(to);
    if (first != 0 && last != 0 && RobustnessBits.isTrue(from) != RobustnessBits.isTrue(to)) {
      long gap = time - sampled;
      long offset = Math.round(gap * CurveSegment.meeting(first, last, 0, 0));
      long crossing = 2 * (sampled + Math.clamp(offset, 1, gap - 1));
      set(index, RobustnessBits.isTrue(from), crossing);
      set(index, stretches.literal(index).holdsAtZero(), crossing + 1);
    }
    set(index, RobustnessBits.isTrue(last == 0 ? from : to), 2 * time);
  }

  /**
   * What is held lasts until the cell. What is interpolated is not known before the next sample.
   */
  @Override
  public void advance(long cell) {
    rouse();
    for (int index = 0; index < latest.length; index++) {
      DenseLiteral literal = stretches.literal(index);
      if (!literal.isInterpolated()) {
        set(index, RobustnessBits.isTrue(literal.after(latest[index])), cell + 1);
      }
    }
    pass(cell);
  }

  @Override
  public boolean tellsApart(long[] lower, long[] upper) {
    return RobustnessBits.mayDiffer(lower, upper);
  }

  @Override
  public void transfer(StateChannel channel) {
    super.transfer(channel);
    channel.passAll(latest);
    sampled = channel.pass(sampled);
  }
}
