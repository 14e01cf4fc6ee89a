package dev.verge.engine.window.live;

import dev.verge.Requirement.RobustnessListener;
import dev.verge.engine.state.LongQueue;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.StateCopy;
import dev.verge.engine.window.RobustnessBits;
import org.jspecify.annotations.Nullable;

/**
 * The lower and upper bound of a formula's robustness at every sample of a live run. One kernel
 * gives both until data is missing. A copy then gives the upper bound, for as long as the missing
 * data is in any window.
 */
public final class LiveRobustness implements RobustnessStream {
  private final WindowTemplate template;
  private final RobustnessListener listener;

  private boolean generated;
  private WindowKernel lower;

  /** The same object as the lower while they agree. */
  private WindowKernel upper;

  private boolean forked;
  private @Nullable UpperBound spare;

  /** The time of the last sample with missing data. */
  private long doubted;

  /** For formulas that do not look ahead, whose present bounds are read from here. */
  public LiveRobustness(WindowTemplate template) {
    this(template, (time, robustness) -> {});
  }

  /** Hands on each value as soon as it is final; NaN where the bounds differ. */
  public LiveRobustness(WindowTemplate template, RobustnessListener listener) {
    this.template = template;
    this.listener = listener;

    generated = template.isGenerated();
    lower = template.newKernel(generated);
    upper = lower;
    lower.listener = listener;
  }

  @Override
  public void sample(long time, long closed, long[] lowerLeaves, long[] upperLeaves) {
    if (forked || RobustnessBits.mayDiffer(lowerLeaves, upperLeaves)) {
      takeBoth(time, closed, lowerLeaves, upperLeaves);
    } else {
      lower.sample(time, closed, lowerLeaves);
    }
  }

  @Override
  public @Nullable CertainStream shortcut() {
    return forked ? null : lower;
  }

  private void takeBoth(long time, long closed, long[] lowerLeaves, long[] upperLeaves) {
    if (template.tellsApart(lowerLeaves, upperLeaves)) {
      doubted = time;
      if (!forked) {
        spare().state.retake(lower).restore(spare().kernel);
        setForked(true);
      }
    }
    if (forked) {
      upper.sample(time, closed, upperLeaves);
    }
    lower.sample(time, closed, lowerLeaves);
    if (closed - doubted > template.memory) {
      setForked(false);
    }
  }

  private void setForked(boolean value) {
    forked = value;
    upper = value ? spare().kernel : lower;
    lower.listener = value ? spare() : listener;
  }

  private UpperBound spare() {
    spare = spare == null ? new UpperBound() : spare;
    return spare;
  }

  /** The present lower bound of the first formula. */
  public long lower() {
    return lower.value;
  }

  public long upper() {
    return upper.value;
  }

  /** That of the second formula, if there are two; else of the first. */
  public long secondLower() {
    return lower.second;
  }

  public long secondUpper() {
    return upper.second;
  }

  @Override
  public void advance(long closed) {
    if (forked) {
      upper.advance(closed);
    }
    lower.advance(closed);
  }

  @Override
  public void finish() {
    advance(WindowKernel.ENDED);
  }

  @Override
  public void transfer(StateChannel channel) {
    if ((channel.version() >= 2 && channel.pass(generated)) != generated) {
      generated = !generated;
      lower = template.newKernel(generated);
      spare = null;
    }
    lower.transfer(channel);
    setForked(channel.pass(forked));
    if (forked) {
      upper.transfer(channel);
    }
    // Version 1 has the time of the last sample here, which is late enough.
    doubted = channel.pass(doubted);
  }

  /** The second kernel. Its values wait until it hears the lower bounds at the same samples. */
  private final class UpperBound implements RobustnessListener {
    final WindowKernel kernel = template.newKernel(generated);
    final StateCopy state = StateCopy.of(kernel);
    private final LongQueue values = new LongQueue();

    UpperBound() {
      kernel.listener = (time, robustness) -> values.add(Double.doubleToRawLongBits(robustness));
    }

    @Override
    public void accept(long time, double low) {
      double high = Double.longBitsToDouble(values.first());
      values.dropBefore(values.start() + 1);
      listener.accept(time, low == high ? low : Double.NaN);
    }
  }
}
