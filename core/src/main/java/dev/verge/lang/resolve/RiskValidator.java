package dev.verge.lang.resolve;

import dev.verge.Signal;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.RequirementDef;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.syntax.SourcePosition;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a prediction needs to know of the requirements, which are all read before it is used. */
record RiskValidator(Map<String, RequirementDef> claims, List<Environment> environments) {
  /** Refuses a requirement whose future cannot be worked out. */
  void check(String function, String requirement, SourcePosition at) {
    RequirementDef claim = claims.get(requirement);
    if (claim == null) {
      throw at.error(function + " takes a requirement, but '" + requirement + "' is a machine");
    } else if (claim.assuming() != null || claim.chance() != null) {
      throw at.error(
          "%s cannot take '%s', which has %s; give it a requirement without"
              .formatted(function, requirement, claim.chance() != null ? "'P'" : "'assuming'"));
    }
    for (Term term : Trees.find(claim.formula(), Term.class)) {
      String unforeseen = unforeseen(term);
      if (unforeseen != null) {
        throw at.error(
            "%s cannot take '%s': it reads %s, whose future is not simulated"
                .formatted(function, requirement, unforeseen));
      }
    }
  }

  /** What a term is, if its future is not simulated; else null. */
  static @Nullable String unforeseen(Term term) {
    return switch (term) {
      case Term.OfMachine unused -> "a machine";
      case Term.Age unused -> "an age";
      case Term.Frozen unused -> "a frozen value";
      case Term.Read read
          when read.signal().source() instanceof Signal.ObjectSet
              || read.signal().source() instanceof Signal.Member ->
          "a set of objects";
      case Term.Belief unused -> "a belief";
      default -> null;
    };
  }
}
