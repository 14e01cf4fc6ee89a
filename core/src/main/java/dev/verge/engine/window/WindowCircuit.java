package dev.verge.engine.window;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import java.util.Arrays;
import java.util.List;

/**
 * Evaluates some formulas in normal form under one reading of missing data, a sample or a chunk at
 * a time. Each value is produced as soon as the windows that it depends on have closed.
 */
public final class WindowCircuit implements Stateful {
  private final SampleTimes tape;
  private final LeafColumn[] leaves;
  private final ColumnReader[] taps;
  private final List<FirstSampleValue> heads;

  WindowCircuit(
      SampleTimes tape,
      List<LeafColumn> leaves,
      List<ColumnReader> taps,
      List<FirstSampleValue> heads) {
    this.tape = tape;
    this.leaves = leaves.toArray(LeafColumn[]::new);
    this.taps = taps.toArray(ColumnReader[]::new);
    this.heads = heads;
  }

  /** The values at every sample of one of the formulas, in the order that they were given. */
  public ColumnReader tap(int index) {
    return taps[index];
  }

  /** The value at the first sample of one of the formulas. */
  public FirstSampleValue head(int index) {
    return heads.get(index);
  }

  /** Whether no further sample can change any head. */
  public boolean areHeadsFinal() {
    for (FirstSampleValue head : heads) {
      if (!head.isFinal()) {
        return false;
      }
    }
    return true;
  }

  /**
   * For {@link DecisionTimes} on samples that are added one by one: gives the time from which they
   * count, and says whether the run {@link Chunk#hasOwnClock}.
   */
  public void startAt(long origin, boolean ownClock) {
    tape.origin = origin;
    tape.ownClock = ownClock;
  }

  /** Adds a sample, with the keys of propositional formulas by slot. */
  public void add(long time, long closed, long[] keys) {
    tape.append(time);
    for (LeafColumn leaf : leaves) {
      leaf.add(keys[leaf.slot]);
    }
    advance(closed);
  }

  /** Adds a chunk from a row on, under the worst reading or the best. */
  public void add(Chunk chunk, int row, boolean best) {
    tape.append(chunk, row);
    for (LeafColumn leaf : leaves) {
      leaf.add(best ? chunk.upper(leaf.slot) : chunk.lower(leaf.slot), row, chunk.size() - row);
    }
    appended();
  }

  /** Adds a chunk to a circuit that was built for {@link DecisionTimes}. */
  public void addDecisions(Chunk chunk, int row) {
    appendDecisions(chunk, row);
    appended();
  }

  void appendDecisions(Chunk chunk, int row) {
    tape.append(chunk, row);
    for (LeafColumn leaf : leaves) {
      long[] keys = chunk.scratch().first(chunk.times(), chunk.offset(), chunk.size());
      DecisionTimes.ofLeaf(
          keys, tape.origin, chunk.lower(leaf.slot), chunk.upper(leaf.slot), chunk.size());
      leaf.add(keys, row, chunk.size() - row);
    }
  }

  /** Computes what the rows so far make final. There must be one. */
  void appended() {
    // The next chunk may start at the same instant.
    advance(tape.times[tape.size - 1] - 1);
  }

  /** Notes that no further sample will have a time up to this one. */
  public void advance(long closed) {
    tape.closed = closed;
    tape.advance();
  }

  /** Ends the log, which cuts the windows that are still open. */
  public void finish() {
    tape.ended = true;
    tape.advance();
  }

  /** Ends a log whose clock ran until that time, which closes the windows that end by then. */
  public void finish(long end) {
    tape.end = end;
    finish();
  }

  /** Whether two readings of a sample differ in anything that this circuit reads. */
  boolean tellsApart(long[] lower, long[] upper) {
    for (LeafColumn leaf : leaves) {
      if (lower[leaf.slot] != upper[leaf.slot]) {
        return true;
      }
    }
    return false;
  }

  /** Whether the two readings of a chunk differ in anything that this circuit reads. */
  boolean tellsApart(Chunk chunk, int row) {
    for (LeafColumn leaf : leaves) {
      long[] lower = chunk.lower(leaf.slot);
      long[] upper = chunk.upper(leaf.slot);
      if (RobustnessBits.mayDiffer(lower, upper)
          && !Arrays.equals(lower, row, chunk.size(), upper, row, chunk.size())) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void transfer(StateChannel channel) {
    tape.transfer(channel);
  }
}
