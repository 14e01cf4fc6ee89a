package dev.verge.engine.probability.model;

import dev.verge.Options;
import dev.verge.VergeException;
import dev.verge.engine.term.JvmKind;
import dev.verge.plan.CurrentSample;
import dev.verge.plan.SimulationPlan;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the runs of a check share of a log, up to a little past the last row that they read. */
public final class SharedRows {
  static final int MAX_ROWS = 1 << 28;

  public final ProbabilityProblem experiment;
  public final List<BackwardSampler> ancestries;

  public long[] times = new long[16];
  public int size;

  /** The row at which the requirement starts; -1 until it has. */
  int first = -1;

  /** The number in the log of the first row's sample. */
  public long offset;

  private final CurrentSample present;
  private final Options options;
  private final int[] cells;
  private final boolean[] holdsObjects;
  private final long[][] words;
  private final @Nullable Object[][] objects;
  private boolean complete;

  public SharedRows(ProbabilityProblem experiment, CurrentSample present, Options options) {
    this.experiment = experiment;
    this.present = present;
    this.options = options;
    SimulationPlan plan = experiment.plan;
    ancestries = Stream.of(plan.filterPaths(present.created())).map(BackwardSampler::new).toList();
    cells = plan.copies().stream().mapToInt(SimulationPlan.Copy::from).toArray();
    holdsObjects = new boolean[cells.length];
    words = new long[cells.length][0];
    objects = new Object[cells.length][0];
    for (int copy = 0; copy < cells.length; copy++) {
      holdsObjects[copy] = JvmKind.of(present.cells.type(cells[copy])).isObject();
    }
    resize();
  }

  /** Takes the present sample. It must see every one. */
  public void sample(long time) {
    if (first < 0 && present.inputs.have(experiment.plan.compiled().inputs())) {
      first = size;
    }
    if (size == times.length && !complete) {
      grow();
    }
    boolean kept = !complete && (first >= 0 || experiment.remembers());
    for (int index = 0; index < ancestries.size(); index++) {
      ancestries.get(index).sample(kept);
    }
    if (kept) {
      keep(time);
    }
  }

  private void grow() {
    complete = first >= 0 && first < size && experiment.plan.compiled().horizon().isBounded();
    complete = complete && !spans().isOpen();
    if (complete) {
      return;
    }
    if (size == MAX_ROWS) {
      throw tooLong("more than " + MAX_ROWS + " rows");
    }
    try {
      times = Arrays.copyOf(times, 2 * size);
      resize();
    } catch (OutOfMemoryError e) {
      throw outOfMemory();
    }
  }

  /** The heap mostly ends before {@link #MAX_ROWS}: each thread has arrays for each part. */
  public VergeException outOfMemory() {
    return tooLong(
        "%d rows or more, which a heap of %d MB does not hold"
            .formatted(size, Runtime.getRuntime().maxMemory() >> 20));
  }

  private VergeException tooLong(String rows) {
    return new VergeException(
        "the requirement '%s' would have to sample %s; check the log in parts, bound the formula, or use watch"
            .formatted(experiment.plan.compiled().claim().name(), rows));
  }

  private void resize() {
    for (int copy = 0; copy < cells.length; copy++) {
      if (holdsObjects[copy]) {
        objects[copy] = Arrays.copyOf(objects[copy], times.length);
      } else {
        words[copy] = Arrays.copyOf(words[copy], times.length);
      }
    }
  }

  private void keep(long time) {
    for (int copy = 0; copy < cells.length; copy++) {
      if (holdsObjects[copy]) {
        objects[copy][size] = present.cells.objects[cells[copy]];
      } else {
        words[copy][size] = present.cells.words[cells[copy]];
      }
    }
    offset = present.inputs.samples() - 1 - size;
    times[size++] = time;
  }

  public NeededRows spans() {
    return new NeededRows(experiment.formula, times, first, size);
  }

  public SimulatedCells newWorld() {
    return new SimulatedCells(experiment.plan, present.inputs, options);
  }

  /** Whether a copied cell, by its place among the plan's copies, is an object and not a word. */
  boolean holdsObjects(int copy) {
    return holdsObjects[copy];
  }

  public long word(int copy, int row) {
    return words[copy][row];
  }

  public @Nullable Object object(int copy, int row) {
    return objects[copy][row];
  }
}
