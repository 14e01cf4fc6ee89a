package dev.verge.probability;

import dev.verge.expression.Evaluation;
import dev.verge.judge.Judge;
import dev.verge.judge.Judges;
import dev.verge.plan.RunPlan;
import dev.verge.state.Channel;
import dev.verge.state.Stateful;
import java.util.function.Supplier;

/** One live run: its judge, and its world if that has a memory. Otherwise runs share a world. */
final class Runner implements Stateful {
  final World world;
  final Judge judge;

  private final Evaluation leaves;
  private final boolean remembers;

  private Runner(RunPlan plan, World world, Evaluation leaves, Judge judge) {
    this.world = world;
    this.leaves = leaves;
    remembers = !plan.steps().isEmpty();
    this.judge = judge;
  }

  /** Makes runners, with worlds from a factory. */
  static Supplier<Runner> factory(RunPlan plan, Supplier<World> worlds) {
    World common = worlds.get();
    Evaluation leaves = plan.leaves().on(common.cells);
    Supplier<Judge> judges = Judges.threeValued(plan.duty(), plan.slots());
    return () -> {
      World world = plan.steps().isEmpty() ? common : worlds.get();
      return new Runner(
          plan,
          world,
          plan.steps().isEmpty() ? leaves : plan.leaves().on(world.cells),
          judges.get());
    };
  }

  /** Judges the sample that is in its world. */
  void judge(long time, long closed) {
    leaves.run();
    judge.sample(time, closed, leaves.lower(), leaves.upper());
  }

  @Override
  public void transfer(Channel channel) {
    judge.transfer(channel);
    if (remembers) {
      world.transfer(channel);
    }
  }
}
