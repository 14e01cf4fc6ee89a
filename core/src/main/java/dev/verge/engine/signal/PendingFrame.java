package dev.verge.engine.signal;

import dev.verge.Frame;
import dev.verge.Signal;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The frame of a set that has been given for the next sample. Giving it renews the set, and the
 * fields of the named objects that it has, so that those count as inputs like any other.
 */
public final class PendingFrame implements Stateful {
  private final Frame frame;
  private final RenewedInputs renewals;

  /** The identities of the named objects, as the objects of a frame. */
  private final Frame named;

  /** For each of those: its input, and the index of its field or else a negative number. */
  private final int[] inputs;

  private final int[] fields;
  private boolean given;

  /** Whether the last frame that was taken was empty and sparse. */
  private boolean resting;

  private boolean populated;

  private static final int PRESENT = -2;

  /** For the set that is at an index among the signals. */
  PendingFrame(List<Signal> signals, int input, RenewedInputs renewals) {
    this.renewals = renewals;
    Signal set = signals.get(input);
    frame = new Frame(set);
    named = new Frame(set);
    List<String> names = frame.fields().stream().map(Signal::name).toList();
    inputs = new int[signals.size()];
    fields = new int[signals.size()];
    for (int index = 0; index < signals.size(); index++) {
      if (signals.get(index).source() instanceof Signal.Member member
          && member.set().equals(set.name())) {
        inputs[named.size()] = index;
        fields[named.size()] =
            member.field().equals(Signal.Member.PRESENT) ? PRESENT : names.indexOf(member.field());
        named.add(member.object());
      }
    }
  }

  void set(Frame next) {
    frame.copy(next);
    given = true;
    for (int member = 0; member < named.size(); member++) {
      int object = find(member);
      int field = fields[member];
      if (field == PRESENT || (object >= 0 && (field < 0 || frame.has(object, field)))) {
        renewals.add(inputs[member]);
      }
    }
  }

  private int find(int member) {
    long number = named.number(member);
    for (int object = 0; object < frame.size(); object++) {
      if (frame.number(object) == number
          && Objects.equals(frame.name(object), named.name(member))) {
        return object;
      }
    }
    return -1;
  }

  /**
   * Whether silence since the last frame, or before the first, only means that there is no object.
   */
  boolean excusesSilence(boolean first) {
    return first ? frame.isSparse() : resting;
  }

  /** The frame that was given last; empty if it was taken before the state was last passed. */
  Frame latest() {
    return frame;
  }

  /** Whether any frame that was taken had an object. */
  public boolean wasPopulated() {
    return populated;
  }

  /** The frame that has been given since the last call; null if none has. */
  public @Nullable Frame take() {
    boolean fresh = given;
    populated |= given && frame.size() > 0;
    resting = given ? frame.isSparse() && frame.size() == 0 : resting;
    given = false;
    return fresh ? frame : null;
  }

  @Override
  public void transfer(StateChannel channel) {
    given = channel.pass(given);
    resting = channel.pass(resting);
    populated = channel.pass(populated);
    if (!given) {
      // The frame that was taken may be another run's.
      frame.clear();
      return;
    }
    Frame old = new Frame(frame.set());
    old.copy(frame);
    frame.clear();
    frame.setSparse(channel.pass(old.isSparse()));
    int size = channel.passCount(old.size());
    for (int object = 0; object < size; object++) {
      boolean kept = object < old.size();
      frame.add(String.valueOf(channel.passObject(kept ? old.identity(object) : "")));
      for (int field = 0; field < frame.fields().size(); field++) {
        if (channel.pass(kept && old.has(object, field))) {
          long bits = channel.pass(kept ? old.bits(object, field) : 0);
          frame
              .field(field)
              .restore(bits, channel.passObject(kept ? old.object(object, field) : null));
        }
      }
    }
  }
}
