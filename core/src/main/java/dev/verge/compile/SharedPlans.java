package dev.verge.compile;

import dev.verge.groups.SampleGroups;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.LiteralLifter;
import dev.verge.lang.logic.RequirementDef;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.online.MonitorTemplate;
import dev.verge.plan.AutomataPlan;
import dev.verge.plan.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The plans that checks of one text share, whatever its constants. Each real that the first model
 * did not have is {@linkplain LiteralLifter lifted} out, and models that are then equal share a
 * plan, with its generated code. So {@code G gap > limit} has one plan for all other limits, while
 * {@code F[0, limit] p} has one for each. Threads may share this.
 */
final class SharedPlans {
  private static final int MOST_PLANS = 64;

  private final Set<Double> written = new HashSet<>();

  /** The least recently used comes first. */
  private final Map<List<Object>, SampleGroups> plans = new LinkedHashMap<>(16, 0.75f, true);

  /** A plan, and the values of its {@link Term.Lifted}s. */
  @SuppressWarnings("ArrayRecordComponent")
  record Match(SampleGroups groups, double[] values) {}

  SharedPlans(SampleGroups first) {
    SpecModel model = first.plan().model();
    visit(
        model,
        term -> {
          if (term instanceof Term.Real real) {
            written.add(real.value());
          }
        });
    plans.put(key(model), first);
  }

  /** The terms that hold all others that can be lifted, and those of the machines. */
  static List<Term> terms(SpecModel model) {
    List<Term> terms = new ArrayList<>(model.outputs().values());
    model.claims().forEach(claim -> terms.add(new Term.Truth(claim.formula())));
    model.rules().forEach(rule -> terms.addAll(Plan.terms(rule)));
    model.machines().forEach(machine -> machine.terms().forEach(terms::add));
    return terms;
  }

  private static void visit(SpecModel model, Consumer<Term> onTerm) {
    terms(model).forEach(term -> Trees.visit(term, unused -> {}, onTerm));
  }

  Match find(SpecModel model) {
    LiteralLifter lifter = new LiteralLifter(value -> !written.contains(value));
    return new Match(planned(lift(model, lifter)), lifter.values());
  }

  /** The plan of a shape, if that is what a model becomes when just these values are lifted. */
  Optional<SampleGroups> findIfAlike(SpecModel shape, SpecModel model, double[] values) {
    LiteralLifter lifter = new LiteralLifter(value -> !written.contains(value));
    Arrays.stream(values).forEach(value -> lifter.lift(new Term.Real(value)));
    return key(lift(model, lifter)).equals(key(shape))
        ? Optional.of(planned(shape))
        : Optional.empty();
  }

  private SampleGroups planned(SpecModel shape) {
    List<Object> key = key(shape);
    SampleGroups groups;
    synchronized (plans) {
      groups = plans.get(key);
    }
    if (groups == null) {
      Plan plan = SpecificationCompiler.plan(shape);
      groups = new SampleGroups(plan, new MonitorTemplate(plan));
      synchronized (plans) {
        plans.put(key, groups);
        if (plans.size() > MOST_PLANS) {
          plans.remove(plans.keySet().iterator().next());
        }
      }
    }
    return groups;
  }

  private SpecModel lift(SpecModel model, LiteralLifter lifter) {
    // Dense time and predictions reason about numbers, wherever they stand.
    boolean[] predicts = {false};
    visit(
        model,
        term ->
            predicts[0] |=
                term instanceof Term.Risk
                    || term instanceof Term.Prediction
                    || term instanceof Term.Search);
    if (predicts[0] || model.time() != SpecModel.Time.SAMPLES) {
      return model;
    }
    List<RequirementDef> claims = new ArrayList<>();
    for (RequirementDef it : model.claims()) {
      boolean lifts = hasNewReal(it) && onlyComputes(it, model);
      Formula formula = lifts ? lifter.lift(it.formula()) : it.formula();
      claims.add(
          new RequirementDef(
              it.name(), it.text(), formula, it.finite(), it.assuming(), it.chance()));
    }
    Map<String, Term> outputs = new LinkedHashMap<>();
    model.outputs().forEach((name, term) -> outputs.put(name, lifter.lift(term)));
    List<SpecModel.Rule> rules = new ArrayList<>();
    for (SpecModel.Rule it : model.rules()) {
      rules.add(
          new SpecModel.Rule(
              lifter.lift(it.condition()), it.action(), lifter.lift(it.arguments())));
    }
    return model.with(model.signals(), claims, outputs, rules, model.reported());
  }

  private boolean isNewReal(Term term) {
    return term instanceof Term.Real real && !written.contains(real.value());
  }

  private boolean hasNewReal(RequirementDef claim) {
    return Trees.contains(new Term.Truth(claim.formula()), unused -> false, this::isNewReal);
  }

  /**
   * Whether the engine of a requirement only computes with its reals, and does not reason on them.
   */
  private boolean onlyComputes(RequirementDef claim, SpecModel model) {
    return claim.chance() == null
        && claim.assuming() == null
        && !Trees.contains(
            new Term.Truth(claim.formula()), unused -> false, Term.Binder.class::isInstance)
        && (AutomataPlan.ignores(claim, this::isNewReal) || AutomataPlan.isDirect(claim, model));
  }

  /** All of a model that bears on a plan. */
  private static List<Object> key(SpecModel model) {
    return List.of(
        model.signals(),
        model.claims(),
        model.outputs(),
        model.rules(),
        model.environments(),
        model.modes(),
        model.machines(),
        model.noises(),
        model.reported(),
        model.expectations().values());
  }
}
