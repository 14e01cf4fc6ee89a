package dev.verge.engine.window;

import dev.verge.engine.state.StateCopy;
import dev.verge.lang.logic.CoreForm;
import dev.verge.lang.logic.Direction;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Trees;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * A circuit for {@link DecisionTimes} that runs only while it is needed. Its {@link #inputs} are
 * the largest parts of the formula that do not look ahead. Each is decided at its own sample, and
 * is read from a tap of the robustness circuit. So it can start at any row that still waits in
 * those taps, if it {@link #canStartLate}.
 */
public final class DeferredDecisions {
  private final CircuitBounds source;
  private final int firstTap;
  private final int taps;
  private final WindowCircuit circuit;
  private final StateCopy fresh;
  private final Waiting piece = new Waiting();

  private boolean running;
  private long origin;

  /** How many of the waiting rows the circuit has had. */
  private int fed;

  /**
   * Decides a formula at its first row, and some of its parts at every row. The source's last taps,
   * from {@code firstTap} on, are the formula's inputs.
   */
  public DeferredDecisions(
      Formula formula, List<Formula> tapped, CircuitBounds source, int firstTap) {
    this.source = source;
    this.firstTap = firstTap;
    Map<Formula, Integer> places = new HashMap<>();
    inputs(formula).forEach(input -> places.put(input, firstTap + places.size()));
    taps = places.size();
    circuit = CircuitBuilder.decisionsOver(places).probes(tapped).head(formula).build();
    fresh = StateCopy.of(circuit);
  }

  /** The parts of a formula that it must be given. */
  public static List<Formula> inputs(Formula formula) {
    return parts(formula).distinct().toList();
  }

  private static Stream<Formula> parts(Formula formula) {
    return !Trees.looksAhead(formula) || CoreForm.of(formula) instanceof CoreForm.LiteralForm
        ? Stream.of(formula)
        : Trees.operands(formula).stream().flatMap(DeferredDecisions::parts);
  }

  /** False if a past operator has an operand that looks ahead, and so needs earlier decisions. */
  public static boolean canStartLate(Formula formula) {
    return !Trees.any(
        formula,
        part ->
            part instanceof Formula.Temporal temporal
                && temporal.direction() == Direction.PAST
                && Trees.looksAhead(part));
  }

  /**
   * For how long after its sample a formula cannot be certainly false, whatever comes: 3 s for
   * {@code a | F[0, 3s] b}.
   */
  public static long grace(Formula formula) {
    return switch (formula) {
      case Formula.Eventually it when it.direction() == Direction.FUTURE -> it.window().to();
      case Formula.Or it ->
          it.operands().stream().mapToLong(DeferredDecisions::grace).max().orElse(0);
      case Formula.And it ->
          it.operands().stream().mapToLong(DeferredDecisions::grace).min().orElse(0);
      default -> 0;
    };
  }

  public boolean isRunning() {
    return running;
  }

  /** Catches up with the source. If it is not running, it starts at the first waiting row. */
  public void run() {
    feed();
    if (waiting() > 0) {
      circuit.appended();
    }
  }

  private void feed() {
    if (!running) {
      running = true;
      fresh.restore(circuit);
      fed = 0;
      origin = waiting() > 0 ? input().time(0) : 0;
    }
    for (; fed < waiting(); fed += piece.rows) {
      piece.rows = ScratchArrays.batch(waiting() - fed);
      circuit.appendDecisions(piece, 0);
    }
  }

  /** Runs to the end of a log whose clock ran until that time. */
  public void finish(long end) {
    feed();
    circuit.finish(end);
  }

  public void stop() {
    running = false;
  }

  /** How many rows of the inputs have not been taken. */
  public int waiting() {
    return input().available();
  }

  /** Whether no row that waits, or is yet to come, can be decided before a time. */
  public boolean isPast(long time) {
    return waiting() == 0 || input().time(0) >= time;
  }

  /** Lets go of some waiting rows of the inputs. */
  public void take(int rows) {
    for (int tap = firstTap; tap < firstTap + taps; tap++) {
      source.take(tap, rows);
    }
    fed -= rows;
  }

  /** The decisions of a tapped part, while it is running. */
  public ColumnReader tap(int index) {
    return circuit.tap(index);
  }

  /** The formula's decision, as if the log began where the circuit started. */
  public FirstSampleValue head() {
    return circuit.head(0);
  }

  /** When that was decided, if it has been. */
  public OptionalLong decidedAt() {
    long decision = head().key();
    return DecisionTimes.isTrue(decision) || DecisionTimes.isFalse(decision)
        ? OptionalLong.of(origin + DecisionTimes.elapsed(decision))
        : OptionalLong.empty();
  }

  private ColumnReader input() {
    return source.lower().tap(firstTap);
  }

  /** The next rows that the circuit has not had. */
  private final class Waiting implements Chunk {
    private int rows;

    @Override
    public int size() {
      return rows;
    }

    @Override
    public long[] times() {
      return input().tape.times;
    }

    @Override
    public int offset() {
      return input().count + fed;
    }

    @Override
    public long period() {
      return input().tape.periodFrom(offset());
    }

    @Override
    public boolean hasOwnClock() {
      return input().tape.ownClock;
    }

    @Override
    public ScratchArrays scratch() {
      return input().tape.scratch();
    }

    @Override
    public long[] lower(int tap) {
      return source.lower().tap(tap).copy(0, fed, rows);
    }

    @Override
    public long[] upper(int tap) {
      return source.upper().tap(tap).copy(1, fed, rows);
    }
  }
}
