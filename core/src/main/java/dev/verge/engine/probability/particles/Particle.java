package dev.verge.engine.probability.particles;

import dev.verge.engine.probability.model.SimulatedCells;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.term.RoutineEvaluation;
import dev.verge.engine.verdict.VerdictTracker;
import dev.verge.engine.verdict.VerdictTrackers;
import dev.verge.plan.SimulationPlan;
import java.util.function.Supplier;

/** One live run: its judge, and its world if that has a memory. Otherwise runs share a world. */
public final class Particle implements Stateful {
  public final SimulatedCells world;
  public final VerdictTracker judge;

  private final RoutineEvaluation leaves;
  private final boolean remembers;

  private Particle(
      SimulationPlan plan, SimulatedCells world, RoutineEvaluation leaves, VerdictTracker judge) {
    this.world = world;
    this.leaves = leaves;
    remembers = !plan.steps().isEmpty();
    this.judge = judge;
  }

  /** Makes runners, with worlds from a factory. */
  static Supplier<Particle> factory(SimulationPlan plan, Supplier<SimulatedCells> worlds) {
    return factory(plan, worlds, VerdictTrackers.threeValued(plan.compiled(), plan.slots()));
  }

  /** The same, with other judges. */
  public static Supplier<Particle> factory(
      SimulationPlan plan, Supplier<SimulatedCells> worlds, Supplier<VerdictTracker> judges) {
    SimulatedCells common = worlds.get();
    RoutineEvaluation leaves = plan.leaves().on(common.cells);
    return () -> {
      SimulatedCells world = plan.steps().isEmpty() ? common : worlds.get();
      return new Particle(
          plan,
          world,
          plan.steps().isEmpty() ? leaves : plan.leaves().on(world.cells),
          judges.get());
    };
  }

  /** Judges the sample that is in its world. */
  public void judge(long time, long closed) {
    leaves.run();
    judge.sample(time, closed, leaves.lower(), leaves.upper());
  }

  @Override
  public void transfer(StateChannel channel) {
    judge.transfer(channel);
    if (remembers) {
      world.transfer(channel);
    }
  }
}
