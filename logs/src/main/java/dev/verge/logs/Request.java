package dev.verge.logs;

import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.Specification.ClockUse;
import java.util.List;

/**
 * What to read from a log.
 *
 * @param inputs the signals wanted; those that do not come from a column are dropped
 */
public record Request(List<Signal> inputs, ClockUse clockUse, LogOptions options) {
  public Request {
    inputs = inputs.stream().filter(input -> input.source() instanceof Signal.Column).toList();
  }

  public static Request of(Specification specification, LogOptions options) {
    return new Request(specification.inputs(), specification.clockUse(), options);
  }
}
