package dev.verge.automata;

import dev.verge.logic.Environment;
import dev.verge.logic.Formula;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A formula in normal form, and the runs on which it is judged.
 *
 * @param finite whether a run may stop after any sample
 * @param assumed the environment whose transitions limit the runs
 * @param environments all that the formula may mention
 */
public record Goal(
    Formula formula,
    boolean finite,
    @Nullable Environment assumed,
    List<Environment> environments) {
  public Goal with(Formula other) {
    return new Goal(other, finite, assumed, environments);
  }

  public Goal withoutAssumption() {
    return new Goal(formula, finite, null, environments);
  }
}
