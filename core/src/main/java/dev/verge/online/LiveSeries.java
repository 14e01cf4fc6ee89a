package dev.verge.online;

import dev.verge.Requirement.RobustnessListener;
import dev.verge.VergeException;
import dev.verge.engine.dense.DenseSeries;
import dev.verge.engine.dense.LiteralSegments;
import dev.verge.engine.signal.InputState;
import dev.verge.engine.state.LongQueue;
import dev.verge.engine.state.Snapshot;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.StateCopy;
import dev.verge.engine.window.live.CertainStream;
import dev.verge.engine.window.live.LiveRobustness;
import dev.verge.engine.window.live.RobustnessStream;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.LeafSlots;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A requirement's robustness at every sample, computed only if someone listens. */
final class LiveSeries {
  private final CompiledRequirement compiled;
  private final LeafSlots slots;
  private final InputState inputs;

  /** The next series in the {@link ActiveRequirements}. */
  @Nullable LiveSeries next;

  private RobustnessListener listener = (time, robustness) -> {};
  private @Nullable RobustnessStream series;
  private @Nullable StateCopy fresh;
  private boolean started;

  /** Whether the clock can make samples of its own in this run. */
  private final boolean hasClockSamples;

  /**
   * The times of the samples that the clock made, whose values are not told. Null until it makes
   * one.
   */
  private @Nullable LongQueue byClock;

  LiveSeries(
      CompiledRequirement compiled, LeafSlots slots, InputState inputs, boolean hasClockSamples) {
    this.hasClockSamples = hasClockSamples;
    this.compiled = compiled;
    this.slots = slots;
    this.inputs = inputs;
  }

  boolean isFollowed() {
    return series != null;
  }

  void listen(RobustnessListener added) {
    if (!compiled.horizon().isBounded()) {
      throw new VergeException(
          "the requirement '"
              + compiled.claim().name()
              + "' looks ahead without bound, so its robustness is not final before the run ends");
    }
    RobustnessListener earlier = listener;
    listener =
        series == null
            ? added
            : (time, robustness) -> {
              earlier.accept(time, robustness);
              added.accept(time, robustness);
            };
    RobustnessListener told = hasClockSamples ? this::tell : listener;
    series =
        compiled.isDense()
            ? new DenseSeries(
                compiled.formula(), new LiteralSegments(compiled.literals(), slots), told)
            : new LiveRobustness(slots.windows(compiled.formula()), told);
    fresh = StateCopy.of(series);
  }

  private void tell(long time, double robustness) {
    if (byClock != null && !byClock.isEmpty() && byClock.first() == time) {
      byClock.dropBefore(byClock.start() + 1);
    } else {
      listener.accept(time, robustness);
    }
  }

  private LongQueue byClock() {
    byClock = byClock == null ? new LongQueue() : byClock;
    return byClock;
  }

  void sample(long time, long closed, long[] lower, long[] upper) {
    if ((started && !hasClockSamples) || admit(time)) {
      Objects.requireNonNull(series).sample(time, closed, lower, upper);
    }
  }

  /** As {@link RobustnessStream#shortcut}. */
  @Nullable CertainStream shortcut() {
    return started && !hasClockSamples && series != null ? series.shortcut() : null;
  }

  /** Returns whether the requirement has started. */
  private boolean admit(long time) {
    started = started || inputs.have(compiled.inputs());
    if (started && inputs.isByClock()) {
      byClock().add(time);
    }
    return started;
  }

  void advance(long time) {
    if (started && series != null) {
      series.advance(time);
    }
  }

  void finish() {
    if (started && series != null) {
      series.finish();
    }
  }

  /** Passes the series if it is followed. A monitor that has no listener for it drops it. */
  void transfer(StateChannel channel, boolean begun) {
    started = begun;
    if (channel.pass(series != null)) {
      LiveSeries target = this;
      if (series == null) {
        target = new LiveSeries(compiled, slots, inputs, hasClockSamples);
        target.listen(listener);
      }
      Objects.requireNonNull(target.series).transfer(channel);
      if (channel.version() >= 2 && channel.pass(target.byClock != null)) {
        target.byClock().transfer(channel);
      } else {
        target.byClock = null;
      }
    } else if (series != null && begun) {
      throw new Snapshot.Refusal(
          "the snapshot was saved with no listener for the robustness of '"
              + compiled.claim().name()
              + "', so it lacks what this monitor's listener needs");
    } else if (series != null) {
      Objects.requireNonNull(fresh).restore(series);
      byClock = null;
    }
  }
}
