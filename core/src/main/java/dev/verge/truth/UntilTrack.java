package dev.verge.truth;

import dev.verge.logic.Window;
import dev.verge.state.Channel;
import org.jspecify.annotations.Nullable;

/** {@code U} and {@code F}, and as duals {@code R} and {@code G}. */
final class UntilTrack extends WindowTrack {
  /** Where the first position's window opens, once that is all that its time is needed for. */
  private long opening = -1;

  UntilTrack(Timeline timeline, Window window, boolean dual, @Nullable Track left, Track right) {
    super(timeline, window, dual, left, right);
  }

  @Override
  long probe(long at, Outlook outlook) {
    long size = timeline.size();
    long stop = nextBreak(at, outlook);
    if (left != null && stop == at) {
      return atBreak(left, at, outlook);
    }
    long reach = isStretch(stop) ? stop : Math.min(stop + 1, size);
    long end = reach;
    if (stop == size && outlook == (dual ? Outlook.WORST : Outlook.BEST)) {
      // The witness can be a sample yet to come, wherever the window is still open.
      end = bounded ? timeline.reaching(timeline.closed - to + 1) : at;
      if (end <= at) {
        return Run.of(!dual, size);
      }
    }
    long witness = right.first(!dual, opens(at), reach, outlook);
    if (witness >= reach) {
      return Run.of(dual, end);
    }
    if (bounded && timeline.time(witness) - timeline.time(at) > to) {
      return Run.of(dual, Math.min(end, timeline.reaching(timeline.time(witness) - to)));
    }
    if (from == 0) {
      return Run.of(!dual, Math.min(reach, Run.end(right.run(witness, outlook))));
    }
    long last = Math.min(reach - 1, lastOfRun(witness, outlook));
    return Run.of(!dual, opening >= 0 ? at + 1 : timeline.reaching(timeline.time(last) - from + 1));
  }

  private long opens(long at) {
    if (from == 0) {
      return at;
    }
    return opening >= 0 ? opening : timeline.reaching(timeline.time(at) + from);
  }

  @Override
  long passOn(long start, long end) {
    long size = timeline.size();
    long operandsEnd = end == 0 ? 0 : NOWHERE;
    if (bounded && 0 < end && end <= size) {
      long beyond = timeline.reaching(timeline.time(end - 1) + to + 1);
      operandsEnd = beyond < size ? beyond : NOWHERE;
    }
    if (!bounded && from > 0 && end == 1 && opens(0) < size) {
      opening = opens(0);
    }
    long needed = keepOperands(start, operandsEnd);
    return isTimed() && end > 0 && opening < 0 ? Math.min(needed, start) : needed;
  }

  @Override
  public void transfer(Channel channel) {
    super.transfer(channel);
    opening = channel.pass(opening);
  }
}
