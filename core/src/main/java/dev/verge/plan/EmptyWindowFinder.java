package dev.verge.plan;

import dev.verge.engine.state.LongQueue;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.lang.logic.Direction;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Formula.Windowed;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.Window;
import dev.verge.lang.text.Spelling;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the windows of a formula that fall between the samples every time, and so test nothing.
 * Only a bounded window that starts later than now can; watching one ends with its first sample.
 */
public final class EmptyWindowFinder implements Stateful {
  /** A window that may stay empty, which is asked about for {@code reach} after the start. */
  public record Watched(Window window, boolean future, long reach) {}

  private final List<Watch> watches = new ArrayList<>();
  private boolean started;
  private long start;
  private int unmet;

  public EmptyWindowFinder(Formula formula) {
    collect(formula, 0);
    unmet = watches.size();
  }

  /** {@code reach} is how long after the start the formula is asked about. */
  private void collect(Formula formula, long reach) {
    long further = reach;
    Trees.terms(formula).forEach(term -> collect(term, reach));
    if (formula instanceof Windowed windowed) {
      watch(windowed.direction(), windowed.window(), letter(windowed), reach);
    }
    if (formula instanceof Formula.Temporal temporal && temporal.direction() == Direction.FUTURE) {
      further =
          Horizon.plus(
              reach,
              formula instanceof Windowed windowed ? windowed.window().to() : Window.INFINITE);
    }
    for (Formula operand : Trees.operands(formula)) {
      collect(operand, further);
    }
  }

  private void collect(Term term, long reach) {
    switch (term) {
      case Term.Folded folded -> {
        watch(Direction.PAST, folded.window(), folded.operator().name(), reach);
        collect(folded.condition(), reach);
      }
      case Term.Aggregate it when !it.statistic().isOverTime() -> {
        watch(Direction.PAST, it.window(), it.statistic().symbol(), reach);
        collect(it.operand(), reach);
      }
      case Term.Duration duration -> collect(duration.condition(), reach);
      case Term.Binder binder -> collect(binder.body(), reach);
      case Term.Truth truth -> collect(truth.condition(), reach);
      default -> Trees.operands(term).forEach(operand -> collect(operand, reach));
    }
  }

  private void watch(Direction direction, Window window, String operator, long reach) {
    if (window.from() > 0 && window.isBounded()) {
      watches.add(new Watch(direction, window, operator, reach));
    }
  }

  private static String letter(Windowed operator) {
    boolean future = operator.direction() == Direction.FUTURE;
    return switch (operator) {
      case Formula.Always unused -> future ? "G" : "H";
      case Formula.Eventually unused -> future ? "F" : "O";
      default -> future ? "U" : "S";
    };
  }

  /** The windows that it watches. */
  public List<Watched> watched() {
    return watches.stream().map(it -> new Watched(it.window, it.future, it.reach)).toList();
  }

  /** Whether no further sample can change the answer. */
  public boolean isSettled() {
    return unmet == 0;
  }

  public void sample(long time) {
    if (!started) {
      started = true;
      start = time;
    }
    unmet = 0;
    for (int i = 0; i < watches.size(); i++) {
      unmet += watches.get(i).sample(time - start) ? 0 : 1;
    }
  }

  /** The operators whose windows held no sample, although a run until that time covers them. */
  public List<String> emptyWindows(long end) {
    if (watches.isEmpty()) {
      return List.of();
    }
    return watches.stream()
        .filter(watch -> started && watch.isEmpty(end - start))
        .map(Watch::label)
        .distinct()
        .toList();
  }

  @Override
  public void transfer(StateChannel channel) {
    if (watches.isEmpty() && channel.version() >= 2) {
      return;
    }
    started = channel.pass(started);
    start = channel.pass(start);
    unmet = channel.pass(unmet);
    watches.forEach(watch -> watch.transfer(channel));
  }

  private static final class Watch implements Stateful {
    private final String operator;
    private final Window window;
    private final boolean future;
    private final long reach;

    /** The samples that are still too recent to be a window's distance from the present one. */
    private final LongQueue recent = new LongQueue();

    private boolean met;

    Watch(Direction direction, Window window, String operator, long reach) {
      this.operator = operator;
      this.reach = reach;
      this.window = window;
      future = direction == Direction.FUTURE;
    }

    /** Takes a sample, by its time since the start. Returns whether the answer is settled. */
    boolean sample(long elapsed) {
      if (met || (!future && elapsed > reach)) {
        return true;
      }
      while (!recent.isEmpty() && elapsed - recent.first() >= window.from()) {
        met |= elapsed - recent.first() <= window.to();
        recent.dropBefore(recent.start() + 1);
      }
      if (elapsed <= reach) {
        recent.add(elapsed);
      }
      return met || recent.isEmpty();
    }

    boolean isEmpty(long elapsed) {
      return !met && (future ? elapsed : Math.min(elapsed, reach)) >= window.to();
    }

    String label() {
      return operator
          + "["
          + Spelling.seconds(window.from())
          + "s, "
          + Spelling.seconds(window.to())
          + "s]";
    }

    @Override
    public void transfer(StateChannel channel) {
      recent.transfer(channel);
      met = channel.pass(met);
    }
  }
}
