package dev.verge.engine.environment;

import dev.verge.Verdict;
import dev.verge.engine.automata.TransitionTable;
import dev.verge.engine.state.StateChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A requirement's monitor as a deterministic automaton that restarts after each violation. Its
 * states, the <em>phases</em>, are built on demand. A phase is a state of the monitor with the bits
 * of its past operators, or a set of those after missing data. The empty set stands for all phases
 * beyond the size limit.
 */
final class RestartingMonitor {
  /** The phase before the first sample. */
  static final int START = 0;

  private static final int MEMORY_BITS = 2 * PastLtlBits.MAX_OPERATORS;

  /** Null for {@code G p}, which is violated exactly where its one condition fails. */
  private final @Nullable TransitionTable table;

  private final PastLtlBits pastBits;
  private final int limit;
  private final int[] values;
  private final List<LongSet> phases = new ArrayList<>();
  private final Map<LongSet, Integer> numbers = new HashMap<>();
  private final LongSet reached = new LongSet();

  /** The references of the table already followed for one member. */
  private final LongSet followed = new LongSet();

  private boolean violates;
  private boolean survives;
  private boolean beyondLimit;
  private long numbering;

  RestartingMonitor(@Nullable TransitionTable table, PastLtlBits pastBits, int limit) {
    this.table = table;
    this.pastBits = pastBits;
    this.limit = limit;
    values = pastBits.newValues();
    reached.add(0);
    number();
  }

  int count() {
    return phases.size();
  }

  /** The most phases that it tells apart. */
  int limit() {
    return limit;
  }

  /** Whether it has met more phases than that. */
  boolean isBeyondLimit() {
    return beyondLimit;
  }

  /** Changes when the phases get other numbers. */
  long numbering() {
    return numbering;
  }

  /** Forgets all phases but the start and these, and gives these their new numbers, in place. */
  void keepOnly(int[] kept) {
    List<LongSet> old = List.copyOf(phases);
    phases.clear();
    numbers.clear();
    beyondLimit = false;
    numbering++;
    number(old.get(START));
    Arrays.setAll(kept, index -> number(old.get(kept[index])));
  }

  private int number(LongSet members) {
    reached.clear();
    reached.addAll(members);
    return number();
  }

  /** The phase after the letter at an offset. */
  int next(int phase, byte[] letters, int offset) {
    LongSet members = phases.get(phase);
    reached.clear();
    violates = false;
    survives = false;
    for (int index = 0; index < members.size(); index++) {
      long member = members.get(index);
      long memory = pastBits.step(member, letters, offset, values);
      if (table == null) {
        int holds = pastBits.result(0, values);
        violates |= holds != Ternary.TRUE;
        if (holds != Ternary.FALSE) {
          survive(0, memory);
        }
      } else {
        followed.clear();
        follow(table, table.root((int) (member >>> MEMORY_BITS)), memory);
      }
    }
    if (!violates && !survives) {
      // Nothing is known here, or rounding has made a letter that exact arithmetic rules out.
      violates = true;
      survives = true;
    }
    if (violates && members.size() > 0) {
      reached.add(0);
    }
    return number();
  }

  /** Whether the last {@link #next} was a violation, as a {@link Ternary} value. */
  byte violated() {
    return !violates ? Ternary.FALSE : survives ? Ternary.UNKNOWN : Ternary.TRUE;
  }

  private void follow(TransitionTable tests, int reference, long memory) {
    int before = followed.size();
    followed.add(reference);
    if (followed.size() == before) {
      return;
    }
    if (reference >= 0) {
      int holds = pastBits.result(tests.atom(reference), values);
      if (holds != Ternary.TRUE) {
        follow(tests, tests.branch(reference, false), memory);
      }
      if (holds != Ternary.FALSE) {
        follow(tests, tests.branch(reference, true), memory);
      }
    } else if (tests.verdict(~reference) == Verdict.VIOLATED) {
      violates = true;
    } else if (tests.verdict(~reference) != Verdict.UNKNOWN) {
      survive(~reference, memory);
    }
  }

  private void survive(int state, long memory) {
    survives = true;
    reached.add((long) state << MEMORY_BITS | memory);
  }

  /** The number of the phase in {@link #reached}. */
  private int number() {
    Integer known = numbers.get(reached);
    if (known != null) {
      return known;
    }
    if (phases.size() >= limit && reached.size() > 0) {
      reached.clear();
      return number();
    }
    beyondLimit |= reached.size() == 0;
    LongSet copy = new LongSet();
    copy.addAll(reached);
    numbers.put(copy, phases.size());
    phases.add(copy);
    return phases.size() - 1;
  }

  /** Passes a phase by its content, since another monitor numbers them otherwise. */
  int pass(int phase, StateChannel channel) {
    channel.expect(table == null ? 0 : table.signature());
    reached.clear();
    reached.addAll(phases.get(phase));
    reached.transfer(channel);
    return number();
  }
}
