package dev.verge.lang.logic;

import dev.verge.Signal;
import dev.verge.lang.clock.ClockUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * A whole specification, with definitions and constants written out.
 *
 * @param signals the inputs that something reads, those that locate a context report included
 * @param outputs by name, in the order written
 * @param reported the names of the claims and the machines together, in the order written
 * @param doubtfulLetters each operator letter that would be misread if a column had its name, with
 *     the error to give then
 * @param windowWithUnit the nanoseconds that the shortest window written with a unit reaches
 * @param names by identity, the formulas and terms that definitions gave, and how they were called
 */
public record SpecModel(
    List<Signal> signals,
    List<RequirementDef> claims,
    Map<String, Term> outputs,
    List<Rule> rules,
    List<Environment> environments,
    List<ModeAutomaton> modes,
    List<MachineDef> machines,
    List<NoiseModel> noises,
    List<String> reported,
    Map<String, String> doubtfulLetters,
    Time time,
    ClockUse clockUse,
    OptionalLong windowWithUnit,
    Map<Object, String> names,
    InputExpectations expectations) {
  /**
   * The instants over which formulas range. Dense time has no {@link Formula.Next} and no primes.
   */
  public enum Time {
    SAMPLES,
    DENSE_HOLD,
    DENSE_LINEAR
  }

  public SpecModel withSignals(List<Signal> inputs) {
    return with(inputs, claims, outputs, rules, reported);
  }

  /** The same model with other inputs, requirements, outputs and rules. */
  public SpecModel with(
      List<Signal> inputs,
      List<RequirementDef> others,
      Map<String, Term> terms,
      List<Rule> reactions,
      List<String> reported) {
    return new SpecModel(
        inputs,
        others,
        terms,
        reactions,
        environments,
        modes,
        machines,
        noises,
        reported,
        doubtfulLetters,
        time,
        clockUse,
        windowWithUnit,
        names,
        expectations);
  }

  /** The outputs, and each rule's condition and arguments. */
  public List<Term> reactions() {
    List<Term> terms = new ArrayList<>(outputs.values());
    for (Rule rule : rules) {
      terms.add(new Term.Truth(rule.condition()));
      terms.addAll(rule.arguments());
    }
    return terms;
  }

  public RequirementDef claim(String name) {
    return find(claims, RequirementDef::name, name);
  }

  public MachineDef machine(String name) {
    return find(machines, MachineDef::name, name);
  }

  public Environment environment(String name) {
    return find(environments, Environment::name, name);
  }

  /** The automaton of modes with that name. */
  public ModeAutomaton automaton(String name) {
    return find(modes, ModeAutomaton::name, name);
  }

  private static <T> T find(List<T> all, Function<T, String> naming, String name) {
    return all.stream().filter(it -> naming.apply(it).equals(name)).findFirst().orElseThrow();
  }

  /** An {@code on} rule. Neither its condition nor its arguments look ahead. */
  public record Rule(Formula condition, String action, List<Term> arguments) {}
}
