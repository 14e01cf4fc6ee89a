package dev.verge.engine.statechart;

import dev.verge.Result;
import dev.verge.Result.Pending;
import dev.verge.Verdict;
import dev.verge.engine.result.ResultBuilder;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;

/** What a run has shown of one machine. */
public final class MachineStatus implements Stateful {
  private final Chart chart;
  private final int machine;
  private final ConfigurationSet configs;
  private final ChartInputs imports;
  private final boolean canFail;

  private long failures;
  private long suspicions;
  private long decidedAt;

  /** The error state whose entry decided the verdict. */
  private int culprit;

  MachineStatus(Chart chart, int machine, ConfigurationSet configs, ChartInputs imports) {
    this.chart = chart;
    this.machine = machine;
    this.configs = configs;
    this.imports = imports;
    canFail =
        chart.states().stream().anyMatch(state -> state.machine() == machine && state.error());
  }

  /** Takes note of the error states that the configurations entered at an instant. */
  void review(long time) {
    int entering = 0;
    int state = Chart.NONE;
    for (int index = 0; index < configs.size(); index++) {
      int[] errors = configs.get(index).errors;
      if (errors[machine] != Chart.NONE) {
        entering++;
        state = errors[machine];
        errors[machine] = Chart.NONE;
      }
    }
    if (entering == 0) {
      return;
    }
    if (failures == 0 && configs.failures(machine) == configs.size()) {
      decidedAt = time;
      culprit = state;
      failures++;
    } else if (entering == configs.size()) {
      failures++;
    } else {
      suspicions++;
    }
  }

  public Verdict verdict() {
    if (failures > 0) {
      return Verdict.VIOLATED;
    }
    return suspicions > 0 || isBlind() ? Verdict.UNKNOWN : Verdict.CURRENTLY_SATISFIED;
  }

  /**
   * Whether it could fail unnoticed: an input has had no value yet, or the configurations are lost.
   */
  public boolean isBlind() {
    return !imports.hasSampled()
        || !imports.have(chart.machines().get(machine).inputs())
        || (canFail && configs.size() == 0);
  }

  /** At how many instants it has certainly entered an error state. */
  public long failures() {
    return failures;
  }

  /** At how many instants it entered one in some configurations only. */
  public long suspicions() {
    return suspicions;
  }

  /** A machine has no episodes and no series. */
  Result result() {
    List<Pending> pending = pending();
    ResultBuilder draft =
        new ResultBuilder(
            verdict(),
            failures > 0 ? OptionalLong.of(decidedAt) : OptionalLong.empty(),
            robustness(),
            !pending.isEmpty());
    draft.pending = pending;
    draft.notes = notes();
    return draft.result();
  }

  /** An infinity with the verdict's sign, or NaN. */
  private double robustness() {
    return switch (verdict()) {
      case VIOLATED -> Double.NEGATIVE_INFINITY;
      case UNKNOWN -> Double.NaN;
      default -> Double.POSITIVE_INFINITY;
    };
  }

  /** The deadlines that are running in any configuration, earliest first. */
  private List<Pending> pending() {
    List<Pending> pending = new ArrayList<>();
    for (int index = 0; index < configs.size(); index++) {
      for (int timer : chart.machines().get(machine).deadlines()) {
        long due = configs.get(index).timers.due(timer);
        if (due != TimerHeap.NEVER) {
          pending.add(new Pending(due - chart.timers().get(timer).nanos(), OptionalLong.of(due)));
        }
      }
    }
    return pending.stream()
        .distinct()
        .sorted(Comparator.comparingLong(each -> each.deadline().orElseThrow()))
        .limit(Result.MAX_PENDING)
        .toList();
  }

  /** The reasons for the verdict, in words. */
  private List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (failures > 0) {
      notes.add(
          "entered the error state '"
              + chart.states().get(culprit).name()
              + (failures == 1 ? "'" : "'; " + failures + " errors in all"));
    } else if (suspicions > 0) {
      notes.add("missing data leaves open whether it entered an error state");
    }
    if (configs.size() == 0) {
      notes.add("missing data left too many possibilities, so it was not followed to the end");
    }
    return notes;
  }

  @Override
  public void transfer(StateChannel channel) {
    failures = channel.pass(failures);
    suspicions = channel.pass(suspicions);
    decidedAt = channel.pass(decidedAt);
    culprit = channel.pass(culprit);
  }
}
