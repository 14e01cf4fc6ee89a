package dev.verge.logs.parquet;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.Validity;
import dev.hardwood.schema.ColumnSchema;
import dev.verge.logs.TimeStyle;
import dev.verge.logs.rows.Cells;
import dev.verge.logs.rows.Rows;
import dev.verge.logs.values.Ascii;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.Numbers;
import dev.verge.logs.values.Times;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One column's values in a batch, with their logical type applied. */
final class Values {
  /** The Julian day of 1970-01-01. */
  private static final long EPOCH_DAY = 2_440_588;

  private final ColumnReader reader;
  private final PhysicalType type;
  private final @Nullable LogicalType logical;
  private final Validity validity;
  private final boolean unsigned;
  private final boolean isTime;
  // The values of the two usual types; empty for any other.
  private final double[] doubles;
  private final long[] longs;

  Values(ColumnReader reader) {
    this.reader = reader;
    type = reader.getColumnSchema().type();
    logical = reader.getColumnSchema().logicalType();
    validity = reader.getLeafValidity();
    unsigned = logical instanceof LogicalType.IntType whole && !whole.isSigned();
    isTime = style(reader.getColumnSchema()) != null;
    doubles = type == PhysicalType.DOUBLE ? reader.getDoubles() : new double[0];
    longs = type == PhysicalType.INT64 ? reader.getLongs() : new long[0];
  }

  /** How a column that has a type for times gives them; null if it has another type. */
  static @Nullable TimeStyle style(ColumnSchema column) {
    LogicalType logical = column.logicalType();
    if (logical instanceof LogicalType.TimeType) {
      return TimeStyle.CLOCK;
    }
    boolean date =
        logical instanceof LogicalType.TimestampType || logical instanceof LogicalType.DateType;
    return date || column.type() == PhysicalType.INT96 ? TimeStyle.DATE : null;
  }

  /**
   * Sets the times of the first rows for as long as they are plain counts, and returns how many it
   * set. {@link #time} gives the rest. Only the first row can cause a fault.
   */
  int copyTimes(Rows rows, Times times) {
    boolean counts = isTime || logical == null || logical instanceof LogicalType.IntType;
    if (type != PhysicalType.INT64 || !counts || validity.hasNulls()) {
      return 0;
    }
    rows.setTime(0, time(0, times));
    long unit = isTime ? unit() : times.unit();
    long most = Long.MAX_VALUE / unit - 1;
    int size = rows.size();
    int row = 1;
    for (; row < size && longs[row] > -most && longs[row] < most; row++) {
      rows.setTime(row, longs[row] * unit);
    }
    return row;
  }

  /** Copies a column of doubles with no nulls whole, and returns how many rows it copied. */
  int copyPlain(Cells cells, int size) {
    boolean plain = type == PhysicalType.DOUBLE && !validity.hasNulls();
    return plain && cells.setAll(doubles, size) ? size : 0;
  }

  long time(int row, Times times) {
    if (validity.isNull(row)) {
      throw new Fault("the time is missing");
    }
    if (isTime) {
      return nanos(row);
    }
    if (type == PhysicalType.INT64 && logical == null) {
      return times.of(longs[row]);
    }
    if (logical instanceof LogicalType.DecimalType || !isNumber()) {
      byte[] text = Ascii.padded(text(row).strip());
      return times.parse(text, 0, text.length - Ascii.SLACK, Numbers.POINT);
    }
    return switch (type) {
      case DOUBLE -> times.of(doubles[row]);
      case FLOAT -> times.of(Double.parseDouble(Float.toString(reader.getFloats()[row])));
      default -> times.of(whole(row));
    };
  }

  /** Copies one value. A null is an empty cell, and a time is given in seconds. */
  void copy(int row, Cells cells) {
    if (validity.isNull(row)) {
      return;
    }
    if (type == PhysicalType.DOUBLE) {
      cells.set(row, doubles[row]);
    } else if (type == PhysicalType.FLOAT) {
      cells.set(row, (double) reader.getFloats()[row]);
    } else if (type == PhysicalType.BOOLEAN) {
      cells.set(row, reader.getBooleans()[row]);
    } else if (isTime) {
      cells.set(row, BigDecimal.valueOf(nanos(row), 9).toPlainString());
    } else if (logical instanceof LogicalType.Float16Type) {
      cells.set(row, (double) Float.float16ToFloat(bytes(row).getShort()));
    } else if (logical instanceof LogicalType.DecimalType || !isNumber()) {
      cells.set(row, text(row));
    } else if (unsigned) {
      cells.setUnsigned(row, whole(row));
    } else {
      cells.set(row, whole(row));
    }
  }

  private boolean isNumber() {
    return switch (type) {
      case INT32, INT64, FLOAT, DOUBLE -> true;
      default -> false;
    };
  }

  private long whole(int row) {
    if (type == PhysicalType.INT64) {
      return longs[row];
    }
    return unsigned ? Integer.toUnsignedLong(reader.getInts()[row]) : reader.getInts()[row];
  }

  private String text(int row) {
    if (type == PhysicalType.BOOLEAN) {
      return String.valueOf(reader.getBooleans()[row]);
    }
    if (logical instanceof LogicalType.DecimalType decimal) {
      BigInteger digits =
          isNumber() ? BigInteger.valueOf(whole(row)) : new BigInteger(bytes(row).array());
      return new BigDecimal(digits, decimal.scale()).toString();
    }
    if (logical instanceof LogicalType.UuidType) {
      ByteBuffer id = bytes(row).order(ByteOrder.BIG_ENDIAN);
      return new UUID(id.getLong(), id.getLong()).toString();
    }
    int[] offsets = reader.getBinaryOffsets();
    return Ascii.text(reader.getBinaryValues(), offsets[row], offsets[row + 1]);
  }

  private ByteBuffer bytes(int row) {
    int[] offsets = reader.getBinaryOffsets();
    return ByteBuffer.wrap(
            Arrays.copyOfRange(reader.getBinaryValues(), offsets[row], offsets[row + 1]))
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  private long nanos(int row) {
    try {
      if (type == PhysicalType.INT96) {
        ByteBuffer stamp = bytes(row);
        return Math.addExact(
            stamp.getLong(), Math.multiplyExact(stamp.getInt() - EPOCH_DAY, Times.DAY));
      }
      return Math.multiplyExact(whole(row), unit());
    } catch (ArithmeticException e) {
      throw new Fault("a time is not between the years 1678 and 2261");
    }
  }

  /** The nanoseconds that 1 stands for in a column of times. */
  private long unit() {
    return logical instanceof LogicalType.TimestampType stamp
        ? nanos(stamp.unit())
        : logical instanceof LogicalType.TimeType time ? nanos(time.unit()) : Times.DAY;
  }

  private static long nanos(LogicalType.TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> 1_000_000;
      case MICROS -> 1_000;
      case NANOS -> 1;
    };
  }
}
