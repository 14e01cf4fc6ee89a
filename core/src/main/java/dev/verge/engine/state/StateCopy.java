package dev.verge.engine.state;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A copy of some state, which can be put back, or into anything of the same structure. */
public final class StateCopy {
  private long[] words = new long[16];
  private final List<@Nullable Object> objects = new ArrayList<>();
  private int size;
  private final Recorder recorder = new Recorder();
  private @Nullable Player player;

  private StateCopy() {}

  public static StateCopy of(Stateful source) {
    return new StateCopy().retake(source);
  }

  /** Becomes a copy of some other state, in the room that it has. */
  public StateCopy retake(Stateful source) {
    size = 0;
    objects.clear();
    source.transfer(recorder);
    return this;
  }

  public void restore(Stateful target) {
    target.transfer(new Player());
  }

  /** As {@link #restore} with no allocation, for a copy that only one thread uses. */
  public void restoreUnshared(Stateful target) {
    player = player == null ? new Player() : player;
    player.word = 0;
    player.object = 0;
    target.transfer(player);
  }

  private final class Recorder implements StateChannel {
    @Override
    public long pass(long value) {
      reserve(1);
      words[size++] = value;
      return value;
    }

    @Override
    public void passRange(long[] values, int from, int to) {
      reserve(to - from);
      System.arraycopy(values, from, words, size, to - from);
      size += to - from;
    }

    private void reserve(int more) {
      if (more > words.length - size) {
        words = Arrays.copyOf(words, size + Math.max(size, more));
      }
    }

    @Override
    public @Nullable Object passObject(@Nullable Object value) {
      objects.add(value);
      return value;
    }
  }

  private final class Player implements StateChannel {
    private int word;
    private int object;

    @Override
    public long pass(long value) {
      return words[word++];
    }

    @Override
    public void passRange(long[] values, int from, int to) {
      System.arraycopy(words, word, values, from, to - from);
      word += to - from;
    }

    @Override
    public @Nullable Object passObject(@Nullable Object value) {
      return objects.get(object++);
    }
  }
}
