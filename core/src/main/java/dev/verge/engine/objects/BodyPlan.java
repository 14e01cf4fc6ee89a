package dev.verge.engine.objects;

import dev.verge.Type;
import dev.verge.engine.signal.Stage.StageFactory;
import dev.verge.engine.term.Routine;
import java.util.List;

/**
 * A quantifier's body, compiled. It has cells of its own.
 *
 * @param imports the cells that are copied from outside at each sample, being the same for all
 *     bindings
 * @param stages the terms that differ between bindings
 * @param thawed the stages that read a frozen value, and run again for each
 * @param remembers whether a stage has a memory, so that each binding needs a state of its own
 * @param leaves the robustness values that the body gives
 */
public record BodyPlan(
    List<ObjectParts> variables,
    List<Type> cells,
    List<Import> imports,
    List<StageFactory> stages,
    List<StageFactory> thawed,
    boolean remembers,
    Routine leaves) {

  /** A cell outside the body, and the one inside that gets its value. */
  public record Import(int from, int to) {}
}
