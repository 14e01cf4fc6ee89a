package dev.verge.engine.term;

import dev.verge.Log;
import dev.verge.Rational;
import dev.verge.Type;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.window.RobustnessBits;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The present values of inputs and of terms that have a memory. A real or Boolean is a double's
 * bits in a word, an int is a word, and the rest are objects; each has a value that means "not
 * known".
 */
public final class Cells implements Stateful {
  /** The int that is not known. */
  public static final long UNKNOWN = Log.Integers.UNKNOWN;

  private static final long NAN = Double.doubleToRawLongBits(Double.NaN);

  public final long[] words;
  public final @Nullable Object[] objects;
  private final Type[] types;
  private double[][] arguments = {};
  private @Nullable DoubleBits doubleBits;

  /** The key that a comparison with missing data gets. */
  long reading = RobustnessBits.FALSE;

  /** Whether a comparison has met missing data. */
  boolean doubt;

  /** Cells of these types, none of them known. */
  public Cells(List<Type> types) {
    this.types = types.toArray(Type[]::new);
    words = new long[types.size()];
    objects = new Object[types.size()];
    for (int cell = 0; cell < words.length; cell++) {
      forget(cell);
    }
  }

  public Type type(int cell) {
    return types[cell];
  }

  public double real(int cell) {
    return Double.longBitsToDouble(words[cell]);
  }

  public void setReal(int cell, double value) {
    words[cell] = Double.doubleToRawLongBits(value);
  }

  public void setFlag(int cell, boolean value) {
    setReal(cell, value ? 1 : 0);
  }

  /** Fills the three cells of a flag that has a robustness: its truth, and the bounds of that. */
  public void setGraded(int cell, long lower, long upper) {
    setReal(cell, RobustnessBits.isTrue(lower) ? 1 : RobustnessBits.isTrue(upper) ? Double.NaN : 0);
    words[cell + 1] = lower;
    words[cell + 2] = upper;
  }

  /** Whether a Boolean is known to be true. */
  public boolean isTrue(int cell) {
    return Math.abs(real(cell)) > 0;
  }

  /** Makes a cell's value unknown. */
  public void forget(int cell) {
    words[cell] = types[cell] == Type.INT ? UNKNOWN : NAN;
    objects[cell] = null;
  }

  /** A cell as a double; NaN for text and for what is not known. */
  public double number(int cell) {
    return switch (types[cell]) {
      case INT -> ArithmeticFunctions.toReal(words[cell]);
      case RATIONAL -> ArithmeticFunctions.toReal((Rational) objects[cell]);
      default -> real(cell);
    };
  }

  public @Nullable Object exact(int cell) {
    return exact(types[cell], words[cell], objects[cell]);
  }

  /**
   * The Double, Long, Rational, Boolean or String in a cell's two halves; null if it is not known.
   */
  public static @Nullable Object exact(Type type, long word, @Nullable Object object) {
    double real = Double.longBitsToDouble(word);
    return switch (type) {
      case RATIONAL, TEXT -> object;
      case INT -> word == UNKNOWN ? null : word;
      case REAL -> Double.isNaN(real) ? null : real;
      case BOOL, EVENT -> Double.isNaN(real) ? null : real != 0;
    };
  }

  /** An array of that length, to fill for one call of a user's function. */
  double[] arguments(int arity) {
    if (arguments.length <= arity) {
      arguments = new double[arity + 1][];
      Arrays.setAll(arguments, double[]::new);
    }
    return arguments[arity];
  }

  /** Scratch space for loops over columns of these cells. */
  DoubleBits doubleBits() {
    doubleBits = doubleBits == null ? new DoubleBits() : doubleBits;
    return doubleBits;
  }

  long doubted() {
    doubt = true;
    return reading;
  }

  @Override
  public void transfer(StateChannel channel) {
    transfer(channel, words.length);
  }

  /** Passes the first so many cells. */
  void transfer(StateChannel channel, int count) {
    channel.passRange(words, 0, count);
    for (int cell = 0; cell < count; cell++) {
      if (channel.version() < 2 || types[cell] == Type.TEXT || types[cell] == Type.RATIONAL) {
        objects[cell] = channel.passObject(objects[cell]);
      }
    }
    reading = RobustnessBits.FALSE;
    doubt = false;
  }
}
