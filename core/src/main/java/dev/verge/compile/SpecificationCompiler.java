package dev.verge.compile;

import dev.verge.Specification;
import dev.verge.engine.probability.ProbabilityEngine;
import dev.verge.groups.SampleGroups;
import dev.verge.lang.logic.NoValueRule;
import dev.verge.lang.logic.Polarity;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.resolve.DeepStack;
import dev.verge.lang.resolve.Resolver;
import dev.verge.lang.syntax.SourceText;
import dev.verge.online.MonitorTemplate;
import dev.verge.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Compiles one text, which it parses once, for any values of its constants. */
public final class SpecificationCompiler {
  private final SourceText source;
  private final Resolver.Settings settings;
  private final RequirementSelection selection;
  private final Resolver resolver;
  private final CompiledSpecification first;
  private final Map<List<String>, Optional<ThresholdConstants>> thresholds =
      new ConcurrentHashMap<>();
  private @Nullable SharedPlans shared;

  private SpecificationCompiler(
      SourceText source, Resolver.Settings settings, RequirementSelection selection) {
    this.source = source;
    this.settings = settings;
    this.selection = selection;
    resolver = new Resolver(source, settings, false);
    Resolver.Resolution resolved = resolver.resolve(settings.constants());
    SpecModel model = selection.apply(resolved.model());
    SampleGroups groups = groups(model, settings.constants());
    first =
        new CompiledSpecification(
            this,
            settings.constants(),
            model,
            resolved.origin(),
            true,
            new SharedPlans.Match(groups, new double[0]),
            groups);
  }

  public static Specification compile(
      SourceText source, Resolver.Settings settings, RequirementSelection selection) {
    return DeepStack.call(
        source.name(), () -> new SpecificationCompiler(source, settings, selection).first);
  }

  /** The specification with these constants in place of those that the settings have. */
  Specification with(Map<String, String> constants) {
    List<String> names = new ArrayList<>();
    double[] values = new double[constants.size()];
    for (Map.Entry<String, String> constant : constants.entrySet()) {
      String text = constant.getValue();
      if (!text.equals(settings.constants().get(constant.getKey()))) {
        if (!ThresholdConstants.PLAIN_NUMBER.matcher(text).matches()) {
          return resolved(constants);
        }
        values[names.size()] = Double.parseDouble(text) + 0.0;
        names.add(constant.getKey());
      }
    }
    ThresholdConstants plain = thresholds.computeIfAbsent(names, this::thresholds).orElse(null);
    return plain == null
        ? resolved(constants)
        : new CompiledSpecification(
            this,
            constants,
            plain.model(),
            plain.origin(),
            false,
            new SharedPlans.Match(plain.groups(), values),
            null);
  }

  private Optional<ThresholdConstants> thresholds(List<String> names) {
    return DeepStack.call(
        source.name(),
        () -> ThresholdConstants.of(names, settings.constants(), resolver, selection, shared()));
  }

  /** The same, with a model of its own. */
  CompiledSpecification resolved(Map<String, String> constants) {
    return DeepStack.callIfNeeded(
        source.name(),
        () -> {
          Resolver.Resolution resolved = resolver.resolve(constants);
          SpecModel model = selection.apply(resolved.model());
          return new CompiledSpecification(
              this, constants, model, resolved.origin(), true, shared().find(model), null);
        });
  }

  Polarity polarity(Map<String, String> constants, String constant, List<String> requirements) {
    return DeepStack.call(
        source.name(), () -> resolver.polarity(constants, constant, requirements));
  }

  synchronized SharedPlans shared() {
    if (shared == null) {
      shared = new SharedPlans(first.groups());
    }
    return shared;
  }

  /** The plans that have all of a model's literals in place. */
  SampleGroups literalGroups(SpecModel model, Map<String, String> constants) {
    return DeepStack.call(source.name(), () -> groups(model, constants));
  }

  private SampleGroups groups(SpecModel model, Map<String, String> constants) {
    Plan plan = plan(model);
    return new SampleGroups(plan, new MonitorTemplate(plan, () -> asFirstReleased(constants)));
  }

  static Plan plan(SpecModel model) {
    return Plan.of(model, ProbabilityEngine.RISK);
  }

  /** The plan that the first release made, whose state its snapshots hold. */
  private Plan asFirstReleased(Map<String, String> constants) {
    return DeepStack.call(
        source.name(),
        () -> {
          SpecModel old = new Resolver(source, settings, true).resolve(constants).model();
          return Plan.of(selection.apply(old), ProbabilityEngine.RISK, NoValueRule.FIRST_RELEASE);
        });
  }
}
