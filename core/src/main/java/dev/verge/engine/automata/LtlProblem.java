package dev.verge.engine.automata;

import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Formula;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A formula in normal form, and the runs on which it is checked.
 *
 * @param finite whether a run may stop after any sample
 * @param assumed the environment whose transitions limit the runs
 * @param environments all that the formula may mention
 */
public record LtlProblem(
    Formula formula,
    boolean finite,
    @Nullable Environment assumed,
    List<Environment> environments) {
  public LtlProblem with(Formula other) {
    return new LtlProblem(other, finite, assumed, environments);
  }

  public LtlProblem withoutAssumption() {
    return new LtlProblem(formula, finite, null, environments);
  }
}
