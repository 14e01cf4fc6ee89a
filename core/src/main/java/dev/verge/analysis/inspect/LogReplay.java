package dev.verge.analysis.inspect;

import dev.verge.Options;
import dev.verge.engine.clock.RecordedRows;
import dev.verge.lang.logic.RequirementDef;
import dev.verge.plan.Plan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Runs live monitors over a recorded log, to read their {@link PlottedQuantity}s as time goes on.
 */
public final class LogReplay {
  /** Takes a reading of one of the gauges. Each gauge's times never fall. */
  @FunctionalInterface
  public interface Listener {
    void read(PlottedQuantity gauge, long time, double value);
  }

  private final List<GroupReplay> groups = new ArrayList<>();
  private final List<PlottedQuantity> gauges = new ArrayList<>();
  private final Listener listener;

  LogReplay(List<GroupScope> scopes, Options options, boolean chances, Listener listener) {
    this.listener = listener;
    List<List<PlottedQuantity>> byGroup = new ArrayList<>();
    for (GroupScope scope : scopes) {
      List<RequirementDef> claims =
          scope.model().claims().stream().map(it -> chances ? it : withoutChance(it)).toList();
      PlottedQuantities chosen =
          new PlottedQuantities(scope.model(), scope.group().requirements(), chances);
      Plan plan = scope.plan(claims, chosen.outputs(), scope.model().rules());
      List<PlottedQuantity> own = new ArrayList<>();
      groups.add(
          new GroupReplay(scope, plan, options, (time, sampled) -> read(own, time, sampled)));
      own.addAll(chosen.on(groups.getLast().monitor));
      byGroup.add(own);
    }
    // What bears on no requirement of a group is shown only if no other group shows it.
    Set<List<Object>> shown = new HashSet<>();
    byGroup.stream()
        .flatMap(List::stream)
        .filter(it -> !it.requirements().isEmpty())
        .forEach(it -> shown.add(subject(it)));
    for (List<PlottedQuantity> own : byGroup) {
      own.removeIf(
          it ->
              it.requirements().isEmpty()
                  && it.kind() != PlottedQuantity.Kind.ACTION
                  && !shown.add(subject(it)));
      gauges.addAll(own);
    }
  }

  private static RequirementDef withoutChance(RequirementDef it) {
    return new RequirementDef(it.name(), it.text(), it.formula(), it.finite(), it.assuming(), null);
  }

  private static List<Object> subject(PlottedQuantity gauge) {
    return List.of(gauge.kind(), gauge.name(), gauge.group());
  }

  private void read(List<PlottedQuantity> own, long time, boolean sampled) {
    for (PlottedQuantity gauge : own) {
      if (sampled || gauge.kind() != PlottedQuantity.Kind.INPUT) {
        listener.read(gauge, time, gauge.reading().getAsDouble());
      }
    }
  }

  /** An input has one for each set of samples at which requirements read it. */
  public List<PlottedQuantity> gauges() {
    return gauges;
  }

  public void add(RecordedRows rows) {
    groups.forEach(group -> group.add(rows));
  }

  public void finish() {
    groups.forEach(GroupReplay::finish);
  }
}
