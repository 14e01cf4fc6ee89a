package dev.verge.logs.parquet;

import dev.verge.logs.TimeStyle;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.Times;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A column that has at most one value in each row.
 *
 * @param index its place among all of the file's columns
 * @param size the bytes in a value; 0 for booleans, and for values of any length
 * @param depth the definition level of a row that has a value
 * @param scale the places of a decimal, or the nanoseconds that 1 stands for in a date or clock
 */
record Field(
    String name, int index, Physical type, int size, int depth, Meaning meaning, long scale) {
  private static final int MOST_COLUMNS = 100_000;
  private static final int LONGEST_NAME = 2_000;
  private static final int DEEPEST = 100;
  private static final int MOST_PLACES = 4_000;
  private static final int OPTIONAL = 1;
  private static final int REPEATED = 2;

  /** In the order of their numbers in a file. */
  enum Physical {
    BOOLEAN,
    INT32,
    INT64,
    INT96,
    FLOAT,
    DOUBLE,
    BYTE_ARRAY,
    FIXED_LEN_BYTE_ARRAY
  }

  enum Meaning {
    PLAIN,
    UNSIGNED,
    DECIMAL,
    DATE,
    CLOCK,
    FLOAT16,
    UUID
  }

  private record Logical(Meaning meaning, long scale) {}

  /** The columns of a schema, without those in lists and maps. */
  static List<Field> allOf(Iterator<Struct> schema) {
    List<@Nullable Field> columns = new ArrayList<>();
    addChildren(schema, schema.next(), List.of(), 0, columns);
    return columns.stream().filter(Objects::nonNull).toList();
  }

  /** The depth is negative within a list or map. */
  private static void addChildren(
      Iterator<Struct> schema,
      Struct group,
      List<String> path,
      int depth,
      List<@Nullable Field> columns) {
    for (long left = group.number(5, 0); left > 0; left--) {
      Struct element = schema.next();
      List<String> steps = new ArrayList<>(path);
      steps.add(element.text(4));
      String name = String.join("/", steps);
      if (name.length() > LONGEST_NAME || path.size() > DEEPEST || columns.size() > MOST_COLUMNS) {
        throw new Fault("its schema has too many columns, or names that are too long or deep");
      }
      long repetition = element.number(3, 0);
      int level =
          depth < 0 || repetition == REPEATED ? -1 : repetition == OPTIONAL ? depth + 1 : depth;
      if (element.number(5, 0) > 0 || !element.has(1)) {
        addChildren(schema, element, steps, level, columns);
      } else {
        columns.add(level < 0 ? null : of(element, name, columns.size(), level));
      }
    }
  }

  private static Field of(Struct element, String name, int index, int depth) {
    if (element.count(1) >= Physical.values().length) {
      throw Input.damaged("the column " + Fault.quote(name) + " has no known type");
    }
    Physical type = Physical.values()[element.count(1)];
    int size =
        switch (type) {
          case BOOLEAN, BYTE_ARRAY -> 0;
          case INT32, FLOAT -> 4;
          case INT64, DOUBLE -> 8;
          case INT96 -> 12;
          case FIXED_LEN_BYTE_ARRAY -> Math.max(1, element.count(2));
        };
    Logical logical =
        type == Physical.INT96 ? new Logical(Meaning.DATE, Times.DAY) : logical(element);
    boolean whole = type == Physical.INT32 || type == Physical.INT64;
    boolean fits =
        switch (logical.meaning) {
          case PLAIN -> true;
          case UNSIGNED, DATE, CLOCK -> whole || type == Physical.INT96;
          case DECIMAL ->
              logical.scale <= MOST_PLACES && (whole || type.compareTo(Physical.BYTE_ARRAY) >= 0);
          case FLOAT16 -> size == 2;
          case UUID -> size == 16;
        };
    if (!fits) {
      throw Input.damaged("the two types of the column " + Fault.quote(name) + " do not agree");
    }
    return new Field(name, index, type, size, depth, logical.meaning, logical.scale);
  }

  /** From the union LogicalType, or else from the older enum ConvertedType. */
  private static Logical logical(Struct element) {
    if (element.has(10)) {
      Struct union = element.struct(10);
      if (union.has(5)) {
        return new Logical(Meaning.DECIMAL, union.struct(5).count(1));
      } else if (union.has(6)) {
        return new Logical(Meaning.DATE, Times.DAY);
      } else if (union.has(7) || union.has(8)) {
        Struct unit = union.struct(union.has(7) ? 7 : 8).struct(2);
        long nanos = unit.has(1) ? 1_000_000 : unit.has(2) ? 1_000 : 1;
        return new Logical(union.has(7) ? Meaning.CLOCK : Meaning.DATE, nanos);
      } else if (union.has(10) && union.struct(10).isFalse(2)) {
        return new Logical(Meaning.UNSIGNED, 0);
      } else if (union.has(14) || union.has(15)) {
        return new Logical(union.has(14) ? Meaning.UUID : Meaning.FLOAT16, 0);
      }
    }
    return switch (element.has(6) ? element.count(6) : -1) {
      case 5 -> new Logical(Meaning.DECIMAL, element.has(7) ? element.count(7) : 0);
      case 6 -> new Logical(Meaning.DATE, Times.DAY);
      case 7 -> new Logical(Meaning.CLOCK, 1_000_000);
      case 8 -> new Logical(Meaning.CLOCK, 1_000);
      case 9 -> new Logical(Meaning.DATE, 1_000_000);
      case 10 -> new Logical(Meaning.DATE, 1_000);
      case 11, 12, 13, 14 -> new Logical(Meaning.UNSIGNED, 0);
      default -> new Logical(Meaning.PLAIN, 0);
    };
  }

  /** Whether values are decoded as bytes, and not as the bits of numbers. */
  boolean holdsBytes() {
    return type == Physical.INT96 || type.compareTo(Physical.BYTE_ARRAY) >= 0;
  }

  /** How a column with a type for times gives them; null if it has another type. */
  @Nullable TimeStyle style() {
    return meaning == Meaning.DATE
        ? TimeStyle.DATE
        : meaning == Meaning.CLOCK ? TimeStyle.CLOCK : null;
  }
}
