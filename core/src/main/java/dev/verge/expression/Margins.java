package dev.verge.expression;

import dev.verge.expression.Program.Call;
import dev.verge.expression.Program.Constant;
import dev.verge.expression.Program.Instruction;
import dev.verge.robustness.Keys;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one inequality of reals over whole columns. Generated code writes the margins;
 * turning them into keys and looking for NaN are then loops without a branch, which the JIT
 * vectorises.
 */
final class Margins {
  private final Program program;

  /** All ones for a strict inequality, which is the negation of a margin the other way round. */
  private final long negation;

  private @Nullable Kernel kernel;

  private Margins(Program program, boolean strict) {
    this.program = program;
    negation = strict ? -1 : 0;
  }

  /** Null unless the program's only result is such an inequality. */
  static @Nullable Margins of(Program program) {
    if (program.results().size() != 1
        || !(program.instructions().getLast() instanceof Call call)
        || !List.of("atLeast", "greater").contains(call.method())
        || program.instructions().get(call.operands().getFirst()).kind() != Kind.DOUBLE) {
      return null;
    }
    boolean strict = call.method().equals("greater");
    List<Integer> sides = call.operands().subList(0, 2);
    List<Instruction> steps = new ArrayList<>(program.instructions());
    List<Integer> order = strict ? sides.reversed() : sides;
    int zero = steps.size() - 1;
    steps.set(zero, new Constant(Kind.DOUBLE, 0.0));
    steps.add(new Call(Kind.DOUBLE, Functions.class, "add", List.of(order.getFirst(), zero)));
    steps.add(
        new Call(Kind.DOUBLE, Functions.class, "subtract", List.of(zero + 1, order.getLast())));
    return new Margins(new Program(steps, List.of(zero + 2)), strict);
  }

  /** Computes the keys of a range of rows. Returns false, and no keys, if a margin is NaN. */
  boolean compute(Cells cells, long[] keys, @Nullable Object[] columns, int from, int rows) {
    kernel().run(cells, keys, columns, from, rows);
    long largest = 0;
    for (int row = 0; row < rows; row++) {
      largest = Math.max(largest, keys[row] & Long.MAX_VALUE);
      keys[row] = Keys.flip(keys[row]) ^ negation;
    }
    return largest <= Keys.TRUE;
  }

  private synchronized Kernel kernel() {
    if (kernel == null) {
      kernel = KernelWriter.forColumns(program);
    }
    return kernel;
  }
}
