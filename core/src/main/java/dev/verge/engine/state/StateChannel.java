package dev.verge.engine.state;

import dev.verge.Rational;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Either records the values that pass through it and returns them as they are, or ignores them and
 * returns what was recorded. So one method, {@link Stateful#transfer}, both saves and restores.
 *
 * <p>Among very many keys, a monitor's state is passed twice for each sample. So passing a value
 * takes no call, not even to make room: indices wrap round, and a pass that ran out of room is
 * repeated.
 */
public final class StateChannel {
  /** What the values are recorded for. */
  enum Purpose {
    COPY,
    /** Objects are spelled out as words. */
    SNAPSHOT,
    HANDOVER
  }

  // A spelled object is one of these words; then a text's length and chars, or two integers as
  // texts.
  private static final int NULL = 0;
  private static final int TEXT = 1;
  private static final int RATIONAL = 2;

  private static final long GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15L;

  /** From so many elements on, copying a range at once is quicker. */
  private static final int LONG_RANGE = 6;

  /** The first {@link #size} have been recorded. The length is a power of two. */
  long[] words;

  int size;

  private final Purpose purpose;
  private final List<@Nullable Object> objects;
  private int word;
  private int object;
  private boolean restoring;
  private int version = Snapshot.VERSION;

  /** A hash of what was expected, and in version 1 of each value's type. */
  private long layout;

  /** A sum over the places and types of the values that are not longs. */
  private int types;

  StateChannel(Purpose purpose) {
    this(purpose, new long[16], new ArrayList<>());
  }

  private StateChannel(Purpose purpose, long[] words, List<@Nullable Object> objects) {
    this.purpose = purpose;
    this.words = words;
    this.objects = objects;
  }

  /** Records some state, in place of any before. */
  void save(Stateful source) {
    do {
      objects.clear();
      run(source, false, Snapshot.VERSION);
    } while (resize(word));
  }

  /** Takes the first so many of some words as recorded. */
  void load(long[] recorded, int count) {
    resize(count);
    System.arraycopy(recorded, 0, words, 0, count);
  }

  /** Returns whether that took a new array. */
  private boolean resize(int count) {
    size = count;
    boolean grows = count > words.length;
    if (grows) {
      words = new long[Math.multiplyExact(2, Integer.highestOneBit(count - 1))];
    }
    return grows;
  }

  /**
   * Restores the words, which were laid out as in a version of the format.
   *
   * @throws RuntimeException if the target takes more or fewer values than there are
   */
  void restore(Stateful target, int savedVersion) {
    run(target, true, savedVersion);
    require(word == size && object == objects.size());
  }

  private void run(Stateful state, boolean restores, int itsVersion) {
    restoring = restores;
    version = itsVersion;
    word = 0;
    object = 0;
    layout = 0;
    types = 0;
    state.transfer(this);
  }

  /** Another channel that restores the same values, for another thread. */
  StateChannel reader() {
    StateChannel reader = new StateChannel(purpose, words, objects);
    reader.size = size;
    return reader;
  }

  /** A hash of the last run's types and of what it expected. */
  int layout() {
    return (int) (layout >>> Integer.SIZE) + types;
  }

  static void require(boolean fits) {
    if (!fits) {
      throw new IllegalStateException("the values do not fit the layout");
    }
  }

  /** The {@link Snapshot#VERSION} of what is being read, for migrations; else the present one. */
  public int version() {
    return version;
  }

  /**
   * Names something fixed that gives the values their meaning, such as the hash of a table whose
   * row is passed. It takes no room, but a snapshot that was saved with another is refused.
   */
  public void expect(long structure) {
    layout = (Long.rotateLeft(layout, 29) + structure) * GOLDEN_RATIO;
  }

  public long pass(long value) {
    return word('J', value);
  }

  public int pass(int value) {
    return (int) word('I', value);
  }

  public boolean pass(boolean value) {
    return word('Z', value ? 1 : 0) != 0;
  }

  public double pass(double value) {
    return Double.longBitsToDouble(word('D', Double.doubleToRawLongBits(value)));
  }

  private long word(char type, long value) {
    note(type);
    return word(value);
  }

  private void note(char type) {
    if (version < 2) {
      expect(type);
    } else if (type != 'J') {
      types += type * (word + 1);
    }
  }

  private long word(long value) {
    int at = word++ & (words.length - 1);
    if (restoring) {
      return words[at];
    }
    words[at] = value;
    return value;
  }

  /** Passes how many items follow. A snapshot that is too short for so many is refused at once. */
  public int passCount(int count) {
    return bounded(pass(count));
  }

  private int bounded(long count) {
    require(!restoring || (count >= 0 && count <= size + objects.size()));
    return (int) count;
  }

  /** Passes an immutable value: a String, a Rational or null. */
  public @Nullable Object passObject(@Nullable Object value) {
    note('L');
    if (purpose != Purpose.SNAPSHOT) {
      return reference(value);
    }
    long kind = word(value == null ? NULL : value instanceof Rational ? RATIONAL : TEXT);
    if (kind == NULL) {
      return null;
    }
    return kind == RATIONAL
        ? spell(value instanceof Rational it ? it : Rational.of(0))
        : spell(value instanceof String it ? it : "");
  }

  private Rational spell(Rational value) {
    String numerator = spell(value.numerator().toString(Character.MAX_RADIX));
    String denominator = spell(value.denominator().toString(Character.MAX_RADIX));
    return restoring
        ? Rational.of(
            new BigInteger(numerator, Character.MAX_RADIX),
            new BigInteger(denominator, Character.MAX_RADIX))
        : value;
  }

  private String spell(String text) {
    int length = bounded(word(text.length()));
    char[] chars = restoring ? new char[length] : text.toCharArray();
    for (int index = 0; index < length; index++) {
      chars[index] = (char) word(chars[index]);
    }
    return restoring ? new String(chars) : text;
  }

  private @Nullable Object reference(@Nullable Object value) {
    if (restoring) {
      return objects.get(object++);
    }
    objects.add(value);
    return value;
  }

  /**
   * Passes something compiled that gives the values their meaning. In a {@link StateHandover} the
   * result is that of the plan whose state is read, so that they can be translated; else it is the
   * same thing.
   */
  public <T> T passCompiled(Class<T> type, T own) {
    return purpose == Purpose.HANDOVER ? type.cast(Objects.requireNonNull(reference(own))) : own;
  }

  /** Passes the first so many elements. The result is the same array, if that is long enough. */
  public long[] pass(long[] values, int count) {
    long[] result = values.length < bounded(count) ? new long[count] : values;
    passRange(result, 0, count);
    return result;
  }

  /** Passes an array of fixed length, in place. */
  public void passAll(long[] values) {
    passRange(values, 0, values.length);
  }

  /** Passes part of an array, in place. */
  public void passRange(long[] values, int from, int to) {
    int count = to - from;
    if (count >= LONG_RANGE && count <= words.length - word && version >= 2) {
      if (restoring) {
        System.arraycopy(words, word, values, from, count);
      } else {
        System.arraycopy(values, from, words, word, count);
      }
      word += count;
      return;
    }
    for (int i = from; i < to; i++) {
      values[i] = pass(values[i]);
    }
  }

  /** Passes an array of fixed length, in place. */
  public void passAll(double[] values) {
    for (int i = 0; i < values.length; i++) {
      values[i] = pass(values[i]);
    }
  }

  /** Passes an array of fixed length, in place. */
  public void passAll(@Nullable Object[] values) {
    for (int i = 0; i < values.length; i++) {
      values[i] = passObject(values[i]);
    }
  }
}
