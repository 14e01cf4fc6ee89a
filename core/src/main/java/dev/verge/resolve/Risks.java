package dev.verge.resolve;

import dev.verge.logic.Claim;
import dev.verge.logic.Environment;
import dev.verge.logic.Machine;
import dev.verge.logic.Term;
import dev.verge.logic.Trees;
import dev.verge.syntax.Position;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@code risk} needs to know of the requirements, which are all read before it is used. */
record Risks(Map<String, Claim> claims, List<Environment> environments, List<Machine> machines) {
  /** Refuses a requirement whose future cannot be worked out. */
  void check(String requirement, Position at) {
    Claim claim = claims.get(requirement);
    if (claim == null) {
      throw at.error("'risk' takes a requirement, but '" + requirement + "' is a machine");
    } else if (claim.assuming() != null || claim.chance() != null) {
      throw at.error(
          "'risk' cannot take '%s', which has %s; give it a requirement without"
              .formatted(requirement, claim.chance() != null ? "'P'" : "'assuming'"));
    }
    Trees.visit(
        claim.formula(),
        unused -> {},
        term -> {
          String unforeseen = unforeseen(term);
          if (unforeseen != null) {
            throw at.error(
                "'risk' cannot take '%s': it reads %s, whose future is not simulated"
                    .formatted(requirement, unforeseen));
          }
        });
  }

  private static @Nullable String unforeseen(Term term) {
    return switch (term) {
      case Term.Active unused -> "a machine";
      case Term.Variable unused -> "a machine";
      case Term.Age unused -> "an age";
      case Term.Belief unused -> "a belief";
      default -> null;
    };
  }

  /** The shortest {@code every} of a requirement's environments, or of all if it has none; or 0. */
  long step(String requirement) {
    Claim claim = Objects.requireNonNull(claims.get(requirement));
    Set<String> mentioned = new Reach(claim.formula(), machines).environments;
    return environments.stream()
        .filter(it -> mentioned.isEmpty() || mentioned.contains(it.name()))
        .mapToLong(Environment::period)
        .min()
        .orElse(0);
  }
}
