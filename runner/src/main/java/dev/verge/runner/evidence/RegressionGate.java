package dev.verge.runner.evidence;

import dev.verge.Specification;
import dev.verge.compile.CompiledSpecification;
import dev.verge.lang.text.NamePattern;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a comparison with a baseline lets through.
 *
 * @param limits with none, the comparison only informs
 * @param allowMissing whether a log, key or requirement of the baseline may be gone
 */
public record RegressionGate(List<LossLimit> limits, boolean allowMissing) {
  boolean isOn() {
    return !limits.isEmpty();
  }

  /** Refuses a limit that matches no requirement, not even one that is left out. */
  public void requireNames(Specification specification) {
    if (isOn()) {
      List<String> leftOut = CompiledSpecification.of(specification).leftOut();
      byRequirement(
          Stream.concat(specification.requirements().stream(), leftOut.stream()).toList());
    }
  }

  /**
   * Each requirement's limit: the least general that matches it, and of those the last. One that
   * none matches may lose nothing, unless the gate is off.
   */
  Map<String, LossLimit> byRequirement(Collection<String> names) {
    Map<String, LossLimit> chosen = new HashMap<>();
    Map<String, Integer> breadth = new HashMap<>();
    names.forEach(
        name ->
            chosen.put(name, new LossLimit(name, isOn() ? 0 : Double.POSITIVE_INFINITY, false)));
    for (LossLimit limit : names.isEmpty() ? List.<LossLimit>of() : limits) {
      List<String> matched = NamePattern.matches("--max-loss", limit.pattern(), names);
      for (String name : matched) {
        if (matched.size() <= breadth.getOrDefault(name, Integer.MAX_VALUE)) {
          breadth.put(name, matched.size());
          chosen.put(name, limit);
        }
      }
    }
    return chosen;
  }
}
