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
import java.util.Arrays;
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

  /** Whether some future operator has no deadline. */
  private final boolean waits;

  /** Absent until such an operator has stayed unsettled for long. */
  private @Nullable Archivist archivist;

  // The number of samples and the last position at the last merge, and how many failed in a row.
  private long mergedAt;
  private long mergedTo;
  private int failedMerges;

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
    waits = allOperators.stream().anyMatch(Network::waits);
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
  public long samples() {
    return timeline.samples();
  }

  /** How many positions there are. */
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

  /**
   * Every so many samples, archives what has been unsettled since the last time, so that an
   * operator with no deadline holds no history. Returns whether it has just done so.
   */
  public boolean merge(long period) {
    if (!waits || samples() - mergedAt < period << failedMerges) {
      return false;
    }
    long goal = mergedTo;
    mergedAt = samples();
    mergedTo = size() - 1;
    if (archivist == null && !lagsBehind(goal)) {
      return false;
    }
    failedMerges = archivist().archive(operators, goal) ? 0 : failedMerges + 1;
    return true;
  }

  private boolean lagsBehind(long position) {
    for (Track operator : operators) {
      if (waits(operator) && operator.fresh() < position) {
        return true;
      }
    }
    return false;
  }

  private static boolean waits(Track operator) {
    return operator instanceof UntilTrack until && !until.bounded;
  }

  private Archivist archivist() {
    if (archivist == null) {
      List<Track> waiting = Arrays.stream(operators).filter(Network::waits).toList();
      archivist = new Archivist(timeline, waiting.size());
      for (int index = 0; index < waiting.size(); index++) {
        ((UntilTrack) waiting.get(index)).attach(archivist.unknowns, index);
      }
    }
    return archivist;
  }

  /** Straight after a merge, puts those of the root's positions that are open into arrears. */
  public void defer(long from, long to) {
    for (long at = from; at < to; ) {
      long next = Math.min(to, root.conditionEnd(at));
      if (root.condition(at) > Conditions.TRUE) {
        arrears().add(root.condition(at), at, next, timeline);
      }
      at = next;
    }
  }

  public Arrears arrears() {
    return archivist().arrears;
  }

  /** The size of the arrears. */
  public int debts() {
    return archivist == null ? 0 : archivist.arrears.size();
  }

  /** Whether two readings of a sample differ in a truth that this network reads. */
  public boolean tellsApart(long[] lower, long[] upper) {
    if (!Keys.mayDiffer(lower, upper)) {
      return false;
    }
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
    if (waits) {
      mergedAt = channel.pass(mergedAt);
      mergedTo = channel.pass(mergedTo);
      failedMerges = channel.pass(failedMerges);
      transferArchives(channel);
    }
  }

  private void transferArchives(Channel channel) {
    if (channel.pass(archivist != null)) {
      archivist().transfer(channel);
      for (Track operator : operators) {
        operator.transferArchive(channel, archivist().unknowns);
      }
    } else if (archivist != null) {
      archivist = null;
      Arrays.stream(operators).forEach(Track::dropArchive);
    }
  }
}
