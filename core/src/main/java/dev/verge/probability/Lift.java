package dev.verge.probability;

import dev.verge.Log;
import dev.verge.VergeException;
import dev.verge.distribution.Dice;
import dev.verge.logic.Noise;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** One run of the ensemble: takes a log piece by piece, and gives each with errors applied. */
public final class Lift implements UnaryOperator<Log> {
  private final List<Errors> errors = new ArrayList<>();

  private Lift(List<Noise> noises, long seed, int run) {
    for (Noise noise : noises) {
      // A stream for each source, so that the result does not depend on the size of the pieces.
      Dice dice = new Dice();
      dice.seek(Dice.branch(seed, run), errors.size());
      errors.add(new Errors(new Source(noise, errors.size()), 1, dice));
    }
  }

  public static UnaryOperator<Log> of(List<Noise> noises, long seed, int run) {
    return new Lift(noises, seed, run);
  }

  @Override
  public Log apply(Log log) {
    for (Errors each : errors) {
      String name = each.source.noise.signal().name();
      Log.Column column = log.columns().get(name);
      if (column != null) {
        double[] values = reals(name, column);
        for (int row = 0; row < values.length; row++) {
          if (column.has(row)) {
            each.renew(log.times()[row]);
            values[row] = each.source.apply(values[row], each.values[0]);
          }
        }
        log = log.with(name, new Log.Reals(values, column.present()));
      }
    }
    return log;
  }

  private static double[] reals(String name, Log.Column column) {
    if (column instanceof Log.Reals reals) {
      return reals.values().clone();
    }
    throw new VergeException("the input '" + name + "' has noise, so its column must hold doubles");
  }
}
