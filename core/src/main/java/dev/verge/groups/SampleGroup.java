package dev.verge.groups;

import dev.verge.Signal;
import dev.verge.engine.clock.InputGroup;
import dev.verge.lang.logic.SpecModel;
import dev.verge.offline.CheckTemplate;
import dev.verge.online.MonitorTemplate;
import dev.verge.plan.Plan;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Requirements, outputs and rules that have the same samples, and the plan that runs them. */
final class SampleGroup {
  /** The slice of the specification that it stands for. */
  final SpecModel model;

  final Plan plan;
  final MonitorTemplate template;
  final CheckTemplate checks;

  /** The requirements that it reports. Its plan may have more, which these or its rules read. */
  final Set<String> requirements;

  /** The names of its inputs. */
  final Set<String> reads;

  /** The inputs that decide its samples, by their place among all that are fed. */
  final int[] sampled;

  SampleGroup(
      SpecModel whole,
      SpecModel model,
      Plan plan,
      MonitorTemplate template,
      Set<String> requirements) {
    this.model = model;
    this.plan = plan;
    this.template = template;
    checks = new CheckTemplate(plan);
    this.requirements = Set.copyOf(requirements);
    reads = Set.copyOf(model.signals().stream().map(Signal::name).toList());
    List<Signal> fed = whole.signals().stream().filter(Signal::isFed).toList();
    sampled = IntStream.range(0, fed.size()).filter(it -> isSampled(fed.get(it).name())).toArray();
  }

  /**
   * The same group with the plan of the whole specification, of which it uses only its own part.
   */
  SampleGroup withCopyOf(Plan whole, MonitorTemplate its) {
    Plan copy = whole.onSamplesOf(plan);
    return new SampleGroup(whole.model(), model, copy, its.of(copy), requirements);
  }

  /** The place of one of its rules in its plan; -1 for the rule of another group. */
  @SuppressWarnings("ReferenceEquality") // A rule may be written twice.
  int placeOf(SpecModel.Rule rule) {
    List<SpecModel.Rule> planned = plan.model().rules();
    boolean own = model.rules().stream().anyMatch(it -> it == rule);
    return IntStream.range(0, own ? planned.size() : 0)
        .filter(it -> planned.get(it) == rule)
        .findFirst()
        .orElse(-1);
  }

  boolean isSampled(String input) {
    return plan.sampleRule().inputs().contains(input);
  }

  InputGroup inputs() {
    List<String> fed = model.signals().stream().filter(Signal::isFed).map(Signal::name).toList();
    return new InputGroup(
        fed.stream().filter(this::isSampled).toList(),
        fed.stream().filter(input -> !isSampled(input)).toList());
  }
}
