package dev.verge.plan;

import dev.verge.Options;
import dev.verge.Sampling;
import dev.verge.Type;
import dev.verge.engine.environment.FilterPaths;
import dev.verge.engine.prediction.Predictor;
import dev.verge.engine.signal.InputState;
import dev.verge.engine.signal.Stage;
import dev.verge.engine.signal.Stage.StageFactory;
import dev.verge.engine.term.CellLayout;
import dev.verge.engine.term.Cells;
import dev.verge.engine.term.Routine;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.NoiseModel;
import dev.verge.lang.logic.Term;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A requirement compiled for runs that are drawn at random. Each run has cells of its own: it
 * copies what all runs share from the plan's cells, and computes the rest.
 *
 * @param cells the type of each of a run's cells; the inputs are numbered as in the plan
 * @param layout finds the cells of the requirement's terms
 * @param leaves the keys of the {@code slots}
 * @param noises those on the inputs that it reads, in the order written
 */
public record SimulationPlan(
    CompiledRequirement compiled,
    List<Type> cells,
    CellLayout layout,
    List<Copy> copies,
    List<Step> steps,
    LeafSlots slots,
    Routine leaves,
    List<NoiseModel> noises,
    List<Drawn> environments,
    Map<Class<?>, Object> engines) {

  /** What an engine compiles from this plan, made once and shared by all runs. */
  public <T> T compiled(Class<T> type, Function<SimulationPlan, T> compile) {
    return type.cast(engines.computeIfAbsent(type, unused -> compile.apply(this)));
  }

  /** A cell of the plan, and the cell of a run that gets its value. */
  public record Copy(int from, int to) {}

  /** A stage of each run, for a term. It starts once these inputs have all had a value. */
  public record Step(Term term, StageFactory stage, List<Integer> inputs) {}

  /** An environment whose path is drawn, and the cell of a run that has its state. */
  public record Drawn(Environment environment, int cell) {}

  /** The engines that predict, which lie above the plan. */
  public interface Simulator {
    /** Makes one for a run with these cells and inputs. */
    Predictor predictor(PredictionPlan plan, Cells cells, InputState inputs, Options options);

    /** The risk that is reported if no simulated run fails. */
    double leastRisk(Sampling sampling);
  }

  /** Follows the filter of each of its environments, which are among a run's stages. */
  public FilterPaths[] filterPaths(List<Stage> stages) {
    return environments.stream()
        .map(it -> new FilterPaths(stages, it.environment().name()))
        .toArray(FilterPaths[]::new);
  }
}
