package dev.verge.analysis.explain;

import dev.verge.lang.logic.Direction;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.Window;
import dev.verge.plan.ResponsePattern;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * How much of a run must be kept to check a formula in normal form.
 *
 * @param nanos the stretch of time whose samples may be kept; 0 if memory is constant
 * @param growsInCheck whether the robustness that a check reports may need the whole log, because
 *     one future operator without bound is inside another
 */
public record MemoryBound(long nanos, boolean growsInCheck) {
  static MemoryBound of(Formula formula) {
    // The outermost window is read as the samples come.
    List<Formula> kept = isFuture(formula) ? Trees.operands(formula) : List.of(formula);
    return new MemoryBound(
        kept.stream().mapToLong(MemoryBound::reach).max().orElse(0),
        ResponsePattern.of(formula).map(MemoryBound::grows).orElseGet(() -> grows(formula)));
  }

  private static boolean grows(ResponsePattern response) {
    return Stream.concat(response.excuses().stream(), Stream.of(response.answer()))
        .anyMatch(part -> Trees.any(part, MemoryBound::isEndless));
  }

  private static boolean grows(Formula formula) {
    return Trees.any(
        formula,
        outer ->
            isEndless(outer)
                && Trees.operands(outer).stream()
                    .anyMatch(inner -> Trees.any(inner, MemoryBound::isEndless)));
  }

  /** For terms that do not look ahead. */
  static MemoryBound of(List<Term> terms) {
    return new MemoryBound(terms.stream().mapToLong(MemoryBound::reach).max().orElse(0), false);
  }

  private static boolean isFuture(Formula formula) {
    return formula instanceof Formula.Windowed windowed && windowed.direction() == Direction.FUTURE;
  }

  private static boolean isEndless(Formula formula) {
    return isFuture(formula) && !((Formula.Windowed) formula).window().isBounded();
  }

  private static long reach(Formula formula) {
    long inner =
        LongStream.concat(
                Trees.operands(formula).stream().mapToLong(MemoryBound::reach),
                Trees.terms(formula).stream().mapToLong(MemoryBound::reach))
            .max()
            .orElse(0);
    return formula instanceof Formula.Windowed windowed
        ? plus(inner, width(windowed.window()))
        : inner;
  }

  private static long reach(Term term) {
    return switch (term) {
      case Term.Ago ago -> plus(ago.nanos(), reach(ago.operand()));
      case Term.Duration duration -> plus(width(duration.window()), reach(duration.condition()));
      case Term.Aggregate it -> plus(width(it.window()), reach(it.operand()));
      case Term.Folded folded -> plus(width(folded.window()), reach(folded.condition()));
      case Term.Binder binder -> reach(binder.body());
      case Term.Truth truth -> reach(truth.condition());
      default -> Trees.operands(term).stream().mapToLong(MemoryBound::reach).max().orElse(0);
    };
  }

  /** Beyond its start, a window without end is summed up in one value. */
  private static long width(Window window) {
    return window.isBounded() ? window.to() : window.from();
  }

  private static long plus(long first, long second) {
    return Math.min(first + second, 2 * Window.MAX_BOUND);
  }
}
