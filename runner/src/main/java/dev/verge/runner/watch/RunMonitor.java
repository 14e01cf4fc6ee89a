package dev.verge.runner.watch;

import dev.verge.Hops;
import dev.verge.Input;
import dev.verge.Log;
import dev.verge.Output;
import dev.verge.Report;
import dev.verge.Requirement;
import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.groups.GroupedMonitor;
import dev.verge.logs.LiveRows;
import dev.verge.runner.report.StepEvents;
import dev.verge.runner.report.StepEvents.Episode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A monitor with its handles, and what its latest step raised. It holds one run at a time. */
final class RunMonitor {
  final GroupedMonitor monitor;
  final List<Requirement> requirements;
  final List<Output> outputs;
  final List<Report.RaisedAction> actions = new ArrayList<>();
  final List<Episode> episodes = new ArrayList<>();

  /** By requirement, whether the step changed its verdict. */
  final boolean[] changed;

  /** Whether there are actions or episodes: among many keys, looking would miss the cache twice. */
  boolean eventful;

  StepEvents.Cause cause = StepEvents.Cause.SAMPLE;

  private final Input[] inputs;

  /** The columns are those of the rows that it will be given. */
  RunMonitor(GroupedMonitor monitor, Specification specification, List<Signal> columns) {
    this.monitor = monitor;
    inputs = columns.stream().map(column -> monitor.input(column.name())).toArray(Input[]::new);
    requirements = specification.requirements().stream().map(monitor::requirement).toList();
    outputs = specification.outputs().stream().map(monitor::output).toList();
    changed = new boolean[requirements.size()];
    for (String name : specification.actions()) {
      monitor.onAction(name, action -> eventful |= actions.add(StepEvents.copyOf(action)));
    }
    requirements.forEach(requirement -> requirement.onEpisode(new Episodes(requirement)));
  }

  /** Sets the inputs that have a value in a row. */
  void feed(LiveRows arrivals, int row) {
    for (int input = 0; input < inputs.length; input++) {
      Log.Column column = arrivals.column(input);
      if (!(column instanceof Log.Reals numbers)) {
        inputs[input].set(column, row);
      } else if (numbers.has(row)) {
        inputs[input].set(numbers.values()[row]);
      }
    }
  }

  void clearEvents() {
    if (eventful) {
      actions.clear();
      episodes.clear();
      eventful = false;
    }
  }

  private final class Episodes implements Requirement.EpisodeListener {
    private final String name;

    Episodes(Requirement requirement) {
      name = requirement.name();
    }

    @Override
    public void started(long start) {
      started(start, Map.of());
    }

    @Override
    public void ended(
        long start, long end, double robustness, double margin, Map<String, String> objects) {
      eventful |=
          episodes.add(
              new Episode(
                  name, start, OptionalLong.of(end), robustness, margin, null, null, objects));
    }

    @Override
    public void started(long start, Map<String, String> objects) {
      eventful |=
          episodes.add(
              new Episode(
                  name, start, OptionalLong.empty(), Double.NaN, Double.NaN, null, null, objects));
    }

    @Override
    public void ended(long start, long end, double robustness) {
      ended(start, end, robustness, robustness, null, null);
    }

    @Override
    public void ended(
        long start,
        long end,
        double robustness,
        double margin,
        @Nullable Hops hops,
        @Nullable Hops marginHops) {
      eventful |=
          episodes.add(
              new Episode(
                  name,
                  start,
                  OptionalLong.of(end),
                  robustness,
                  margin,
                  hops,
                  marginHops,
                  Map.of()));
    }
  }
}
