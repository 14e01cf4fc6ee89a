package dev.verge.offline;

import dev.verge.Result;
import dev.verge.engine.window.Chunk;
import dev.verge.engine.window.CircuitBounds;
import dev.verge.engine.window.CircuitBuilder;
import dev.verge.engine.window.ColumnReader;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.engine.window.WindowCircuit;
import dev.verge.plan.Horizon;
import dev.verge.plan.LeafSlots;
import dev.verge.plan.ResponsePattern;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;

/**
 * Evaluates {@code G (a -> F b)} in constant memory. A value of b serves every sample up to its
 * own, so the robustness so far is one running value. No prefix decides the formula, so its
 * failures are all open obligations.
 */
final class ResponseEvaluator implements FormulaEvaluator {
  private static final int ANSWER = 0;
  private static final int EXCUSE = 1;

  private final Horizon horizon;
  private final CircuitBounds bounds;

  /** The times of the first samples that certainly still wait for an answer. */
  private long[] waiting = {};

  private int waiters;
  private long lower = RobustnessBits.TRUE;
  private long upper = RobustnessBits.TRUE;

  ResponseEvaluator(Horizon horizon, CircuitBounds bounds) {
    this.horizon = horizon;
    this.bounds = bounds;
  }

  /** The circuit that it reads. */
  static CircuitBounds circuit(ResponsePattern response, LeafSlots slots) {
    return new CircuitBounds(
        () ->
            CircuitBuilder.robustness(slots)
                .taps(List.of(response.answer()))
                .tapAny(response.excuses())
                .build());
  }

  @Override
  public void add(Chunk chunk, int row, long sample) {
    bounds.add(chunk, row);
    read();
  }

  private void read() {
    ColumnReader answer = bounds.upper().tap(ANSWER);
    ColumnReader excuse = bounds.upper().tap(EXCUSE);
    int rows = Math.min(answer.available(), excuse.available());
    upper = carry(upper, bounds.upper(), rows);
    lower = bounds.lower().equals(bounds.upper()) ? upper : carry(lower, bounds.lower(), rows);
    int unanswered = rows;
    while (unanswered > 0 && !RobustnessBits.isTrue(answer.peek(unanswered - 1))) {
      unanswered--;
    }
    waiters = unanswered > 0 ? 0 : waiters;
    for (int row = unanswered; row < rows && waiters < Result.MAX_PENDING; row++) {
      if (!RobustnessBits.isTrue(excuse.peek(row))) {
        waiting = waiters < waiting.length ? waiting : Arrays.copyOf(waiting, 2 * waiters + 16);
        waiting[waiters++] = excuse.time(row);
      }
    }
    bounds.take(ANSWER, rows);
    bounds.take(EXCUSE, rows);
  }

  private static long carry(long key, WindowCircuit circuit, int rows) {
    ColumnReader answer = circuit.tap(ANSWER);
    ColumnReader excuse = circuit.tap(EXCUSE);
    for (int row = 0; row < rows; row++) {
      key = Math.max(answer.peek(row), Math.min(key, excuse.peek(row)));
    }
    return key;
  }

  @Override
  public long oldest() {
    return Long.MAX_VALUE;
  }

  @Override
  public Outcome finish(long end) {
    bounds.finish();
    read();
    return new Outcome(
        lower,
        upper,
        RobustnessBits.robustness(lower, upper),
        OptionalLong.empty(),
        false,
        List.of(),
        Arrays.stream(waiting, 0, waiters).mapToObj(horizon::pending).toList());
  }
}
