package dev.verge.groups;

import dev.verge.Checker;
import dev.verge.Monitor;
import dev.verge.Options;
import dev.verge.engine.clock.InputGroup;
import dev.verge.lang.logic.SpecModel;
import dev.verge.offline.CheckTemplate;
import dev.verge.offline.LogChecker;
import dev.verge.online.LiveMonitor;
import dev.verge.online.MonitorTemplate;
import dev.verge.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** A specification's groups, which are worked out when first needed. Threads may share it. */
public final class SampleGroups {
  final SpecModel model;
  final MonitorTemplate template;
  private final Plan whole;
  private final List<SampleGroup> unsplit;
  private final Map<Grouping, List<SampleGroup>> known = new ConcurrentHashMap<>();
  private final Map<Grouping, List<SampleGroup>> copies = new ConcurrentHashMap<>();

  public SampleGroups(Plan whole, MonitorTemplate template) {
    this.whole = whole;
    this.template = template;
    model = whole.model();
    unsplit = List.of(new SampleGroup(model, model, whole, template, Set.copyOf(model.reported())));
  }

  /** The plan of the whole specification. */
  public Plan plan() {
    return whole;
  }

  List<SampleGroup> of(Grouping grouping) {
    if (grouping == Grouping.ONE_TABLE && whole.sampleRule().silence().inOneTable().isEmpty()) {
      return unsplit;
    }
    return known.computeIfAbsent(
        grouping,
        unused -> {
          List<SampleGroup> groups = new GroupBuilder(whole, grouping).build();
          return groups.isEmpty() ? unsplit : groups;
        });
  }

  /**
   * The same groups for a run that goes on from a snapshot of version 1. That has the state of the
   * whole plan, so each group takes a copy.
   */
  List<SampleGroup> copiesOf(Grouping grouping) {
    return of(grouping).equals(unsplit)
        ? unsplit
        : copies.computeIfAbsent(
            grouping,
            unused -> of(grouping).stream().map(it -> it.withCopyOf(whole, template)).toList());
  }

  /** A monitor each of whose steps is a sample for every requirement. */
  public Monitor newMonitor(Options options) {
    whole.catalog().requireReachableThresholds(options);
    return of(Grouping.ONE_TABLE).equals(unsplit)
        ? new LiveMonitor(template, options)
        : newMonitor(Grouping.ONE_TABLE, options);
  }

  public GroupedMonitor newMonitor(Grouping grouping, Options options) {
    whole.catalog().requireReachableThresholds(options);
    return new GroupedMonitor(this, grouping, options);
  }

  /**
   * A checker each of whose rows is a sample for every requirement.
   *
   * @param completion gives a plan the values of its lifted literals
   */
  public Checker newChecker(Options options, UnaryOperator<CheckTemplate> completion) {
    whole.catalog().requireReachableThresholds(options);
    List<SampleGroup> groups = of(Grouping.ONE_TABLE);
    return groups.equals(unsplit)
        ? new LogChecker(completion.apply(unsplit.getFirst().checks), options)
        : new GroupedChecker(model, groups, options, completion);
  }

  /** The plans of a monitor each of whose steps is a sample for every requirement. */
  public List<Plan> tablePlans() {
    return of(Grouping.ONE_TABLE).stream().map(group -> group.plan).toList();
  }

  /** The requirements that one of those reports, by its place. Others may read them too. */
  public Set<String> reportedBy(int tablePlan) {
    return of(Grouping.ONE_TABLE).get(tablePlan).requirements;
  }

  /** The groups for which a file's rows are to be sorted out. */
  public List<InputGroup> inputGroups() {
    return of(Grouping.RECORDING).stream().map(SampleGroup::inputs).toList();
  }

  /** A checker for rows that have been sorted out by {@link #inputGroups}. */
  public GroupedChecker newRecordingChecker(
      Options options, UnaryOperator<CheckTemplate> completion) {
    whole.catalog().requireReachableThresholds(options);
    return new GroupedChecker(model, of(Grouping.RECORDING), options, completion);
  }
}
