package dev.verge.engine.environment.learning;

import dev.verge.VergeException;

/**
 * A parameter to fit: in each state, it is a quantile of a column's readings in that state.
 *
 * @param quantile from 0 for the least reading to 1 for the greatest
 */
public record ParameterTask(String name, String column, double quantile) {
  /** Cautious where less is worse, as with friction or visibility. */
  public static final double QUANTILE = 0.05;

  public ParameterTask {
    if (name.isEmpty() || column.isEmpty()) {
      throw new VergeException("a parameter needs a name and a column, as in mu=Road_Friction");
    }
    if (!(quantile >= 0 && quantile <= 1)) {
      throw new VergeException(
          "the quantile of '" + name + "' must be from 0 to 1, not " + quantile);
    }
  }
}
