package dev.verge.expression;

import dev.verge.Rational;
import dev.verge.Type;

/** How generated code holds a value. */
public enum Kind {
  /** A real or a Boolean. */
  DOUBLE(double.class),
  /** An int or a key. */
  LONG(long.class),
  RATIONAL(Rational.class),
  TEXT(String.class),
  TABLE(double[].class),
  CELLS(Cells.class);

  private final Class<?> javaType;

  Kind(Class<?> javaType) {
    this.javaType = javaType;
  }

  public static Kind of(Type type) {
    return switch (type) {
      case REAL, BOOL, EVENT -> DOUBLE;
      case INT -> LONG;
      case RATIONAL -> RATIONAL;
      case TEXT -> TEXT;
    };
  }

  Class<?> javaType() {
    return javaType;
  }

  public boolean isObject() {
    return !javaType.isPrimitive();
  }
}
