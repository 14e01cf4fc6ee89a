package dev.verge.bench;

import dev.verge.Input;
import dev.verge.Output;
import dev.verge.Verdict;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The cruise-control requirement on a road known only by a noisy grip, and its risk over 30 steps.
 * The gap is always enough for a dry road, and keeps crossing what the worse ones need.
 */
final class RiskStep extends CruiseSteps {
  private static final double[] MU = {0.65, 0.51, 0.41, 0.31, 0.10};

  private final double[] grips = new double[SineSignals.SAMPLES];
  private final Input grip = monitor.input("grip");
  private final Output danger = monitor.output("danger");

  RiskStep() {
    super(
        road(
                """
        dry { mu = 0.65  grip ~ normal(0.65, 0.1) }
        wet { mu = 0.51  grip ~ normal(0.51, 0.1) }
        slush { mu = 0.41  grip ~ normal(0.41, 0.1) }
        snow { mu = 0.31  grip ~ normal(0.31, 0.1) }
        ice { mu = 0.10  grip ~ normal(0.10, 0.1) }
        """)
            + KEEPS_DISTANCE
            + "output danger = risk(keeps_distance, 30)");
    SplittableRandom random = new SplittableRandom(0);
    Arrays.setAll(grips, i -> random.nextGaussian(MU[level(i) - 1], 0.1));
    Arrays.setAll(gaps, i -> 170 + 7 * signals.y[i]);
  }

  @Override
  void sense(int i) {
    grip.set(grips[i]);
  }

  @Override
  void read() {
    if (requirements[0].verdict() == Verdict.VIOLATED || Double.isNaN(danger.value())) {
      throw new IllegalStateException(
          requirements[0].verdict() + " at a risk of " + danger.value());
    }
  }
}
