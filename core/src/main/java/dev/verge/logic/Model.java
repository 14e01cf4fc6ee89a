package dev.verge.logic;

import dev.verge.Signal;
import dev.verge.Specification.ClockUse;
import java.util.List;
import java.util.Map;

/**
 * A whole specification, with definitions and constants written out.
 *
 * @param signals the inputs that something reads, those that locate a context report included
 * @param outputs by name, in the order written
 */
public record Model(
    List<Signal> signals,
    List<Claim> claims,
    Map<String, Term> outputs,
    List<Rule> rules,
    List<Environment> environments,
    ClockUse clockUse) {

  /** An {@code on} rule. Neither its condition nor its arguments look ahead. */
  public record Rule(Formula condition, String action, List<Term> arguments) {}
}
