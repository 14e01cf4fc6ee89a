package dev.verge.online;

import dev.verge.Options;
import dev.verge.Sampling;
import dev.verge.engine.state.StateCopy;
import dev.verge.engine.verdict.VerdictTracker;
import dev.verge.engine.verdict.VerdictTrackers;
import dev.verge.lang.logic.SpecModel;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.LeafSlots;
import dev.verge.plan.Plan;
import dev.verge.plan.Strategy;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the monitors of one plan share. Each part is found when it is first needed; threads that
 * race find the same.
 */
public final class MonitorTemplate {
  /**
   * Hashes for snapshots.
   *
   * @param identity of what the specification means
   * @param structure of how it was compiled
   */
  record Marks(long identity, long structure) {}

  /** Makes a requirement's judges. One with {@code P} or with bindings has neither here. */
  record Bench(
      @Nullable Supplier<VerdictTracker> judge, @Nullable Supplier<VerdictTracker> vacuity) {}

  private record Start(Sampling sampling, StateCopy image) {}

  final Plan plan;
  public final List<String> inputs = new ArrayList<>();

  /** The names of the duties, and then of the machines. */
  final List<String> requirements = new ArrayList<>();

  /** Whether each rule's condition is just one {@code violated} or {@code unknown}. */
  final boolean rulesReadOnlyFlags;

  private volatile @Nullable List<Bench> benches;
  private volatile @Nullable Marks marks;
  private volatile @Nullable Start start;

  private final Supplier<Plan> firstRelease;
  private volatile @Nullable MonitorTemplate former;

  /** For a plan whose monitors restore no snapshots of the first release. */
  public MonitorTemplate(Plan plan) {
    this(plan, () -> plan);
  }

  /**
   * {@code firstRelease} makes the plan of the same specification under the rules of that release.
   */
  public MonitorTemplate(Plan plan, Supplier<Plan> firstRelease) {
    this.firstRelease = firstRelease;
    this.plan = plan;
    SpecModel model = plan.model();
    model.signals().forEach(signal -> inputs.add(signal.name()));
    model.claims().forEach(claim -> requirements.add(claim.name()));
    model.machines().forEach(machine -> requirements.add(machine.name()));
    BitSet flags = new BitSet();
    plan.flags().forEach(flag -> flags.set(flag.cell()));
    rulesReadOnlyFlags = plan.rules().stream().allMatch(rule -> flags.get(rule.condition()));
  }

  /** That of another plan of the same specification. */
  public MonitorTemplate of(Plan other) {
    return new MonitorTemplate(other, firstRelease);
  }

  /** By duty. */
  List<Bench> benches() {
    List<Bench> found = benches;
    if (found == null) {
      found = plan.compiledRequirements().stream().map(this::bench).toList();
      benches = found;
    }
    return found;
  }

  private Bench bench(CompiledRequirement compiled) {
    LeafSlots slots = plan.slots();
    Supplier<VerdictTracker> judge =
        switch (compiled.strategy()) {
          case Strategy.ByProbability() -> null;
          case Strategy.ByBindings unused -> null;
          case Strategy.ByAutomata it -> VerdictTrackers.automata(compiled, it, slots);
          case Strategy.ThreeValued it -> VerdictTrackers.live(compiled, it, slots);
        };
    return new Bench(judge, VerdictTrackers.vacuity(compiled, slots).orElse(null));
  }

  Marks marks() {
    Marks found = marks;
    if (found == null) {
      long structure =
          SpecificationHash.of(List.of(plan.cells(), termsByCell(), plan.slots().formulas()));
      found = new Marks(SpecificationHash.of(plan.model()), structure);
      marks = found;
    }
    return found;
  }

  /**
   * That of the monitors whose state a snapshot of version 1 holds; this one if no rule differs.
   */
  MonitorTemplate former() {
    MonitorTemplate found = former;
    if (found == null) {
      found = new MonitorTemplate(firstRelease.get());
      found = found.marks().equals(marks()) ? this : found;
      former = found;
    }
    return found;
  }

  private List<?> termsByCell() {
    return plan.catalog().terms().entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .map(each -> List.of(each.getValue(), each.getKey()))
        .toList();
  }

  /** Whose snapshots its monitors take. The options of sampling count if a monitor draws. */
  public long identity(boolean draws, Options options) {
    return marks().identity()
        ^ (draws ? SpecificationHash.of(options.sampling().withThreads(1)) : 0);
  }

  /** The state of a new monitor. */
  StateCopy fresh(Options options) {
    Start found = start;
    if (found == null || !found.sampling.equals(options.sampling())) {
      found = new Start(options.sampling(), StateCopy.of(new LiveMonitor(this, options)));
      start = found;
    }
    return found.image;
  }
}
