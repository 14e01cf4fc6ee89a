package dev.verge.truth;

import dev.verge.logic.Direction;
import dev.verge.logic.Formula;
import dev.verge.logic.Formula.Always;
import dev.verge.logic.Formula.And;
import dev.verge.logic.Formula.Next;
import dev.verge.logic.Formula.Release;
import dev.verge.logic.Formula.Windowed;
import dev.verge.logic.Trees;
import dev.verge.logic.Window;
import dev.verge.robustness.Keys;
import dev.verge.state.Channel;
import dev.verge.state.Stateful;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The tracks of one formula in normal form, under one reading of missing data. */
public class Network implements Stateful {
  private static final int TIDY_EVERY = 32;

  private final ToIntFunction<Formula> slots;
  private final Predicate<Formula> isLeaf;
  private final Timeline timeline;
  private final LeafTrack[] leaves;
  private final Track[] operators;
  private final Track root;

  /** {@code slots} says where each of {@link Trees#leaves} will be found. */
  public Network(Formula formula, ToIntFunction<Formula> slots) {
    this(formula, slots, Trees::isPropositional, new Timeline());
  }

  /**
   * In dense time, where times are the positions of a {@link Continuum} and a subclass sets the
   * leaves.
   */
  protected Network(Formula formula, ToIntFunction<Formula> slots, Predicate<Formula> isLeaf) {
    this(formula, slots, isLeaf, new Continuum());
  }

  private Network(
      Formula formula, ToIntFunction<Formula> slots, Predicate<Formula> isLeaf, Timeline timeline) {
    this.slots = slots;
    this.isLeaf = isLeaf;
    this.timeline = timeline;
    List<LeafTrack> allLeaves = new ArrayList<>();
    List<Track> allOperators = new ArrayList<>();
    root = track(formula, allLeaves, allOperators);
    leaves = allLeaves.toArray(LeafTrack[]::new);
    operators = allOperators.toArray(Track[]::new);
  }

  // Equal parts get a track each, so that one reader's needs never make another's history pile up.
  private Track track(Formula formula, List<LeafTrack> allLeaves, List<Track> allOperators) {
    if (isLeaf.test(formula)) {
      allLeaves.add(new LeafTrack(timeline, slots.applyAsInt(formula)));
      return allLeaves.getLast();
    }
    List<Track> operands = new ArrayList<>();
    for (Formula operand : Trees.operands(formula)) {
      operands.add(track(operand, allLeaves, allOperators));
    }
    allOperators.add(
        switch (formula) {
          case Next next ->
              new NeighbourTrack(
                  timeline, next.direction() == Direction.FUTURE, next.weak(), operands.getFirst());
          case Windowed windowed ->
              windowed(
                  windowed, operands.size() == 2 ? operands.getFirst() : null, operands.getLast());
          default -> new JunctionTrack(timeline, formula instanceof And, operands);
        });
    return allOperators.getLast();
  }

  private Track windowed(Windowed formula, @Nullable Track left, Track right) {
    boolean dual = formula instanceof Always || formula instanceof Release;
    Window window = timeline.isDense() ? formula.window().doubled() : formula.window();
    return formula.direction() == Direction.FUTURE
        ? new UntilTrack(timeline, window, dual, left, right)
        : new SinceTrack(timeline, window, dual, left, right);
  }

  /** The whole formula's track. */
  public Track root() {
    return root;
  }

  /** How many samples there have been. */
  public long size() {
    return timeline.size();
  }

  /** The time of a position that {@link #keepOnly} was asked to keep. */
  public long time(long position) {
    return timeline.time(position);
  }

  /** The first position with at least that time, if none so late has been forgotten. */
  public long reaching(long time) {
    return timeline.reaching(time);
  }

  /** Whether positions stand for all instants, and not for samples. */
  public boolean isDense() {
    return timeline.isDense();
  }

  /** Adds a sample, with the keys of propositional formulas by slot. */
  public void add(long time, long closed, long[] keys) {
    timeline.add(time);
    for (LeafTrack leaf : leaves) {
      leaf.set(Keys.isTrue(keys[leaf.slot]));
    }
    advance(closed);
  }

  /** Sets the truth of a slot at the positions before one that have none yet. */
  protected final void settle(int slot, boolean value, long end) {
    for (LeafTrack leaf : leaves) {
      if (leaf.slot == slot) {
        leaf.set(value, end);
      }
    }
  }

  /** Moves dense time on, to a sample or in silence. */
  protected final void reach(long time, boolean sampled) {
    if (sampled) {
      timeline.add(time);
    } else {
      timeline.pass(time);
    }
    close(time);
  }

  /** Notes that no further sample will have a time up to this one. */
  public void advance(long closed) {
    close(closed);
  }

  private void close(long closed) {
    timeline.closed = closed;
    timeline.version++;
    for (Track operator : operators) {
      operator.settle();
    }
  }

  /**
   * Says that only the root's positions {@code from} to {@code to} will be asked about from now on,
   * and only the times from {@code timesFrom} on. The rest is forgotten from time to time.
   */
  public void keepOnly(long from, long to, long timesFrom) {
    if (timeline.samples() % TIDY_EVERY == 1) {
      timeline.dropBefore(Math.min(Math.min(timesFrom, size() - 1), root.keepOnly(from, to)));
    }
  }

  /** Gives up on the positions before one: those that are not settled count as true from now on. */
  public void abandonBefore(long position) {
    for (Track operator : operators) {
      if (operator.frontier() < position) {
        operator.extend(true, position);
      }
    }
    timeline.version++;
  }

  /** Whether two readings of a sample differ in a truth that this network reads. */
  public boolean tellsApart(long[] lower, long[] upper) {
    for (LeafTrack leaf : leaves) {
      if (Keys.isTrue(lower[leaf.slot]) != Keys.isTrue(upper[leaf.slot])) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void transfer(Channel channel) {
    timeline.transfer(channel);
    for (Track leaf : leaves) {
      leaf.transfer(channel);
    }
    for (Track operator : operators) {
      operator.transfer(channel);
    }
  }
}
