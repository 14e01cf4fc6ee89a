package dev.verge.engine.window.live;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.IXOR;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTFIELD;

import dev.verge.engine.term.ClassMaker;
import dev.verge.engine.term.GeneratedMethod;
import dev.verge.engine.term.GeneratedMethod.Value;
import dev.verge.engine.window.live.WindowTemplate.Use;
import dev.verge.lang.logic.CoreForm;
import dev.verge.lang.logic.CoreForm.JunctionForm;
import dev.verge.lang.logic.CoreForm.LiteralForm;
import dev.verge.lang.logic.CoreForm.NextForm;
import dev.verge.lang.logic.CoreForm.UntilForm;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.Window;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Writes the {@link WindowKernel} of a formula, as one call for each operator. What does not look
 * ahead is passed on in locals. What does is written to its reader's column as it becomes final.
 * For {@code G[0,1] F[0,0.1] p}, with column 1 for F and column 2 for p, that is roughly:
 *
 * <pre>
 * row = open(time);
 * rows[row + 2] = p;
 * f.lookAhead(rows, 2, 1, row);
 * g.deliverBy(rows, 1, listener, rows[f.count] - 1);
 * </pre>
 *
 * Bounds and slots are fields, so formulas of one shape share a class.
 */
final class WindowKernelWriter {
  /** Where a result goes, and whether it is negated on the way. */
  private record Column(int index, boolean negated) {
    Value flip(boolean dual) {
      return Value.of(negated != dual ? -1L : 0L);
    }
  }

  private final ClassMaker<WindowKernel> maker =
      new ClassMaker<>(MethodHandles.lookup(), WindowKernel.class);
  private final ToIntFunction<Formula> slotOf;
  private final Use use;
  private final List<Integer> slots = new ArrayList<>();
  private final List<Class<?>> types = new ArrayList<>();
  private final List<Supplier<? extends LiveOperator>> factories = new ArrayList<>();

  private boolean hasResultColumn;

  private WindowKernelWriter(ToIntFunction<Formula> slotOf, Use use) {
    this.slotOf = slotOf;
    this.use = use;
  }

  /** Makes kernels. The arguments are those of a {@link WindowTemplate}. */
  static Supplier<WindowKernel> write(
      List<Formula> formulas, ToIntFunction<Formula> slots, Use use) {
    // The length of a row is a constant in the code, so a first draft finds it.
    int stride = new WindowKernelWriter(slots, use).new Pass(true, 1).write(formulas);
    WindowKernelWriter writer = new WindowKernelWriter(slots, use);
    writer.new Pass(true, stride).write(formulas);
    writer.new Pass(false, stride).write(formulas);
    return writer.load(stride);
  }

  /** Writes {@code sample} or {@code advance}. Both number operators and columns alike. */
  private final class Pass {
    private final boolean sampled;
    private final GeneratedMethod code;
    private final Value stride;
    private final Value closed;
    private final Value rows;

    /** The row of the sample. */
    private final Value row;

    private final Value end;
    private final Map<Formula, Value> present = new HashMap<>();

    /** Writes the calls that end the method. */
    private final List<Runnable> last = new ArrayList<>();

    private int operators;
    private int columns = 1;

    Pass(boolean sampled, int rowLength) {
      this.sampled = sampled;
      code =
          sampled
              ? new GeneratedMethod(maker, "sample", long.class, long.class, long[].class)
              : new GeneratedMethod(maker, "advance", long.class);
      stride = Value.of(rowLength);
      closed = code.parameter(sampled ? 1 : 0);
      boolean adds = sampled && rowLength > 1;
      row = adds ? code.keep(code.self.call(int.class, "open", stride, time())) : Value.of(0);
      end = adds ? row.with(IADD, stride) : code.self.field("end", int.class);
      rows = code.keep(code.self.field("rows", long[].class));
    }

    /** Returns the length of a row. */
    int write(List<Formula> formulas) {
      if (Trees.looksAhead(formulas.getFirst())) {
        deliver(formulas.getFirst());
      } else if (sampled && use == Use.SERIES) {
        code.call(code.self, "deliver", time(), present(formulas.getFirst()));
      } else if (sampled) {
        code.set("value", present(formulas.getFirst()));
        code.set("second", present(formulas.getLast()));
      }
      last.forEach(Runnable::run);
      code.end();
      return columns;
    }

    private void deliver(Formula formula) {
      if (CoreForm.of(formula) instanceof UntilForm it
          && it.future()
          && !hasApproach(it)
          && waitsForOperands(it)) {
        Value in = Value.of(columns);
        Value filled = operands(it);
        String method = it.left() == null && it.window().from() == 0 ? "glide" : "deliverBy";
        code.call(
            window(it),
            method,
            rows,
            stride,
            in,
            code.self.as(WindowKernel.class),
            Value.of(it.dual() ? -1L : 0L),
            filled,
            closed);
        return;
      }
      hasResultColumn = true;
      Column result = new Column(reserve(1), false);
      code.call(code.self, "deliver", rows, stride, Value.of(result.index), fill(formula, result));
    }

