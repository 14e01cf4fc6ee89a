package dev.verge.online;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.term.CellColumns;
import dev.verge.engine.term.Cells;
import dev.verge.engine.verdict.VerdictTracker;
import dev.verge.engine.verdict.VerdictTrackers;
import dev.verge.engine.window.Chunk;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Trees;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.CurrentSample;
import dev.verge.plan.Plan;
import dev.verge.plan.Strategy;
import java.util.List;
import java.util.stream.Stream;

/**
 * The columns of {@code violated(r)} and {@code unknown(r)} in a check. They come from the judge
 * that a monitor has, which sees only the rows that it has asked for: for {@code G gap > 2}, those
 * that fail or are the worst so far.
 */
final class FlagColumns {
  private final LiveRequirement requirement;
  private final List<Plan.Flag> flags;
  private final int[] slots;
  private final long[][] lowerColumns;
  private final long[][] upperColumns;
  private final long[] lower;
  private final long[] upper;

  /** No further sample can have a time up to this one. */
  private long closed = Long.MIN_VALUE;

  static boolean fits(CompiledRequirement compiled) {
    return switch (compiled.strategy()) {
      case Strategy.ByProbability() -> false;
      case Strategy.ByBindings unused -> false;
      case Strategy.ByAutomata unused -> !compiled.isDense();
      case Strategy.ThreeValued unused -> !compiled.isDense();
    };
  }

  FlagColumns(Plan plan, CompiledRequirement compiled, CurrentSample present) {
    Stream<Formula> read = Stream.of(compiled.formula());
    VerdictTracker judge;
    if (compiled.strategy() instanceof Strategy.ByAutomata automata) {
      judge = VerdictTrackers.automata(compiled, automata, plan.slots()).get();
      read = Stream.concat(read, compiled.automataPlan().atoms().stream());
    } else {
      judge = VerdictTrackers.threeValued(compiled, plan.slots()).get();
    }
    requirement =
        new LiveRequirement(
            compiled,
            plan.slots(),
            present.inputs,
            plan.leaves().on(present.cells),
            new ActiveRequirements(() -> {}),
            false,
            judge,
            null);
    flags =
        plan.flags().stream()
            .filter(it -> it.requirement().equals(compiled.claim().name()))
            .toList();
    slots =
        read.flatMap(it -> Trees.leaves(it).stream()).mapToInt(plan.slots()).distinct().toArray();
    lowerColumns = new long[slots.length][];
    upperColumns = new long[slots.length][];
    lower = new long[plan.leaves().program().results().size()];
    upper = new long[lower.length];
  }

  void transfer(StateChannel channel) {
    requirement.transfer(channel);
    closed = channel.pass(closed);
  }

  void fill(Chunk chunk, CellColumns values) {
    boolean doubtful = false;
    for (int index = 0; index < slots.length && !requirement.isFinished(); index++) {
      lowerColumns[index] = chunk.lower(slots[index]);
      upperColumns[index] = chunk.upper(slots[index]);
      doubtful |= RobustnessBits.mayDiffer(lowerColumns[index], upperColumns[index]);
    }
    // The flags have had their present values since this row.
    int since = 0;
    for (int row = 0; (row = nextOfUse(chunk, row)) < chunk.size(); row++) {
      for (int index = 0; index < slots.length; index++) {
        lower[slots[index]] = lowerColumns[index][row];
        upper[slots[index]] = upperColumns[index][row];
      }
      // A tie that the last piece of the log did not show is late, as it is live.
      long time = Math.max(chunk.time(row), closed + 1);
      int next = chunk.offset() + row + 1;
      closed = next < chunk.times().length && chunk.times()[next] == time ? time - 1 : time;
      requirement.sample(time, closed, lower, doubtful ? upper : lower);
      if (haveChanged(values.cells())) {
        write(values, since, row);
        since = row;
        flags.forEach(
            flag -> values.cells().setFlag(flag.cell(), requirement.flag(flag.violated())));
      }
    }
    write(values, since, chunk.size());
  }

  private int nextOfUse(Chunk chunk, int from) {
    long floor = requirement.quietFrom();
    if (floor == VerdictTracker.FINISHED || floor == VerdictTracker.RESTLESS) {
      return floor == VerdictTracker.FINISHED ? chunk.size() : from;
    }
    long[] keys = chunk.lower(requirement.quietSlot());
    int row = from;
    while (row < chunk.size() && keys[row] >= floor) {
      row++;
    }
    return row;
  }

  private boolean haveChanged(Cells cells) {
    for (int index = 0; index < flags.size(); index++) {
      Plan.Flag flag = flags.get(index);
      if (cells.real(flag.cell()) != (requirement.flag(flag.violated()) ? 1 : 0)) {
        return true;
      }
    }
    return false;
  }

  private void write(CellColumns values, int from, int to) {
    flags.forEach(flag -> values.fill(flag.cell(), from, to));
  }
}
