package dev.verge.state;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A copy of some state, which can be put back, or into anything of the same structure. */
public final class Image {
  private long[] words = new long[16];
  private final List<@Nullable Object> objects = new ArrayList<>();
  private int size;

  private Image() {}

  public static Image of(Stateful source) {
    Image image = new Image();
    source.transfer(image.new Recorder());
    return image;
  }

  public void restore(Stateful target) {
    target.transfer(new Player());
  }

  private final class Recorder implements Channel {
    @Override
    public long pass(long value) {
      if (size == words.length) {
        words = Arrays.copyOf(words, 2 * size);
      }
      words[size++] = value;
      return value;
    }

    @Override
    public @Nullable Object passObject(@Nullable Object value) {
      objects.add(value);
      return value;
    }
  }

  private final class Player implements Channel {
    private int word;
    private int object;

    @Override
    public long pass(long value) {
      return words[word++];
    }

    @Override
    public @Nullable Object passObject(@Nullable Object value) {
      return objects.get(object++);
    }
  }
}
