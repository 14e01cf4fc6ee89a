package dev.verge.groups;

import dev.verge.Action;
import dev.verge.Input;
import dev.verge.Options;
import dev.verge.Output;
import dev.verge.Report;
import dev.verge.Requirement;
import dev.verge.VergeException;
import dev.verge.engine.clock.RecordingClock;
import dev.verge.engine.signal.ClockSamples;
import dev.verge.engine.state.Snapshot;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.StateCopy;
import dev.verge.groups.GroupedMonitor.Role;
import dev.verge.lang.logic.SpecModel;
import dev.verge.online.LiveMonitor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The monitors of one run under one {@link Grouping}, and the clock that they share. */
final class GroupMonitors {
  /** As {@link SampleGroups#copiesOf}. */
  final boolean copied;

  final RecordingClock clock = new RecordingClock();
  final LiveMonitor[] monitors;
  private final SampleGroups all;
  private final Options options;
  private final SpecModel model;
  private final List<SampleGroup> groups;
  private final boolean judgesSilence;
  private final Role[] roles;

  // Handles, by their place in the whole specification. Each is looked up when first used.
  private final Input[] @Nullable [] inputs;
  private final @Nullable Requirement[] requirements;
  private final @Nullable Output[] outputs;

  private final ActionOrder actions = new ActionOrder();
  private long late;

  GroupMonitors(SampleGroups all, Grouping grouping, boolean copied, Options options) {
    this.all = all;
    this.copied = copied;
    this.options = options;
    model = all.model;
    groups = copied ? all.copiesOf(grouping) : all.of(grouping);
    monitors = new LiveMonitor[groups.size()];
    boolean silence = false;
    for (int index = 0; index < monitors.length; index++) {
      monitors[index] = new LiveMonitor(groups.get(index).template, options, clock);
      silence |= !groups.get(index).plan.sampleRule().silence().isEmpty();
    }
    judgesSilence = silence;
    roles = new Role[monitors.length];
    inputs = new Input[model.signals().size()][];
    requirements = new Requirement[model.reported().size()];
    outputs = new Output[model.outputs().size()];
  }

  /** An input's handle in each group that reads it. */
  Input[] input(int index) {
    Input[] found = inputs[index];
    return found != null ? found : findInput(index);
  }

  private Input[] findInput(int index) {
    String name = model.signals().get(index).name();
    List<Input> ports = new ArrayList<>(monitors.length);
    for (LiveMonitor monitor : having(it -> it.reads.contains(name))) {
      ports.add(monitor.input(name));
    }
    Input[] found = ports.toArray(new Input[0]);
    inputs[index] = found;
    return found;
  }

  Requirement requirement(int index) {
    Requirement found = requirements[index];
    if (found == null) {
      found = owner(model.reported().get(index)).requirement(model.reported().get(index));
      requirements[index] = found;
    }
    return found;
  }

  Output output(int index) {
    Output found = outputs[index];
    if (found == null) {
      String name = List.copyOf(model.outputs().keySet()).get(index);
      found = having(it -> it.model.outputs().containsKey(name)).getFirst().output(name);
      outputs[index] = found;
    }
    return found;
  }

  LiveMonitor owner(String requirement) {
    return having(it -> it.requirements.contains(requirement)).getFirst();
  }

  void onAction(String name, Consumer<Action> handler) {
    for (int rule = 0; rule < model.rules().size(); rule++) {
      for (int group = 0;
          model.rules().get(rule).action().equals(name) && group < monitors.length;
          group++) {
        int place = groups.get(group).placeOf(model.rules().get(rule));
        if (place >= 0) {

          monitors[group].onRule(place, actions.listen(rule, handler));
        }
      }
    }
  }

  private List<LiveMonitor> having(Predicate<SampleGroup> test) {
    List<LiveMonitor> found = new ArrayList<>(monitors.length);
    for (int index = 0; index < monitors.length; index++) {
      if (test.test(groups.get(index))) {
        found.add(monitors[index]);
      }
    }
    return found;
  }

  boolean step(long nanos, GroupedMonitor.Row row) {
    while (sampleInSilence(nanos) != ClockSamples.NONE) {
      // Handlers hear of the groups' silences in order of time.
    }
    for (int index = 0; index < monitors.length; index++) {
      roles[index] = row.roleFor(groups.get(index).sampled);
      if (roles[index] == Role.FOREIGN) {
        // A row of its own may follow at this instant, and end a silence at the one before.
        monitors[index].advance(nanos - 2);
      }
    }
    actions.hold();
    boolean wasLate = false;
    for (int index = 0; index < monitors.length; index++) {
      LiveMonitor monitor = monitors[index];
      long before = monitor.lateSamples();
      switch (roles[index]) {
        case LAST -> monitor.step(nanos);
        case TIED -> monitor.stepTied(nanos);

        case FOREIGN, MERGED -> {}
      }
      wasLate |= monitor.lateSamples() > before;
    }
    clock.tick(nanos);
    late += wasLate ? 1 : 0;
    actions.release();
    return wasLate;
  }

  long sampleInSilence(long before) {
    long earliest = before;
    for (int index = 0; judgesSilence && index < monitors.length; index++) {
      long time = monitors[index].nextClockSample(before);
      earliest = time == ClockSamples.NONE ? earliest : Math.min(earliest, time);
    }
    if (earliest == before) {
      return ClockSamples.NONE;
    }
    for (LiveMonitor monitor : monitors) {
      if (monitor.nextClockSample(before) == earliest) {
        monitor.sampleByClock(earliest);
      }
    }
    return earliest;
  }

  long time() {
    long time = clock.end();
    for (LiveMonitor monitor : monitors) {
      time = monitor.hasBegun() ? Math.max(time, monitor.time()) : time;
    }
    return time;
  }

  Report report() {
    long end = time();
    List<Report> reports = new ArrayList<>(monitors.length);
    for (LiveMonitor monitor : monitors) {
      reports.add(monitor.report(end));
    }
    return new ReportJoiner(model, groups, reports).join(clock.rows(), late);
  }

  void reset() {
    Arrays.stream(monitors).forEach(LiveMonitor::reset);
    StateCopy.of(new RecordingClock()).restore(clock);
    late = 0;
  }

  byte[] snapshot() {
    return Snapshot.save(this::transfer, identity());
  }

  /** Whether the run in a snapshot goes on from one of version 1. */
  boolean isOfCopies(byte[] snapshot) {
    return Snapshot.firstValue(snapshot, identity()) == 1;
  }

  void restore(byte[] snapshot) {
    if (Snapshot.isOfFirstRelease(snapshot)) {
      StateCopy before = StateCopy.of(this::transfer);
      try {
        Arrays.stream(monitors).forEach(monitor -> monitor.restore(snapshot));
      } catch (VergeException refused) {
        before.restore(this::transfer);
        throw refused;
      }
      Report report = monitors[0].report();
      clock.resume(report.start(), report.end(), report.samples());
      late = report.lateSamples();
    } else {
      Snapshot.restore(snapshot, this::transfer, identity());
    }
  }

  long identity() {
    boolean draws = false;
    for (LiveMonitor monitor : monitors) {
      draws |= monitor.draws();
    }
    return all.template.identity(draws, options);
  }

  void transfer(StateChannel channel) {
    channel.pass(copied ? 1L : 0L);
    clock.transfer(channel);
    late = channel.pass(late);
    for (LiveMonitor monitor : monitors) {
      monitor.transferMarked(channel);
    }
  }
}
