package dev.verge.groups;

import dev.verge.Checker;
import dev.verge.Log;
import dev.verge.Options;
import dev.verge.Report;
import dev.verge.engine.clock.RecordedRows;
import dev.verge.engine.clock.RecordingClock;
import dev.verge.engine.clock.RecordingPacer;
import dev.verge.lang.logic.SpecModel;
import dev.verge.offline.CheckTemplate;
import dev.verge.offline.LogChecker;
import java.util.List;
import java.util.function.UnaryOperator;

/** Checks one run with a checker for each group. */
public final class GroupedChecker implements Checker {
  private final SpecModel model;
  private final List<SampleGroup> groups;
  private final RecordingClock clock = new RecordingClock();
  private final List<LogChecker> checkers;
  private final RecordingPacer pacer = new RecordingPacer(clock, this::check);
  private long samples;

  GroupedChecker(
      SpecModel model,
      List<SampleGroup> groups,
      Options options,
      UnaryOperator<CheckTemplate> completion) {
    this.model = model;
    this.groups = groups;
    checkers =
        groups.stream()
            .map(group -> new LogChecker(completion.apply(group.checks), options, clock))
            .toList();
  }

  @Override
  public void add(Log log) {
    samples += log.size();
    checkers.forEach(checker -> checker.add(log));
  }

  /** Adds the next rows of a file. */
  public void add(RecordedRows rows) {
    samples += rows.all().size();
    pacer.add(rows);
  }

  private void check(RecordedRows rows) {
    for (int group = 0; group < checkers.size(); group++) {
      checkers.get(group).add(rows.byGroup().get(group), rows.all().times());
    }
  }

  @Override
  public Report finish() {
    pacer.finish();
    List<Report> reports = checkers.stream().map(LogChecker::finish).toList();
    return new ReportJoiner(model, groups, reports).join(samples, 0);
  }
}
