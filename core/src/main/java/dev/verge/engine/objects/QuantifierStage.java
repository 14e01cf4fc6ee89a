package dev.verge.engine.objects;

import dev.verge.Options;
import dev.verge.engine.signal.InputState;
import dev.verge.engine.signal.Stage;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.term.Cells;
import dev.verge.engine.term.RoutineEvaluation;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.lang.logic.Term;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A quantifier, or a term over a set, whose body does not look ahead. It folds the body's value
 * over the bindings that are present, and puts the result in its cells.
 */
public final class QuantifierStage implements Stage {
  private final BodyPlan body;
  private final InputState inputs;
  private final Options options;
  private final BooleanSupplier ready;
  private final Cells cells;
  private final Fold fold;
  private @Nullable BindingTable<ObjectBinding> bindings;

  /** Joins the body's values for the present objects, and stores the result. */
  public interface Fold {
    void store(BindingTable<ObjectBinding> table, long time);
  }

  /** A body with a memory starts once it is {@code ready}; any other, with the first frame. */
  public QuantifierStage(
      BodyPlan body,
      BooleanSupplier ready,
      Cells cells,
      InputState inputs,
      Options options,
      Fold fold) {
    this.body = body;
    this.ready = ready;
    this.cells = cells;
    this.inputs = inputs;
    this.options = options;
    this.fold = fold;
  }

  @Override
  public void connect(List<Stage> earlier) {
    bindings =
        new BindingTable<>(
            body, new BodyContext(cells, inputs, options, earlier), ObjectBinding::new);
  }

  @Override
  public void sample(long time) {
    run(time, true);
  }

  @Override
  public void advance(long time) {
    run(time, !body.remembers());
  }

  private void run(long time, boolean sampled) {
    BindingTable<ObjectBinding> table = Objects.requireNonNull(bindings);
    if (body.remembers() ? ready.getAsBoolean() : table.hasBegun()) {
      table.begin(time, sampled);
      fold.store(table, time);
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    if (body.remembers()) {
      Objects.requireNonNull(bindings).transfer(channel);
    } else {
      Objects.requireNonNull(bindings).transferUnbound(channel);
    }
  }

  /** {@code forall} or {@code exists}, in the {@link GradedCells}. */
  public static Fold quantifier(boolean all, Cells cells, int cell) {
    cells.setGraded(cell, RobustnessBits.FALSE, RobustnessBits.TRUE);
    return (table, time) -> {
      long lower = RobustnessBits.of(all);
      long upper = lower;
      List<ObjectBinding> present = table.present();
      for (int index = 0; index < present.size(); index++) {
        RoutineEvaluation bounds = table.run(present.get(index)).evaluate(time);
        lower = all ? Math.min(lower, bounds.lower()[0]) : Math.max(lower, bounds.lower()[0]);
        upper = all ? Math.min(upper, bounds.upper()[0]) : Math.max(upper, bounds.upper()[0]);
      }
      cells.setGraded(cell, lower, upper);
    };
  }

  /**
   * {@code count}, {@code sum}, {@code min} or {@code max}. The body says which objects take part,
   * and has the number to fold in its cell {@code operand}.
   */
  public static Fold reduction(Term.Reduction.Kind kind, int operand, Cells cells, int cell) {
    return (table, time) -> {
      double result =
          switch (kind) {
            case COUNT, SUM -> 0;
            case MIN -> Double.POSITIVE_INFINITY;
            case MAX -> Double.NEGATIVE_INFINITY;
          };
      List<ObjectBinding> present = table.present();
      for (int index = 0; index < present.size(); index++) {
        BodyState state = table.run(present.get(index));
        RoutineEvaluation bounds = state.evaluate(time);
        if (RobustnessBits.isTrue(bounds.upper()[0])) {
          double value =
              RobustnessBits.isTrue(bounds.lower()[0]) ? state.cells.real(operand) : Double.NaN;
          result =
              switch (kind) {
                case COUNT, SUM -> result + value;
                case MIN -> Math.min(result, value);
                case MAX -> Math.max(result, value);
              };
        }
      }
      if (kind == Term.Reduction.Kind.COUNT) {
        cells.words[cell] = Double.isNaN(result) ? Cells.UNKNOWN : (long) result;
      } else {
        cells.setReal(cell, result);
      }
    };
  }
}
