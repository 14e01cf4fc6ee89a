package dev.verge.runner.watch;

import dev.verge.Options;
import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.compile.CompiledSpecification;
import dev.verge.engine.state.StateSwapper;
import dev.verge.groups.GroupedMonitor;
import dev.verge.groups.Grouping;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The monitors for the runs of one thread. A monitor is hundreds of objects, and among very many,
 * fetching one from memory takes longer than copying its state from one array. So only the first
 * runs, and those with much state, keep a monitor. The rest take turns on a shared one.
 */
public final class MonitorPool {
  /** So many monitors still fit in the processor's cache. */
  private static final int FEW = 4096;

  final List<Signal> columns;
  private final Specification specification;
  private final Grouping grouping;
  private final Options options;
  private final int few;

  /** How many runs keep a monitor. */
  private int keeping;

  private int mostWords;
  private @Nullable RunMonitor shared;
  private @Nullable StateSwapper swapper;

  /** The run whose state the shared monitor has. */
  private @Nullable LiveRun present;

  /** The columns are those of the rows that the runs will be given. */
  public MonitorPool(
      Specification specification, Grouping grouping, Options options, List<Signal> columns) {
    this(specification, grouping, options, columns, FEW);
  }

  MonitorPool(
      Specification specification,
      Grouping grouping,
      Options options,
      List<Signal> columns,
      int few) {
    this.specification = specification;
    this.grouping = grouping;
    this.options = options;
    this.columns = columns;
    this.few = few;
  }

  public LiveRun start(String key) {
    return new LiveRun(key, this, specification.requirements().size());
  }

  /** Lets go of a run, even one whose step has failed half way. */
  public void remove(LiveRun run) {
    if (run == present) {
      giveUpShared();
    } else if (run.monitor != null) {
      keeping--;
    }
  }

  /** The shared monitor, with the state of a run that keeps none. */
  RunMonitor share(LiveRun run) {
    return run == present && shared != null ? shared : swapIn(run);
  }

  private RunMonitor swapIn(LiveRun run) {
    if (present != null && shared != null && !swapOut(present, shared)) {
      present.monitor = shared;
      keeping++;
      giveUpShared();
    }
    boolean used = shared != null;
    RunMonitor monitor =
        shared != null ? shared : new RunMonitor(newMonitor(), specification, columns);
    if (run.swapped.words() > 0) {
      swapper(monitor).restore(run.swapped);
    } else if (used) {
      monitor.monitor.reset();
    }
    if (!used) {
      shared = monitor;
    }
    present = run;
    return monitor;
  }

  /** Returns false if the run is to keep the monitor. */
  private boolean swapOut(LiveRun run, RunMonitor monitor) {
    if (keeping < few || monitor.monitor.isFromFirstRelease()) {
      return false;
    }
    if (run.unsaved) {
      swapper(monitor).save(run.swapped);
      if (run.swapped.words() > mostWords()) {
        run.swapped = new StateSwapper.Swapped();
        return false;
      }
      run.unsaved = false;
    }
    return true;
  }

  /** The most state that is swapped, so that a step takes no longer for wider windows. */
  private int mostWords() {
    if (mostWords == 0) {
      StateSwapper.Swapped fresh = new StateSwapper.Swapped();
      newMonitor().newSwapper().save(fresh);
      mostWords = 2 * fresh.words() + 512;
    }
    return mostWords;
  }

  byte[] snapshot(LiveRun run) {
    return run.monitor == null && run != present && run.swapped.words() > 0 && swapper != null
        ? swapper.snapshot(run.swapped)
        : run.current().monitor.snapshot();
  }

  private void giveUpShared() {
    shared = null;
    swapper = null;
    present = null;
  }

  private StateSwapper swapper(RunMonitor monitor) {
    if (swapper == null) {
      swapper = monitor.monitor.newSwapper();
    }
    return swapper;
  }

  private GroupedMonitor newMonitor() {
    return CompiledSpecification.of(specification).groups().newMonitor(grouping, options);
  }
}
