package dev.verge.dense;

import dev.verge.logic.Direction;
import dev.verge.logic.Formula;
import dev.verge.logic.Trees;
import dev.verge.robustness.Chunk;
import dev.verge.robustness.Scratch;
import java.util.List;

/**
 * Samples on which some formulas of dense time have their very values, so that no curve is needed.
 *
 * <p>While values are held, {@code F[0,b] p} can only rise between two samples, if p can. So {@code
 * G[0,a]} of it is least at a sample; and likewise the other way round. As on a curve, a sample
 * that is not later than the one before is put a nanosecond after it.
 */
public final class HeldSamples {
  private long[] spaced = {};
  private long latest = Long.MIN_VALUE;

  /** Whether they serve for a formula in normal form, which has these literals. */
  public static boolean suffice(Formula formula, List<Literal> literals) {
    return literals.stream().allMatch(Literal::isSimplyHeld) && isExact(formula);
  }

  private static boolean isExact(Formula formula) {
    List<Formula> operands = Trees.operands(formula);
    if (formula instanceof Formula.Temporal) {
      boolean always = isAhead(formula, Formula.Always.class);
      return (always || isAhead(formula, Formula.Eventually.class))
          && hasOnly(operands.getFirst(), always ? Formula.Eventually.class : Formula.Always.class)
          && isExact(operands.getFirst());
    }
    return Trees.isLiteral(formula) || operands.stream().allMatch(HeldSamples::isExact);
  }

  private static boolean hasOnly(Formula formula, Class<? extends Formula> operator) {
    return !Trees.any(
        formula, part -> part instanceof Formula.Temporal && !isAhead(part, operator));
  }

  /** Whether a formula is that operator, with a future window that starts now. */
  private static boolean isAhead(Formula formula, Class<? extends Formula> operator) {
    return operator.isInstance(formula)
        && formula instanceof Formula.Windowed windowed
        && windowed.direction() == Direction.FUTURE
        && windowed.window().from() == 0;
  }

  /** The next chunk, whose rows count from one on, with no two at one instant. */
  public Chunk spaced(Chunk chunk, int from) {
    int size = chunk.size();
    if (chunk.period() > 0 && chunk.time(from) - chunk.period() == latest) {
      latest = chunk.time(size - 1);
      return chunk;
    }
    spaced = spaced.length < size ? new long[size] : spaced;
    for (int row = from; row < size; row++) {
      latest = Math.max(chunk.time(row), latest + 1);
      spaced[row] = latest;
    }
    return new Retimed(chunk, spaced);
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record Retimed(Chunk rows, long[] times) implements Chunk {
    @Override
    public int size() {
      return rows.size();
    }

    @Override
    public int offset() {
      return 0;
    }

    @Override
    public long period() {
      return 0;
    }

    @Override
    public Scratch scratch() {
      return rows.scratch();
    }

    @Override
    public long[] lower(int slot) {
      return rows.lower(slot);
    }

    @Override
    public long[] upper(int slot) {
      return rows.upper(slot);
    }
  }
}
