package dev.verge.studio.plot;

import dev.verge.Frame;
import dev.verge.Log;
import dev.verge.Report;
import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.analysis.inspect.DrawnObjects;
import dev.verge.analysis.inspect.Inspector;
import dev.verge.compile.CompiledSpecification;
import dev.verge.engine.clock.RecordedRows;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Where the objects of one run were, for the requirements that are about objects with positions.
 */
public final class SceneData {
  /** What all the scenes on a page may hold together; a box takes 32 bytes there. */
  private static final int BOXES = 30_000;

  /** How many episodes on a page are sure to have the frame of their worst sample. */
  private static final int PINNED = 48;

  private final Map<String, DrawnObjects> objects = new LinkedHashMap<>();
  private final Map<String, SceneFrames> frames = new LinkedHashMap<>();

  public SceneData(Specification specification) {
    CompiledSpecification compiled = CompiledSpecification.of(specification);
    Inspector inspector = compiled.inspector();
    for (String name : specification.requirements()) {
      if (!compiled.explainer().isMachine(name)) {
        objects.put(name, inspector.objects(name));
      }
    }
    objects.values().removeIf(it -> it.sets().isEmpty());
  }

  /** The sets to read, with the fields that are drawn. */
  public List<Signal> sets() {
    return objects.values().stream().flatMap(it -> it.sets().stream()).distinct().toList();
  }

  /**
   * Reads the frames.
   *
   * @param log hands over rows that have the {@link #sets}
   * @param portraits how many runs share the page
   */
  public void read(
      Report report, RunPlotData plots, Consumer<Consumer<RecordedRows>> log, int portraits) {
    List<Signal> sets = sets();
    int share = portraits * sets.size();
    NavigableSet<Long> worst = new TreeSet<>();
    Set<DrawnObjects.ObjectName> interesting = new HashSet<>();
    objects.forEach(
        (name, drawn) -> {
          interesting.addAll(drawn.named());
          for (FormulaPlotData.Case each : cases(plots, name)) {
            interesting.addAll(drawn.atFault(each.episode()));
          }
        });
    // Each requirement's worst episode comes before any one's second worst.
    for (int rank = 0; rank < PINNED; rank++) {
      for (String name : objects.keySet()) {
        List<FormulaPlotData.Case> cases = cases(plots, name);
        if (rank < cases.size() && worst.size() < Math.max(1, PINNED / share)) {
          worst.add(cases.get(rank).episode().worstAt());
        }
      }
    }
    Map<String, SceneFrames> read = new LinkedHashMap<>();
    for (Signal set : sets) {
      Set<String> own =
          interesting.stream()
              .filter(it -> it.set().equals(set.name()))
              .map(DrawnObjects.ObjectName::identity)
              .collect(Collectors.toSet());
      read.put(
          set.name(), new SceneFrames((Signal.ObjectSet) set.source(), worst, own, BOXES / share));
    }
    log.accept(rows -> read.forEach((set, kept) -> add(rows.all(), set, kept)));
    read.values().forEach(kept -> kept.finish(report.end() + 1));
    frames.putAll(read);
  }

  private static List<FormulaPlotData.Case> cases(RunPlotData plots, String requirement) {
    return plots.sheet(requirement).map(FormulaPlotData::cases).orElse(List.of());
  }

  private static void add(Log samples, String set, SceneFrames kept) {
    Log.Frames column = (Log.Frames) Objects.requireNonNull(samples.columns().get(set));
    for (int row = 0; row < samples.size(); row++) {
      Frame frame = column.values()[row];
      if (column.has(row) && frame != null) {
        kept.add(samples.times()[row], frame);
      }
    }
  }

  /** By set; empty until they are read. */
  public Map<String, SceneFrames> frames() {
    return frames;
  }

  /** Empty if a requirement has no scene. */
  public Optional<DrawnObjects> objects(String requirement) {
    return Optional.ofNullable(frames.isEmpty() ? null : objects.get(requirement));
  }
}
