package dev.verge.groups;

import dev.verge.Report;
import dev.verge.Report.DataFault;
import dev.verge.Report.Dropout;
import dev.verge.Report.Feed;
import dev.verge.Report.Misspelling;
import dev.verge.Report.Surprise;
import dev.verge.Result;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.SpecModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Makes one report of those of a run's groups. */
record ReportJoiner(SpecModel model, List<SampleGroup> groups, List<Report> reports) {

  Report join(long samples, long late) {
    Report first = reports.getFirst();
    if (isWhole() && first.faults().isEmpty()) {
      return new Report(
          samples,
          first.start(),
          first.end(),
          late,
          first.requirements(),
          first.inputs(),
          first.surprises(),
          first.faults(),
          first.actions().size() < 2 ? first.actions() : actions(),
          first.coverage());
    }
    List<Report> begun = reports.stream().filter(it -> it.samples() > 0).toList();
    return new Report(
        samples,
        begun.stream().mapToLong(Report::start).min().orElse(reports.getFirst().start()),
        begun.stream().mapToLong(Report::end).max().orElse(reports.getFirst().end()),
        late,
        results(),
        feeds(),
        surprises(),
        faults(),
        actions(),
        coverage());
  }

  /** Whether one group is the whole specification. */
  @SuppressWarnings("ReferenceEquality") // Only a shortcut.
  private boolean isWhole() {
    return groups.size() == 1 && groups.getFirst().model == model;
  }

  /** Each environment's, from the first group that has it. */
  private List<Report.StateCoverage> coverage() {
    return model.environments().stream()
        .flatMap(
            environment ->
                reports.stream()
                    .flatMap(report -> report.coverage().stream())
                    .filter(it -> it.environment().equals(environment.name()))
                    .limit(environment.states().size()))
        .toList();
  }

  /** In order of time, and at one time in the order written. */
  private List<Report.RaisedAction> actions() {
    List<String> written = model.rules().stream().map(SpecModel.Rule::action).toList();
    return reports.stream()
        .flatMap(report -> report.actions().stream())
        .sorted(
            Comparator.comparingLong(Report.RaisedAction::time)
                .thenComparingInt(action -> written.indexOf(action.name())))
        .toList();
  }

  private Map<String, Result> results() {
    Map<String, Result> all = new HashMap<>();
    for (int index = 0; index < groups.size(); index++) {
      for (String name : groups.get(index).requirements) {
        all.put(name, reports.get(index).requirement(name));
      }
    }
    Map<String, Result> ordered = new LinkedHashMap<>();
    model.reported().forEach(name -> ordered.put(name, Objects.requireNonNull(all.get(name))));
    return Collections.unmodifiableMap(ordered);
  }

  /** A group that only carries an input may have missed some of its values. */
  private List<Feed> feeds() {
    Map<String, Feed> all = new HashMap<>();
    for (int index = 0; index < groups.size(); index++) {
      for (Feed feed : reports.get(index).inputs()) {
        String input = feed.signal().name();
        if (groups.get(index).isSampled(input)
            || (!all.containsKey(input)
                && groups.get(index).model.signals().contains(feed.signal()))) {
          all.put(input, feed);
        }
      }
    }
    return model.signals().stream().map(it -> Objects.requireNonNull(all.get(it.name()))).toList();
  }

  /** Each environment's, from the first group that has it. */
  private List<Surprise> surprises() {
    List<Surprise> all = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (int index = 0; index < groups.size(); index++) {
      List<String> own =
          groups.get(index).model.environments().stream()
              .map(Environment::name)
              .filter(taken::add)
              .toList();
      reports.get(index).surprises().stream()
          .filter(it -> own.contains(it.environment()))
          .forEach(all::add);
    }
    all.sort(Comparator.comparingLong(Surprise::time));
    return List.copyOf(all);
  }

  private List<DataFault> faults() {
    Map<DataFault, Set<String>> affected = new LinkedHashMap<>();
    for (int index = 0; index < groups.size(); index++) {
      for (DataFault fault : reports.get(index).faults()) {
        Set<String> names =
            affected.computeIfAbsent(of(fault, List.of()), unused -> new HashSet<>());
        fault.requirements().stream()
            .filter(groups.get(index).requirements::contains)
            .forEach(names::add);
      }
    }
    List<DataFault> all = new ArrayList<>();
    affected.forEach(
        (fault, names) ->
            all.add(of(fault, model.reported().stream().filter(names::contains).toList())));
    return List.copyOf(all);
  }

  private static DataFault of(DataFault fault, List<String> requirements) {
    return switch (fault) {
      case Dropout it ->
          new Dropout(it.input(), it.since(), it.length(), it.beforeFirstValue(), requirements);
      case Misspelling it -> new Misspelling(it.input(), it.written(), it.found(), requirements);
    };
  }
}
