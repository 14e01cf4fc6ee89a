package dev.verge.engine.term;

import dev.verge.engine.term.Program.Call;
import dev.verge.engine.term.Program.Constant;
import dev.verge.engine.term.Program.Instruction;
import dev.verge.engine.window.RobustnessBits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one inequality of reals over whole columns. Generated code writes the margins;
 * turning them into keys and looking for NaN are then loops without a branch, which the JIT
 * vectorises.
 */
final class InequalityColumns {
  private final Program program;

  /** All ones for a strict inequality, which is the negation of a margin the other way round. */
  private final long negation;

  private final IntPredicate steady;
  private @Nullable Kernel kernel;

  private InequalityColumns(Program program, boolean strict, IntPredicate steady) {
    this.steady = steady;
    this.program = program;
    negation = strict ? -1 : 0;
  }

  /** Null unless the program's only result is such an inequality. */
  static @Nullable InequalityColumns of(Program program, IntPredicate steady) {
    if (program.results().size() != 1
        || program.results().getFirst() != program.instructions().size() - 1
        || !(program.instructions().getLast() instanceof Call call)
        || !List.of("atLeast", "greater").contains(call.method())
        || program.instructions().get(call.operands().getFirst()).kind() != JvmKind.DOUBLE) {
      return null;
    }
    boolean strict = call.method().equals("greater");
    List<Integer> sides = call.operands().subList(0, 2);
    List<Instruction> steps = new ArrayList<>(program.instructions());
    List<Integer> order = strict ? sides.reversed() : sides;
    int zero = steps.size() - 1;
    steps.set(zero, new Constant(JvmKind.DOUBLE, 0.0));
    steps.add(
        new Call(
            JvmKind.DOUBLE, ArithmeticFunctions.class, "add", List.of(order.getFirst(), zero)));
    steps.add(
        new Call(
            JvmKind.DOUBLE,
            ArithmeticFunctions.class,
            "subtract",
            List.of(zero + 1, order.getLast())));
    return new InequalityColumns(new Program(steps, List.of(zero + 2)), strict, steady);
  }

  /** Computes the keys of a range of rows. Returns false, and no keys, if a margin is NaN. */
  boolean compute(
      Cells cells, double[] scratch, long[] keys, @Nullable Object[] columns, int from, int to) {
    kernel().run(cells, scratch, columns, from, to);
    if (cells.doubt) {
      // A condition inside one of the sides met missing data.
      cells.doubt = false;
      return false;
    }
    byte[] margins = cells.doubleBits().of(scratch, from, to);
    long mask = negation;
    long largest = 0;
    for (int row = from; row < to; row++) {
      long bits = DoubleBits.get(margins, row);
      largest = Math.max(largest, bits & Long.MAX_VALUE);
      keys[row] = RobustnessBits.flip(bits) ^ mask;
    }
    return largest <= RobustnessBits.TRUE;
  }

  private synchronized Kernel kernel() {
    if (kernel == null) {
      kernel = KernelWriter.forColumns(program, steady);
    }
    return kernel;
  }
}
