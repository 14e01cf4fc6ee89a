package dev.verge.engine.objects;

import dev.verge.engine.signal.Stage;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.term.Cells;
import dev.verge.engine.term.JvmKind;
import dev.verge.engine.term.RoutineEvaluation;
import java.util.List;
import java.util.stream.IntStream;

/** The cells and stages of a body: for one binding or, if it has no memory, for each in turn. */
public final class BodyState implements Stateful {
  private static final long TRUE = Double.doubleToRawLongBits(1);

  public final Cells cells;
  private final Shape shape;
  private final Cells outer;
  private final Stage[] stages;
  private final Stage[] thawed;
  private final RoutineEvaluation leaves;

  /** A plan's lists of cells as arrays, which all its states share. */
  static final class Shape {
    final BodyPlan plan;
    final int[] importFrom;
    final int[] importTo;
    final int[] presence;
    final boolean holdsObjects;
    final boolean readsOnlyNumbers;

    // By variable: a field and then its cell, for each part.
    final int[][] values;
    final int[][] updates;
    final int[][] angles;

    Shape(BodyPlan plan) {
      this.plan = plan;
      importFrom = plan.imports().stream().mapToInt(BodyPlan.Import::from).toArray();
      importTo = plan.imports().stream().mapToInt(BodyPlan.Import::to).toArray();
      presence = plan.variables().stream().mapToInt(ObjectParts::presence).toArray();
      holdsObjects = plan.cells().stream().anyMatch(type -> JvmKind.of(type).isObject());
      values = plan.variables().stream().map(it -> pairs(it.values())).toArray(int[][]::new);
      updates = plan.variables().stream().map(it -> pairs(it.updates())).toArray(int[][]::new);
      angles = plan.variables().stream().map(it -> pairs(it.angles())).toArray(int[][]::new);
      readsOnlyNumbers =
          !holdsObjects
              && plan.variables().stream()
                  .allMatch(it -> it.updates().isEmpty() && it.angles().isEmpty());
    }

    private static int[] pairs(List<ObjectParts.Part> parts) {
      return parts.stream().flatMapToInt(it -> IntStream.of(it.field(), it.cell())).toArray();
    }
  }

  BodyState(Shape shape, BodyContext context) {
    this.shape = shape;
    outer = context.cells();
    cells = new Cells(shape.plan.cells());
    stages = create(shape.plan.stages(), context);
    thawed = create(shape.plan.thawed(), context);
    leaves = shape.plan.leaves().on(cells);
    for (int cell : shape.presence) {
      cells.setFlag(cell, false);
    }
  }

  private Stage[] create(List<Stage.StageFactory> makers, BodyContext context) {
    Stage[] made = new Stage[makers.size()];
    for (int index = 0; index < made.length; index++) {
      made[index] = makers.get(index).create(cells, context.inputs(), context.options());
      made[index].connect(context.stages());
    }
    return made;
  }

  /** Copies in what is the same for all bindings. */
  void importCells() {
    int[] from = shape.importFrom;
    int[] to = shape.importTo;
    for (int index = 0; index < from.length; index++) {
      cells.words[to[index]] = outer.words[from[index]];
      if (shape.holdsObjects) {
        cells.objects[to[index]] = outer.objects[from[index]];
      }
    }
  }

  /** Shows it the object of a variable. The values of one that has gone count for nothing. */
  void bind(int variable, TrackedObject object) {
    long[] words = cells.words;
    words[shape.presence[variable]] = object.present ? TRUE : 0;
    if (!object.present) {
      return;
    }
    int[] values = shape.values[variable];
    for (int at = 0; at < values.length; at += 2) {
      int field = values[at];
      words[values[at + 1]] = field < 0 ? object.serial : object.words[field];
    }
    if (!shape.readsOnlyNumbers) {
      bindOtherParts(variable, object);
    }
  }

  private void bindOtherParts(int variable, TrackedObject object) {
    long[] words = cells.words;
    int[] values = shape.values[variable];
    for (int at = 0; shape.holdsObjects && at < values.length; at += 2) {
      if (values[at] >= 0) {
        cells.objects[values[at + 1]] = object.objects[values[at]];
      }
    }
    int[] angles = shape.angles[variable];
    for (int at = 0; at < angles.length; at += 2) {
      object.putAngle(angles[at], words, angles[at + 1]);
    }
    int[] updates = shape.updates[variable];
    for (int at = 0; at < updates.length; at += 2) {
      words[updates[at + 1]] = updates[at] < 0 ? object.seenAt : object.updatedAt[updates[at]];
    }
  }

  /** Runs the stages, for a sample or else for the mere passing of time. */
  void run(long time, boolean sampled) {
    for (Stage stage : stages) {
      if (sampled) {
        stage.sample(time);
      } else {
        stage.advance(time);
      }
    }
  }

  /**
   * The body's robustness values, for the frozen values that are in its cells. They last until the
   * next call.
   */
  public RoutineEvaluation evaluate(long time) {
    for (Stage stage : thawed) {
      stage.sample(time);
    }
    leaves.runKeys();
    return leaves;
  }

  @Override
  public void transfer(StateChannel channel) {
    cells.transfer(channel);
    transferStages(channel);
  }

  /** Quantifiers among the stages refer to objects, even if nothing is remembered. */
  void transferStages(StateChannel channel) {
    for (Stage stage : stages) {
      stage.transfer(channel);
    }
    for (Stage stage : thawed) {
      stage.transfer(channel);
    }
  }
}
