package dev.verge.experiments.cruise;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.optim.InitialGuess;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.SimpleBounds;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.nonlinear.scalar.ObjectiveFunction;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.CMAESOptimizer;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Falsification: CMA-ES looks for the point of the {@link HardSetting} with the least gap. It stops
 * at the first collision. Now and then it starts afresh, from another point and with other noise.
 *
 * <p>A tight cut-in gives a small gap by construction, and so draws the search away from a
 * monitor's real weaknesses. So at every other start, the cars that cut in leave the most room.
 */
final class CollisionSearch {
  private static final int POPULATION = 20;
  private static final int SIMULATIONS_A_START = 1000;
  private static final double FIRST_SPREAD = 0.3;

  private final Supplier<Supervisor> policy;
  private final int budget;
  private final List<Double> leastGaps = new ArrayList<>();
  private @Nullable FollowerDrive closest;

  /** Searches, with at most so many simulations. */
  CollisionSearch(Supplier<Supervisor> policy, int budget, long seed) {
    this.policy = policy;
    this.budget = budget;
    RandomGenerator random = new MersenneTwister(seed);
    for (int starts = 0; !isOver(); starts++) {
      boolean roomy = starts % 2 == 0;
      long noiseSeed = random.nextLong();
      double[] start =
          DoubleStream.generate(random::nextDouble).limit(HardSetting.DIMENSIONS).toArray();
      new CMAESOptimizer(SIMULATIONS_A_START / POPULATION, 0, true, 0, 0, random, false, null)
          .optimize(
              new ObjectiveFunction(point -> leastGap(point, noiseSeed, roomy)),
              GoalType.MINIMIZE,
              new InitialGuess(start),
              SimpleBounds.unbounded(start.length),
              new CMAESOptimizer.Sigma(filled(FIRST_SPREAD)),
              new CMAESOptimizer.PopulationSize(POPULATION),
              MaxEval.unlimited());
    }
  }

  private static double[] filled(double value) {
    return DoubleStream.generate(() -> value).limit(HardSetting.DIMENSIONS).toArray();
  }

  private boolean isOver() {
    return leastGaps.size() >= budget || (closest != null && closest.collided());
  }

  /**
   * The optimiser's own bounds add a penalty that would drown the gap, so coordinates are reflected
   * into the cube instead. Once the search is over, nothing more is simulated.
   */
  private double leastGap(double[] point, long noiseSeed, boolean roomy) {
    if (isOver()) {
      return 0;
    }
    double[] inside = Arrays.stream(point).map(x -> Math.abs(Math.IEEEremainder(x, 2))).toArray();
    if (roomy) {
      HardSetting.widenCutIns(inside);
    }
    try {
      Scenario scenario = HardSetting.at(inside, noiseSeed);
      FollowerDrive drive =
          FollowerDrive.run(scenario, List.of(policy.get()), new PointMasses()).getFirst();
      if (closest == null || drive.leastGap() < closest.leastGap()) {
        closest = drive;
      }
      leastGaps.add(closest.leastGap());
      return drive.leastGap();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** After each simulation, the least gap found so far. */
  List<Double> leastGaps() {
    return leastGaps;
  }

  /** The drive with the least gap. */
  FollowerDrive closest() {
    return Objects.requireNonNull(closest);
  }
}
