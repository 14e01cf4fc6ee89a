package dev.verge.expression;

import dev.verge.state.Channel;
import dev.verge.state.Stateful;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells whether any of some cells has changed, so that what is computed from them can be kept. */
public final class Dependencies implements Stateful {
  private final long[] words;
  private final @Nullable Object[] objects;
  private final int cell;
  private final boolean holdsObject;
  private final @Nullable Dependencies others;
  private long word;
  private @Nullable Object object;

  Dependencies(Cells cells, int[] watched) {
    words = watched.length == 0 ? new long[1] : cells.words;
    objects = cells.objects;
    cell = watched.length == 0 ? 0 : watched[0];
    holdsObject = watched.length > 0 && Kind.of(cells.type(cell)).isObject();
    others =
        watched.length < 2
            ? null
            : new Dependencies(cells, Arrays.copyOfRange(watched, 1, watched.length));
    word = words[cell];
  }

  /** Whether a cell differs from what it was at the last call, or at the start. */
  public boolean changed() {
    boolean changed =
        words[cell] != word || (holdsObject && !Objects.equals(objects[cell], object));
    if (changed) {
      word = words[cell];
      object = objects[cell];
    }
    return (others != null && others.changed()) || changed;
  }

  @Override
  public void transfer(Channel channel) {
    word = channel.pass(word);
    object = channel.passObject(object);
    if (others != null) {
      others.transfer(channel);
    }
  }
}
