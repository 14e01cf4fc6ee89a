package dev.verge.logs;

import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.clock.ClockUse;
import dev.verge.compile.Compiled;
import java.util.List;
import java.util.Map;

/**
 * What to read from a log.
 *
 * @param inputs the signals wanted; those that come from context reports are dropped
 * @param forbidden names that no column may have, with the message for each
 * @param modes for each input that names a mode, the only values that it may have
 */
public record Request(
    List<Signal> inputs,
    ClockUse clockUse,
    LogOptions options,
    Map<String, String> forbidden,
    Map<String, List<String>> modes) {
  public Request {
    inputs =
        inputs.stream()
            .filter(input -> !(input.source() instanceof Signal.Reports))
            .map(Request::asColumn)
            .toList();
  }

  public Request(List<Signal> inputs, ClockUse clockUse, LogOptions options) {
    this(inputs, clockUse, options, Map.of(), Map.of());
  }

  public static Request of(Specification specification, LogOptions options) {
    return new Request(
        specification.inputs(),
        Compiled.of(specification).clockUse(),
        options,
        Compiled.of(specification).doubtfulLetters(),
        Compiled.of(specification).modes());
  }

  /**
   * In a log, an input that is bound to a program's field or method is a column of its own name.
   */
  private static Signal asColumn(Signal input) {
    return input.source() instanceof Signal.Column
        ? input
        : new Signal(
            input.name(),
            input.type(),
            input.declared(),
            new Signal.Column(input.name()),
            input.unit(),
            input.expires());
  }
}
