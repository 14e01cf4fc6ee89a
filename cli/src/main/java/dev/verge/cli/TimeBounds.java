package dev.verge.cli;

import dev.verge.VergeException;
import dev.verge.logs.TimeBound;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads {@code --start} and {@code --end}. */
final class TimeBounds implements ITypeConverter<TimeBound> {
  @Override
  public TimeBound convert(String text) {
    try {
      return TimeBound.parse(text);
    } catch (VergeException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }
}
