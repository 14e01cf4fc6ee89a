package dev.verge.compile;

import dev.verge.VergeException;
import dev.verge.groups.SampleGroups;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Operator;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.SpecOrigin;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.resolve.Resolver;
import dev.verge.plan.AutomataPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Constants that stand only as they are, as thresholds or factors of reals, like both in {@code G
 * gap > headway * speed + least}. A number for one goes straight into its cell. That is so if the
 * text means the same with unknowns in their places as with some numbers lifted out. It is not so
 * for {@code 3 * headway}, which is worked out exactly, or for the bound of a window.
 *
 * @param model what the text means with those numbers, and so with any but for its literals
 * @param groups the plan that has a {@link Term.Lifted} for each of the constants, in their order
 */
record ThresholdConstants(SpecModel model, SpecOrigin origin, SampleGroups groups) {
  /** The numbers that are read as the nearest double, whatever stands around them. */
  static final Pattern PLAIN_NUMBER = Pattern.compile("-?\\d{1,15}(\\.\\d{1,25})?(e-\\d\\d?)?");

  private static final Set<Operator> TOTAL =
      Set.of(Operator.ADD, Operator.SUBTRACT, Operator.MULTIPLY, Operator.DIVIDE);

  /** Empty unless all the named constants are such, where the others have the given values. */
  static Optional<ThresholdConstants> of(
      List<String> names,
      Map<String, String> others,
      Resolver resolver,
      RequirementSelection selection,
      SharedPlans plans) {
    Map<String, String> probed = new HashMap<>(others);
    double[] probes = new double[names.size()];
    for (int index = 0; index < probes.length; index++) {
      probes[index] = Math.E / (index + Math.PI);
      probed.put(names.get(index), Double.toString(probes[index]));
    }
    try {
      Resolver.Resolution resolved = resolver.resolve(probed);
      SpecModel model = selection.apply(resolved.model());
      SpecModel open = selection.apply(resolver.resolve(probed, names).model());
      return takesAnyValue(open)
          ? plans
              .findIfAlike(open, model, probes)
              .map(groups -> new ThresholdConstants(model, resolved.origin(), groups))
          : Optional.empty();
    } catch (VergeException mustBeKnown) {
      return Optional.empty();
    }
  }

  /** Whether no value could be refused, as by {@code clamp}, or call for other automata. */
  private static boolean takesAnyValue(SpecModel open) {
    List<Term> all = new ArrayList<>();
    List<Term> harmless = new ArrayList<>();
    for (Term root : SharedPlans.terms(open)) {
      Trees.visit(
          root,
          part -> harmless.addAll(part instanceof Formula.Compare ? Trees.terms(part) : List.of()),
          part -> {
            all.add(part);
            if (part instanceof Term.Apply it && TOTAL.contains(it.operator())) {
              harmless.addAll(it.operands());
            }
          });
    }
    return lifted(all) == lifted(harmless)
        && open.claims().stream()
            .allMatch(it -> AutomataPlan.ignores(it, Term.Lifted.class::isInstance));
  }

  private static long lifted(List<Term> terms) {
    return terms.stream().filter(Term.Lifted.class::isInstance).count();
  }
}
