package dev.verge.groups;

import dev.verge.Action;
import dev.verge.Input;
import dev.verge.Monitor;
import dev.verge.Options;
import dev.verge.Output;
import dev.verge.Report;
import dev.verge.Requirement;
import dev.verge.engine.clock.RecordingSpan;
import dev.verge.engine.signal.ClockSamples;
import dev.verge.engine.state.Snapshot;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.StateSwapper;
import dev.verge.engine.state.Stateful;
import dev.verge.online.LiveMonitor;
import dev.verge.plan.RunErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Follows one run with a monitor for each group. */
public final class GroupedMonitor implements Monitor, Stateful {
  /** What a row is to one group. */
  public enum Role {
    /** It is from another topic, and only moves the clock. */
    FOREIGN,
    /** It is part of a sample that a later row of its instant completes. */
    MERGED,
    /** It is a sample, and another will follow at the same instant. */
    TIED,
    /** It is the last sample of its instant. */
    LAST
  }

  /** A row of a stream, whose values have been set. */
  @FunctionalInterface
  public interface Row {
    /** Its role for the group with these inputs, by their place among those that are fed. */
    Role roleFor(int[] inputs);
  }

  /** What {@link #sampleInSilence} gives if the clock makes no sample. */
  public static final long NONE = ClockSamples.NONE;

  /** Past this, an advance is left to each group, which refuses timers that never rest. */
  private static final long MOST_STOPS = 1_000_000;

  private final SampleGroups groups;
  private final Grouping grouping;
  private final Options options;

  /** What callers have asked for, to be asked again if the monitors are replaced. */
  private final List<Consumer<GroupMonitors>> subscriptions = new ArrayList<>();

  private GroupMonitors current;

  GroupedMonitor(SampleGroups groups, Grouping grouping, Options options) {
    this.groups = groups;
    this.grouping = grouping;
    this.options = options;
    current = new GroupMonitors(groups, grouping, false, options);
  }

  GroupMonitors current() {
    return current;
  }

  void subscribe(Consumer<GroupMonitors> subscription) {
    subscription.accept(current);
    subscriptions.add(subscription);
  }

  @Override
  public Input input(String name) {
    int index = RunErrors.find("input", name, groups.template.inputs);
    return new GroupedInput(this, index, current.input(index)[0].signal());
  }

  @Override
  public Requirement requirement(String name) {
    return new GroupedRequirement(
        this, RunErrors.find("requirement", name, groups.model.reported()));
  }

  @Override
  public Output output(String name) {
    return new GroupedOutput(
        this, RunErrors.find("output", name, List.copyOf(groups.model.outputs().keySet())));
  }

  @Override
  public void onAction(String name, Consumer<Action> handler) {
    RunErrors.find("action", name, groups.model.rules().stream().map(it -> it.action()).toList());
    subscribe(monitors -> monitors.onAction(name, handler));
  }

  @Override
  public void onEnter(String machine, String state, LongConsumer handler) {
    RunErrors.find(
        "machine", machine, groups.model.machines().stream().map(it -> it.name()).toList());
    subscribe(monitors -> monitors.owner(machine).onEnter(machine, state, handler));
  }

  @Override
  public void step(long nanos) {
    step(nanos, inputs -> Role.LAST);
  }

  @Override
  public void stepTied(long nanos) {
    step(nanos, inputs -> Role.TIED);
  }

  /** Takes a row that may be a sample for some groups only. Returns whether it came late. */
  public boolean step(long nanos, Row row) {
    return current.step(nanos, row);
  }

  /**
   * Makes the earliest of the samples that the clock makes before a row whose values have been set.
   * A step makes them all, so this is for those who want to look at each.
   *
   * @return its time, or {@link #NONE}
   */
  public long sampleInSilence(long before) {
    return current.sampleInSilence(before);
  }

  /** Says what is known of the recording, before a row is taken. */
  public void expect(RecordingSpan span) {
    current.clock.expect(span);
  }

  /** Ends every silence at the end of the recording, which is no earlier than the clock. */
  public void endSilence(long end) {
    for (LiveMonitor monitor : current.monitors) {
      monitor.endSilence(end);
    }
  }

  @Override
  public void advance(long nanos) {
    // From timer to timer, so that handlers hear of the groups' timers in order of time.
    for (long stops = 1, until = Long.MIN_VALUE; until < nanos; stops++) {
      long reached = until;
      until = nanos;
      for (LiveMonitor monitor : current.monitors) {
        long timer = monitor.nextTimer();
        until = timer > reached && stops < MOST_STOPS ? Math.min(until, timer) : until;
      }
      for (LiveMonitor monitor : current.monitors) {
        monitor.advance(until);
      }
    }
  }

  @Override
  public void finish() {
    endSilence(time());
    for (LiveMonitor monitor : current.monitors) {
      monitor.finish();
    }
  }

  @Override
  public long time() {
    return current.time();
  }

  @Override
  public Report report() {
    return current.report();
  }

  @Override
  public void reset() {
    if (current.copied) {
      current = subscribed(false);
    } else {
      current.reset();
    }
  }

  @Override
  public byte[] snapshot() {
    return current.snapshot();
  }

  @Override
  public void restore(byte[] snapshot) {
    boolean copied = Snapshot.isOfFirstRelease(snapshot) || current.isOfCopies(snapshot);
    GroupMonitors target = copied == current.copied ? current : subscribed(copied);
    target.restore(snapshot);
    current = target;
  }

  /** Whether its run goes on from a snapshot of version 1, and so has a layout of its own. */
  public boolean isFromFirstRelease() {
    return current.copied;
  }

  /** Lets runs that are not from that release take turns on this monitor. */
  public StateSwapper newSwapper() {
    return new StateSwapper(this, current.identity());
  }

  @Override
  public void transfer(StateChannel channel) {
    current.transfer(channel);
  }

  private GroupMonitors subscribed(boolean copied) {
    GroupMonitors monitors = new GroupMonitors(groups, grouping, copied, options);
    subscriptions.forEach(subscription -> subscription.accept(monitors));
    return monitors;
  }
}
