package dev.verge.engine.automata;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The states of one {@link TransitionTable} in which a run may be: one, unless data has been
 * missing.
 */
final class StateSet implements Stateful {
  private static final int MAY_FAIL = 1;
  private static final int MUST_FAIL = 2;

  private final TransitionTable table;
  private final int[] slots;

  /** By atom, at the last sample. */
  private final int[] answers;

  /** Whether the last sample left the states as they were, so that its like will too. */
  private boolean resting;

  private int[] states;
  private int[] spare;
  private int count;
  private int prospects;

  /** The last round in which each state, and then each test, was reached. */
  private final long[] reached;

  private long round;

  /** {@code slots} gives the place of each atom's robustness values. */
  StateSet(TransitionTable table, int[] slots) {
    this.table = table;
    this.slots = slots;
    answers = new int[slots.length];
    states = Arrays.copyOf(table.initial, table.states());
    spare = new int[table.states()];
    count = table.initial.length;
    reached = new long[table.states() + table.tests.length / 3];
  }

  int prospects() {
    return prospects;
  }

  boolean isResting() {
    return resting;
  }

  /** Takes a sample, and tells whether the prospects may have changed. */
  boolean step(long[] lower, long[] upper) {
    int changed = 0;
    int doubt = 0;
    for (int atom = 0; atom < slots.length; atom++) {
      int slot = slots[atom];
      int answer = (int) (lower[slot] >>> 63) * MAY_FAIL | (int) (upper[slot] >>> 63) * MUST_FAIL;
      changed |= answer ^ answers[atom];
      doubt |= answer ^ answer >> 1;
      answers[atom] = answer;
    }
    if (changed == 0 && resting) {
      return false;
    }
    if (count == 1 && (doubt & MAY_FAIL) == 0 && table.isDeterministic()) {
      stepOne();
    } else {
      stepAll();
    }
    return true;
  }

  private void stepOne() {
    int[] tests = table.tests;
    int reference = table.root(states[0]);
    while (reference >= 0) {
      reference = tests[3 * reference + 2 - (answers[tests[3 * reference]] & MAY_FAIL)];
    }
    resting = states[0] == ~reference;
    states[0] = ~reference;
    prospects = table.prospects[~reference];
  }

  private void stepAll() {
    int[] before = states;
    int countBefore = count;
    states = spare;
    spare = before;
    count = 0;
    prospects = 0;
    round++;
    for (int index = 0; index < countBefore; index++) {
      for (int root : table.roots[before[index]]) {
        follow(root);
      }
    }
    resting = count == countBefore;
    for (int index = 0; index < countBefore; index++) {
      resting &= reached[before[index]] == round;
    }
  }

  private void follow(int reference) {
    int place = reference < 0 ? ~reference : table.states() + reference;
    if (reached[place] == round) {
      return;
    }
    reached[place] = round;
    if (reference >= 0) {
      int answer = answers[table.atom(reference)];
      if ((answer & MAY_FAIL) != 0) {
        follow(table.branch(reference, false));
      }
      if ((answer & MUST_FAIL) == 0) {
        follow(table.branch(reference, true));
      }
    } else if (table.prospects[place] != 0 || (!table.isDeterministic() && place != 0)) {
      states[count++] = place;
      prospects |= table.prospects[place];
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    StateSet saved = channel.passCompiled(StateSet.class, this);
    channel.expect(saved.table.signature() + Arrays.hashCode(saved.slots));
    count = channel.passCount(count);
    if (saved.table.signature() == table.signature()) {
      for (int index = 0; index < count; index++) {
        states[index] = channel.pass(states[index]);
      }
    } else {
      int[] matches = StateMatching.of(saved.table, saved.slots, table, slots);
      int[] passed =
          IntStream.range(0, count).map(unused -> matches[channel.pass(0)]).distinct().toArray();
      if (Arrays.stream(passed).anyMatch(state -> state < 0)) {
        throw new IllegalStateException("a state has no match");
      }
      count = passed.length;
      System.arraycopy(passed, 0, states, 0, count);
    }
    prospects = channel.pass(prospects);
    resting = false;
  }
}
