package dev.verge.engine.window.live;

import dev.verge.engine.window.RobustnessBits;
import dev.verge.lang.logic.CoreForm;
import dev.verge.lang.logic.CoreForm.UntilForm;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.Window;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The code for following a formula's robustness live, which monitors share. */
public final class WindowTemplate {
  /** What is wanted of a formula. */
  public enum Use {
    /** Its robustness at each sample, for a listener. */
    SERIES,
    /** Its robustness at the present sample. It must not look ahead. */
    VALUE,
    /** Only the sign of that. */
    TRUTH
  }

  /** The JVM would not compile the method of a formula with more parts than this. */
  private static final int MAX_PARTS = 100;

  private final List<Formula> formulas;
  private final ToIntFunction<Formula> slots;
  private final int[] read;
  private final @Nullable Supplier<WindowKernel> kernels;
  private final Use use;

  /** For how long after it a sample can matter; infinite if time alone does not tell. */
  final long memory;

  /**
   * @param formulas one in normal form; or two that do not look ahead, whose equal parts are
   *     computed once
   * @param slots where their propositional parts will be found
   */
  public WindowTemplate(List<Formula> formulas, ToIntFunction<Formula> slots, Use use) {
    this.formulas = formulas;
    this.slots = slots;
    read = formulas.stream().flatMap(it -> Trees.leaves(it).stream()).mapToInt(slots).toArray();
    this.use = use;
    boolean fits = formulas.stream().mapToLong(WindowTemplate::parts).sum() <= MAX_PARTS;
    kernels = fits ? WindowKernelWriter.write(formulas, slots, use) : null;
    long span = formulas.stream().mapToLong(WindowTemplate::span).max().orElseThrow();
    // A value that one operand has made from the past may wait as long again for another operand.
    memory = Trees.looksAhead(formulas.getFirst()) && span != Window.INFINITE ? 2 * span : span;
  }

  private static long parts(Formula formula) {
    if (Trees.isPropositional(formula)) {
      return 1;
    }
    long parts = 1 + Trees.operands(formula).stream().mapToLong(WindowTemplate::parts).sum();
    boolean readsLeftTwice =
        CoreForm.of(formula) instanceof UntilForm it && WindowKernelWriter.hasApproach(it);
    return Math.min(MAX_PARTS + 1, readsLeftTwice ? 2 * parts : parts);
  }

  /** The greatest sum of the windows on a path down a formula. */
  private static long span(Formula formula) {
    long own =
        formula instanceof Formula.Windowed windowed
            ? windowed.window().to()
            : formula instanceof Formula.Next ? Window.INFINITE : 0;
    long inner = Trees.operands(formula).stream().mapToLong(WindowTemplate::span).max().orElse(0);
    return inner > Window.MAX_BOUND - own ? Window.INFINITE : own + inner;
  }

  boolean isGenerated() {
    return kernels != null;
  }

  WindowKernel newKernel(boolean generated) {
    return generated && kernels != null
        ? kernels.get()
        : new CircuitKernel(formulas, slots, use == Use.SERIES);
  }

  /** Whether the bounds of a sample differ in anything that the formulas read. */
  boolean tellsApart(long[] lower, long[] upper) {
    for (int index = 0; RobustnessBits.mayDiffer(lower, upper) && index < read.length; index++) {
      if (lower[read[index]] != upper[read[index]]) {
        return true;
      }
    }
    return false;
  }
}
