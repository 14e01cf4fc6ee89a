package dev.verge.plan;

import dev.verge.Options;
import dev.verge.Report.Surprise;
import dev.verge.Result;
import dev.verge.engine.clock.RecordingClock;
import dev.verge.engine.environment.ForwardFilter;
import dev.verge.engine.result.ValuesByName;
import dev.verge.engine.signal.InputState;
import dev.verge.engine.signal.SampleAction;
import dev.verge.engine.signal.Stage;
import dev.verge.engine.signal.Stage.StageFactory;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.statechart.ChartRun;
import dev.verge.engine.term.Cells;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One run's present sample: its inputs, and the stages that requirements read. */
public final class CurrentSample implements Stateful {

  public final Cells cells;
  public final InputState inputs;

  /** Runs the stages where some must not get every sample; null if none is of that kind. */
  public final @Nullable StageGate gate;

  private final Stage[] stages;
  private final List<Stage> created = new ArrayList<>();
  private final List<ChartRun> charts = new ArrayList<>(0);

  /** For a run that is one table. */
  public CurrentSample(Plan plan, Options options) {
    this(plan, options, new RecordingClock());
  }

  public CurrentSample(Plan plan, Options options, RecordingClock clock) {
    cells = new Cells(plan.cells());
    inputs = new InputState(plan.model().signals(), cells, clock);
    stages = create(plan.stages(), options);
    boolean gated = false;
    for (Stage stage : stages) {
      gated |= StageGate.concerns(stage);
      if (stage instanceof ChartRun run) {
        charts.add(run);
      }
    }
    gate = gated ? new StageGate(plan, inputs, List.of(stages)) : null;
  }

  /** Makes stages that work on this run's cells. */
  public Stage[] create(List<StageFactory> factories, Options options) {
    Stage[] more = new Stage[factories.size()];
    for (int index = 0; index < more.length; index++) {
      more[index] = factories.get(index).create(cells, inputs, options);
      connect(more[index]);
    }
    return more;
  }

  /** Makes a new stage one of this run's. */
  public void connect(Stage stage) {
    stage.connect(created);
    created.add(stage);
  }

  /** The stages of this run. */
  public List<Stage> created() {
    return Collections.unmodifiableList(created);
  }

  /** Takes a sample, which has the input values set since the last one. */
  public void sample(long time) {
    inputs.sample(time);
    runStages(time);
  }

  private void runStages(long time) {
    for (Stage stage : stages) {
      stage.sample(time);
    }
  }

  /** What {@link #sample} does after the inputs; null if nothing. A single stage needs no loop. */
  public @Nullable SampleAction stages() {
    return stages.length == 0 ? null : stages.length == 1 ? stages[0] : this::runStages;
  }

  /** Time passes without a sample. */
  public void advance(long time) {
    for (Stage stage : stages) {
      stage.advance(time);
    }
  }

  /** The runs of the machines. */
  public List<ChartRun> charts() {
    return Collections.unmodifiableList(charts);
  }

  /** The claims' results with those of the machines, by name in the order given. */
  public Map<String, Result> results(Map<String, Result> claims, ValuesByName.Names order) {
    Map<String, Result> unordered = charts.isEmpty() ? claims : new HashMap<>(claims);
    charts.forEach(chart -> unordered.putAll(chart.results()));
    return order.with(name -> Objects.requireNonNull(unordered.get(name)));
  }

  /** The surprises of all environments, earliest first. */
  public List<Surprise> surprises() {
    List<Surprise> all = new ArrayList<>();
    for (Stage stage : stages) {
      if (stage instanceof ForwardFilter filter) {
        all.addAll(filter.surprises());
      }
    }
    all.sort(Comparator.comparingLong(Surprise::time));
    return List.copyOf(all);
  }

  @Override
  public void transfer(StateChannel channel) {
    cells.transfer(channel);
    inputs.transfer(channel);
    for (Stage stage : stages) {
      stage.transfer(channel);
    }
    if (gate != null) {
      gate.forgetTimers();
    }
  }
}
