package dev.verge.logs.parquet;

import dev.verge.logs.parquet.ParquetField.Meaning;
import dev.verge.logs.parquet.ParquetField.Physical;
import dev.verge.logs.rows.CellConverter;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.values.Ascii;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.Floats;
import dev.verge.logs.values.TimeParser;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What one column's values mean. Each comes as bytes, or as the bits of a number. */
record ValueConverter(ParquetField field) {
  /** The Julian day of 1970-01-01. */
  private static final long EPOCH_DAY = 2_440_588;

  private static final int LONGEST_DECIMAL = 256;

  /** Sets times for as long as they are plain counts, and returns the row where it stopped. */
  int copyTimes(long[] bits, int from, int to, RowBlock rows, TimeParser times) {
    if (field.type() != Physical.INT64
        || (field.meaning() != Meaning.PLAIN && field.style() == null)) {
      return from;
    }
    long unit = field.style() == null ? times.unit() : field.scale();
    long most = Long.MAX_VALUE / unit - 1;
    int row = from;
    for (; row < to && bits[row] > -most && bits[row] < most; row++) {
      rows.setTime(row, bits[row] * unit);
    }
    return row;
  }

  /** Copies doubles at once if the slot takes them, and returns the row where it stopped. */
  int copyPlain(long[] bits, int from, int to, CellConverter cells) {
    return field.type() == Physical.DOUBLE && cells.setBits(bits, from, to) ? to : from;
  }

  long time(long bits, TimeParser times) {
    return switch (field.meaning()) {
      case DATE, CLOCK, DURATION -> nanos(whole(bits), 0);
      case DECIMAL -> times.of(BigDecimal.valueOf(whole(bits), (int) field.scale()));
      default ->
          switch (field.type()) {
            case DOUBLE -> times.of(Double.longBitsToDouble(bits));
            case FLOAT -> times.of(Floats.widen(Float.intBitsToFloat((int) bits)));
            case BOOLEAN -> throw new Fault("the time is true or false");
            default ->
                field.meaning() == Meaning.UNSIGNED && whole(bits) < 0
                    ? times.of(new BigDecimal(Long.toUnsignedString(bits)))
                    : times.of(whole(bits));
          };
    };
  }

  long time(byte[] bytes, TimeParser times) {
    return switch (field.meaning()) {
      case DATE -> stamp(bytes);
      case DECIMAL -> times.of(decimal(bytes));
      case FLOAT16 -> times.of(half(bytes));
      default -> times.parse(Ascii.text(bytes, 0, bytes.length).strip());
    };
  }

  /** A date, as a table would show it. */
  String date(long bits, byte @Nullable [] bytes) {
    if (field.meaning() == Meaning.DATE) {
      long nanos = bytes == null ? nanos(whole(bits), 0) : stamp(bytes);
      return LocalDate.ofEpochDay(Math.floorDiv(nanos, TimeParser.DAY)).toString();
    }
    return bytes == null ? Long.toString(whole(bits)) : Ascii.text(bytes, 0, bytes.length).strip();
  }

  /** A time is given in seconds. */
  void copy(long bits, CellConverter cells, int row) {
    switch (field.meaning()) {
      case DATE, CLOCK, DURATION -> cells.setSeconds(row, nanos(whole(bits), 0));
      case DECIMAL -> cells.set(row, BigDecimal.valueOf(whole(bits), (int) field.scale()));
      case UNSIGNED -> cells.setUnsigned(row, whole(bits));
      default -> {
        switch (field.type()) {
          case DOUBLE -> cells.set(row, Double.longBitsToDouble(bits));
          case FLOAT -> cells.setFloat(row, Float.intBitsToFloat((int) bits));
          case BOOLEAN -> cells.set(row, bits != 0);
          default -> cells.set(row, whole(bits));
        }
      }
    }
  }

  void copy(byte[] bytes, CellConverter cells, int row) {
    switch (field.meaning()) {
      case DATE -> cells.setSeconds(row, stamp(bytes));
      case DECIMAL -> cells.set(row, decimal(bytes));
      case FLOAT16 -> cells.set(row, half(bytes));
      case UUID -> {
        ByteBuffer id = ByteBuffer.wrap(bytes);
        cells.set(row, new UUID(id.getLong(), id.getLong()).toString());
      }
      default -> cells.setText(row, bytes, 0, bytes.length);
    }
  }

  private long whole(long bits) {
    if (field.type() == Physical.INT64) {
      return bits;
    }
    return field.meaning() == Meaning.UNSIGNED ? Integer.toUnsignedLong((int) bits) : (int) bits;
  }

  private BigDecimal decimal(byte[] bytes) {
    if (bytes.length == 0 || bytes.length > LONGEST_DECIMAL) {
      throw new Fault("a decimal has " + bytes.length + " bytes");
    }
    return new BigDecimal(new BigInteger(bytes), (int) field.scale());
  }

  private static double half(byte[] bytes) {
    return Float.float16ToFloat(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getShort());
  }

  /** The nanoseconds of a day, and then its Julian number. */
  private long stamp(byte[] bytes) {
    ByteBuffer stamp = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    return nanos(stamp.getInt(Long.BYTES) - EPOCH_DAY, stamp.getLong(0));
  }

  private long nanos(long count, long more) {
    try {
      return Math.addExact(Math.multiplyExact(count, field.scale()), more);
    } catch (ArithmeticException e) {
      throw new Fault("a time is not between the years 1678 and 2261");
    }
  }
}