    private Value time() {
      return code.parameter(0);
    }

    /** The value at this sample of a formula that does not look ahead. */
    private Value present(Formula formula) {
      Value value = present.get(formula);
      if (value == null) {
        value = compute(formula);
        value = sampled ? code.keep(value) : value;
        present.put(formula, value);
      }
      return value;
    }

    private Value compute(Formula formula) {
      return switch (Trees.isPropositional(formula)
          ? new LiteralForm(formula)
          : CoreForm.of(formula)) {
        case LiteralForm it -> leaf(formula);
        case JunctionForm it -> join(it.all(), it.operands().stream().map(this::present).toList());
        case NextForm it ->
            operator(LiveNext.class, () -> new LiveNext(it, false))
                .call(long.class, "step", present(it.operand()));
        case UntilForm it when hasApproach(it) ->
            join(!it.dual(), List.of(present(approach(it)), lookBack(it)));
        case UntilForm it -> lookBack(it);
      };
    }

    private Value leaf(Formula formula) {
      if (!sampled) {
        return Value.of(0L);
      }
      slots.add(slotOf.applyAsInt(formula));
      return code.parameter(2).at(code.self.field("slot" + (slots.size() - 1), int.class));
    }

    private Value lookBack(UntilForm form) {
      if (use != Use.TRUTH || form.window().from() > 0) {
        int in = columns;
        operands(form);
        boolean trails = form.window().from() == 0 && form.window().isBounded();
        return negateIf(
            form.dual(),
            window(form)
                .call(
                    long.class,
                    trails ? "trail" : "lookBack",
                    rows,
                    stride,
                    Value.of(in),
                    row,
                    time()));
      }
      Value left = form.left() == null ? Value.of(0L) : negateIf(form.dual(), present(form.left()));
      Value right = negateIf(form.dual(), present(form.right()));
      Value witness = operator(LastWitness.class, () -> new LastWitness(form.window()));
      return negateIf(form.dual(), witness.call(long.class, "step", time(), left, right));
    }

    /** Writes a formula's values to a column. Gives the first row at which it is not final. */
    private Value fill(Formula formula, Column out) {
      if (!Trees.looksAhead(formula)) {
        return store(present(formula), out);
      }
      return switch (CoreForm.of(formula)) {
        case LiteralForm it -> throw new AssertionError("a literal does not look ahead");
        case JunctionForm it -> fill(it.all(), it.operands(), out);
        case NextForm it -> {
          int in = reserve(1);
          Value filled = fill(it.operand(), new Column(in, false));
          Value next = operator(LiveNext.class, () -> new LiveNext(it, true));
          yield run(next, "follow", in, out, false, filled, end, closed);
        }
        case UntilForm it when hasApproach(it) -> {
          int in = reserve(2);
          Value filled = fill(approach(it), new Column(in, !it.dual()));
          yield junction(!it.dual(), in, filled, slide(it, new Column(in + 1, !it.dual())), out);
        }
        case UntilForm it -> slide(it, out);
      };
    }

    /** Splits off one part that looks ahead, and joins it with all the others. */
    private Value fill(boolean all, List<Formula> parts, Column out) {
      Formula late = parts.stream().filter(Trees::looksAhead).findFirst().orElse(null);
      if (late == null) {
        return store(join(all, parts.stream().map(this::present).toList()), out);
      } else if (parts.size() == 1) {
        return fill(late, out);
      }
      List<Formula> others = new ArrayList<>(parts);
      others.remove(late);
      int in = reserve(2);
      Value filled = fill(late, new Column(in, all));
      return junction(all, in, filled, fill(all, others, new Column(in + 1, all)), out);
    }

    private Value store(Value value, Column out) {
      if (sampled) {
        code.store(rows, row.with(IADD, Value.of(out.index)), negateIf(out.negated, value));
      }
      return end;
    }

    private Value junction(boolean all, int in, Value filled, Value otherFilled, Column out) {
      Value junction = operator(LiveJunction.class, LiveJunction::new);
      return run(junction, "follow", in, out, all, filled.math("min", otherFilled));
    }

    private Value slide(UntilForm form, Column out) {
      int in = columns;
      Value filled = operands(form);
      Value window = window(form);
      if (!form.future()) {
        return run(window, "follow", in, out, form.dual(), filled);
      }
      if (waitsForOperands(form)) {
        Value complete = code.self.call(long.class, "timeBefore", rows, filled, closed);
        return run(window, "closeBy", in, out, form.dual(), filled, complete);
      }
      if (!sampled) {
        return run(window, "closeBy", in, out, form.dual(), end, closed);
      }
      if (form.window().from() > 0) {
        return run(window, "closeWith", in, out, form.dual(), row, closed);
      }
      last.add(() -> code.call(window, "prepare", rows, stride, Value.of(in), Value.of(1)));
      return code.keep(
          window.call(
              int.class,
              "lookAhead",
              rows,
              stride,
              Value.of(in),
              Value.of(out.index),
              out.flip(form.dual()),
              row,
              time(),
              closed));
    }

