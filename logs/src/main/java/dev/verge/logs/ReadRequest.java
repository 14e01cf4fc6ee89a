package dev.verge.logs;

import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.compile.CompiledSpecification;
import dev.verge.engine.clock.InputGroup;
import dev.verge.lang.clock.ClockUse;
import dev.verge.lang.text.SpecificationNames;
import dev.verge.logs.rows.ReadSession;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What to read from a log.
 *
 * @param inputs the signals wanted; those that come from context reports are dropped
 * @param forbidden names that no column may have, with the message for each
 * @param modes for each input that names a mode or has named values, the only ones that it may have
 * @param si for each input whose column may name no unit but an SI one, why
 * @param names the specification's own, for which a missing column may have been mistaken
 * @param windowWithUnit the nanoseconds that the shortest window written with a unit reaches
 * @param contextClock asked once the log's unit is known, before its first sample is checked
 * @param groups the inputs that have the same samples, in a recording
 */
public record ReadRequest(
    List<Signal> inputs,
    ClockUse clockUse,
    LogOptions options,
    Map<String, String> forbidden,
    Map<String, List<String>> modes,
    Map<String, String> si,
    SpecificationNames names,
    OptionalLong windowWithUnit,
    Function<ReadSession, @Nullable ContextClock> contextClock,
    List<InputGroup> groups) {
  public ReadRequest {
    inputs = inputs.stream().filter(Signal::isFed).map(ReadRequest::asColumn).toList();
  }

  public ReadRequest(List<Signal> inputs, ClockUse clockUse, LogOptions options) {
    this(
        inputs,
        clockUse,
        options,
        Map.of(),
        Map.of(),
        Map.of(),
        SpecificationNames.NONE,
        OptionalLong.empty(),
        log -> null,
        List.of());
  }

  public static ReadRequest of(Specification specification, LogOptions options) {
    CompiledSpecification compiled = CompiledSpecification.of(specification);
    boolean readsContext =
        specification.inputs().stream().anyMatch(input -> input.source() instanceof Signal.Reports);
    ContextClock context = readsContext ? options.contextClock() : null;
    return new ReadRequest(
        specification.inputs(),
        compiled.clockUse(),
        options,
        compiled.doubtfulLetters(),
        compiled.namedValues(),
        compiled.inputsInSi(),
        compiled.names(),
        compiled.windowWithUnit(),
        log -> context,
        compiled.inputGroups());
  }

  /** The same request, of other inputs and with other options. */
  public ReadRequest with(List<Signal> others, LogOptions reading) {
    return copy(others, reading, contextClock, List.of());
  }

  public ReadRequest withOptions(LogOptions reading) {
    return copy(inputs, reading, contextClock, groups);
  }

  public ReadRequest withGroups(List<InputGroup> others) {
    return copy(inputs, options, contextClock, others);
  }

  public ReadRequest withContextClock(Function<ReadSession, @Nullable ContextClock> clock) {
    return copy(inputs, options, clock, groups);
  }

  private ReadRequest copy(
      List<Signal> inputs,
      LogOptions options,
      Function<ReadSession, @Nullable ContextClock> clock,
      List<InputGroup> groups) {
    return new ReadRequest(
        inputs, clockUse, options, forbidden, modes, si, names, windowWithUnit, clock, groups);
  }

  /**
   * In a log, an input that is bound to a program's field or method is a column of its own name.
   */
  private static Signal asColumn(Signal input) {
    return input.source() instanceof Signal.Column || input.source() instanceof Signal.ObjectSet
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
