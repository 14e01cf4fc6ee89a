package dev.verge.cli;

import dev.verge.VergeException;
import dev.verge.logs.TimeBound;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option such as {@code 100ms} as nanoseconds. */
final class DurationConverter implements ITypeConverter<Long> {
  @Override
  public Long convert(String text) {
    try {
      return TimeBound.duration(text);
    } catch (VergeException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }
}