    /**
     * Fills the next columns. Windows fold towards true, so a dual one has its operands negated.
     */
    private Value operands(UntilForm form) {
      if (form.left() == null) {
        return fill(form.right(), new Column(reserve(1), form.dual()));
      }
      int in = reserve(2);
      Value filled = fill(form.left(), new Column(in, form.dual()));
      return filled.math("min", fill(form.right(), new Column(in + 1, form.dual())));
    }

    private Value window(UntilForm form) {
      return form.left() == null
          ? operator(MaxWindow.class, () -> new MaxWindow(form))
          : operator(UntilWindow.class, () -> new UntilWindow(form));
    }

    /** Calls a method that writes a column, and gives the operator's count. */
    private Value run(
        Value operator, String method, int in, Column out, boolean dual, Value... more) {
      List<Value> arguments =
          new ArrayList<>(List.of(rows, stride, Value.of(in), Value.of(out.index), out.flip(dual)));
      arguments.addAll(List.of(more));
      code.call(operator, method, arguments.toArray(Value[]::new));
      return code.keep(operator.field("count", int.class));
    }

    private int reserve(int more) {
      columns += more;
      return columns - more;
    }

    private <T extends LiveOperator> Value operator(Class<T> type, Supplier<T> factory) {
      if (sampled) {
        types.add(type);
        factories.add(factory);
      }
      return code.self.field("operator" + operators++, type);
    }
  }

  /** Whether an until's left side must also hold on the way to a window that starts later. */
  static boolean hasApproach(UntilForm form) {
    return form.left() != null && form.window().from() > 0;
  }

  private static boolean waitsForOperands(UntilForm form) {
    return Trees.looksAhead(form.right()) || (form.left() != null && Trees.looksAhead(form.left()));
  }

  private static Formula approach(UntilForm form) {
    Window way = new Window(0, form.window().from() - 1);
    Formula left = Objects.requireNonNull(form.left());
    return form.dual()
        ? new Formula.Eventually(form.direction(), way, left)
        : new Formula.Always(form.direction(), way, left);
  }

  private static Value join(boolean all, List<Value> values) {
    return values.stream()
        .reduce((one, other) -> one.math(all ? "min" : "max", other))
        .orElseThrow();
  }

  private static Value negateIf(boolean negated, Value value) {
    return negated ? value.with(IXOR, Value.of(-1L)) : value;
  }

  private Supplier<WindowKernel> load(int stride) {
    writeCreate();
    int delivered = hasResultColumn ? 0 : Integer.MAX_VALUE;
    WindowKernel prototype = maker.make();
    int[] read = slots.stream().mapToInt(slot -> slot).toArray();
    List<Supplier<? extends LiveOperator>> makers = List.copyOf(factories);
    return () -> {
      LiveOperator[] operators = new LiveOperator[makers.size()];
      Arrays.setAll(operators, index -> makers.get(index).get());
      WindowKernel kernel = prototype.create(operators, read);
      kernel.operators = operators;
      kernel.stride = stride;
      kernel.delivered = delivered;
      return kernel;
    };
  }

  private void writeCreate() {
    Type kernel = Type.getType(WindowKernel.class);
    String descriptor =
        Type.getMethodDescriptor(
            kernel, Type.getType(LiveOperator[].class), Type.getType(int[].class));
    MethodVisitor code = maker.method("create", descriptor);
    code.visitTypeInsn(NEW, maker.name());
    code.visitInsn(DUP);
    code.visitMethodInsn(INVOKESPECIAL, maker.name(), "<init>", "()V", false);
    for (int index = 0; index < types.size(); index++) {
      element(code, 1, index, AALOAD);
      code.visitTypeInsn(CHECKCAST, Type.getInternalName(types.get(index)));
      define(code, "operator" + index, types.get(index));
    }
    for (int index = 0; index < slots.size(); index++) {
      element(code, 2, index, IALOAD);
      define(code, "slot" + index, int.class);
    }
    code.visitInsn(ARETURN);
    code.visitMaxs(0, 0);
  }

  private static void element(MethodVisitor code, int array, int index, int load) {
    code.visitInsn(DUP);
    code.visitVarInsn(ALOAD, array);
    code.visitLdcInsn(index);
    code.visitInsn(load);
  }

  private void define(MethodVisitor code, String field, Class<?> type) {
    maker.field(field, type);
    code.visitFieldInsn(PUTFIELD, maker.name(), field, Type.getDescriptor(type));
  }
}
