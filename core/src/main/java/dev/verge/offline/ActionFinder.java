package dev.verge.offline;

import dev.verge.Input;
import dev.verge.Log;
import dev.verge.Options;
import dev.verge.Output;
import dev.verge.Report.RaisedAction;
import dev.verge.Signal;
import dev.verge.engine.clock.RecordingClock;
import dev.verge.online.ChunkRules;
import dev.verge.online.LiveMonitor;
import dev.verge.online.MonitorTemplate;
import dev.verge.plan.CurrentSample;
import dev.verge.plan.Plan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The actions that a monitor would have raised on a log. The rules run on the check's own columns
 * if they can. Where something may happen between the rows, a monitor is fed the rows beside the
 * check.
 */
final class ActionFinder {
  private final Plan plan;
  private final Options options;
  private List<RaisedAction> raised = new ArrayList<>();
  private final @Nullable ChunkRules onColumns;
  private final @Nullable LiveMonitor monitor;

  ActionFinder(
      Plan plan, CurrentSample present, Options options, RecordingClock clock, ChunkBuilder rows) {
    this.plan = plan;
    this.options = options;
    boolean rowsOnly = !clock.hasSeveralTopics() && plan.sampleRule().silence().isEmpty();
    onColumns = rowsOnly ? ChunkRules.of(plan, present, options).orElse(null) : null;
    monitor = onColumns == null ? newMonitor(clock) : null;
    ChunkRules rules = onColumns;
    if (rules != null && rules.needsRows()) {
      rows.observe(time -> rules.sample(rows.values(), rows.presentRow()));
    }
  }

  /** Forgets the last log. */
  void reset() {
    raised = new ArrayList<>();
    if (monitor != null) {
      monitor.reset();
    } else if (onColumns != null) {
      onColumns.reset();
    }
  }

  private LiveMonitor newMonitor(RecordingClock clock) {
    LiveMonitor made = new LiveMonitor(new MonitorTemplate(plan), options, clock);
    for (String name : plan.rules().stream().map(Plan.Rule::action).distinct().toList()) {
      made.onAction(
          name,
          action -> {
            List<@Nullable Object> arguments = new ArrayList<>();
            for (Output argument : action.arguments()) {
              arguments.add(argument.exact());
            }
            raised.add(
                new RaisedAction(
                    action.time(),
                    name,
                    Collections.unmodifiableList(arguments),
                    action.objects()));
          });
    }
    return made;
  }

  private boolean isFull() {
    return raised.size() >= options.listLimit();
  }

  /**
   * Takes a piece of the log, after its chunks. {@code clock} has the times of all topics' rows.
   */
  void add(Log log, long[] clock) {
    if (monitor == null) {
      return;
    }
    List<Signal> fed =
        plan.model().signals().stream()
            .filter(signal -> signal.isFed() && log.columns().containsKey(signal.name()))
            .toList();
    Input[] inputs = fed.stream().map(signal -> monitor.input(signal.name())).toArray(Input[]::new);
    Log.Column[] columns =
        fed.stream().map(signal -> log.columns().get(signal.name())).toArray(Log.Column[]::new);
    long[] times = log.times();
    int tick = 0;
    for (int row = 0; row <= times.length && !isFull(); row++) {
      for (; tick < clock.length && (row == times.length || clock[tick] < times[row]); tick++) {
        // As in a stream: a row of its own at that instant could end a silence at the one before.
        // What is raised then has the time of the other topic's row.
        long until = clock[tick] - 2;
        int earlier = raised.size();
        monitor.advance(until);
        for (int index = earlier; index < raised.size(); index++) {
          RaisedAction action = raised.get(index);
          if (action.time() == until) {
            raised.set(index, new RaisedAction(until + 2, action.name(), action.arguments()));
          }
        }
      }
      if (row < times.length) {
        for (int input = 0; input < inputs.length; input++) {
          inputs[input].set(columns[input], row);
        }
        if (row + 1 < times.length && times[row + 1] == times[row]) {
          monitor.stepTied(times[row]);
        } else {
          monitor.step(times[row]);
        }
      }
    }
  }

  /** Takes a chunk. */
  void add(ChunkBuilder rows) {
    if (onColumns != null && !isFull()) {
      onColumns.add(rows, rows.values(), rows::sample, raised);
    }
  }

  /** Ends the log, whose clock ran until that time. */
  List<RaisedAction> finish(long end) {
    if (monitor != null && !isFull()) {
      monitor.endSilence(end);
    }
    return Collections.unmodifiableList(
        raised.subList(0, Math.min(raised.size(), options.listLimit())));
  }
}
