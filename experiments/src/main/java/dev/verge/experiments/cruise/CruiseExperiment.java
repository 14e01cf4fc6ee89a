package dev.verge.experiments.cruise;

import dev.verge.VergeException;
import dev.verge.experiments.results.Figure;
import dev.verge.experiments.results.Folders;
import dev.verge.experiments.results.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command that runs the cruise-control study. */
@Command(name = "cruise", description = "A follower behind a braking leader, on five roads.")
public final class CruiseExperiment implements Callable<Integer> {
  /** The same chance as the models in the specifications give. */
  private static final double CHANGE = 0.01;

  @Mixin private Folders folders = new Folders();

  @Option(names = "--scenarios", paramLabel = "N", description = "How many (default: 1000).")
  private int scenarios = 1000;

  @Option(names = "--seed", paramLabel = "N", description = "That of the first (default: 0).")
  private long seed;

  @Option(names = "--sumo", description = "Drive in SUMO instead of the built-in model.")
  private boolean sumo;

  @Option(names = "--changing", description = "Let the road change during a drive.")
  private boolean changing;

  @Override
  public Integer call() throws IOException {
    if (scenarios < Road.values().length) {
      throw new VergeException("--scenarios must be at least 5, which is one for each road");
    }
    Stream<Scenario> drawn =
        LongStream.range(0, scenarios)
            .mapToObj(n -> Scenario.draw(seed + n, changing ? CHANGE : 0));
    Study study;
    try (Traffic traffic =
        sumo
            ? new Sumo(folders.out().resolve("sumo"), Policy.values().length)
            : new PointMasses()) {
      study = new Study(drawn, folders.examples().resolve("cruise"), traffic);
    }
    String name = "cruise" + (sumo ? "-sumo" : "") + (changing ? "-changing" : "");
    folders.write(name, table(study), figure(study));
    return 0;
  }

  private static Table table(Study study) {
    Table table =
        new Table("Road", "Monitor", "Drives", "Collisions", "Least gap, m", "Mean speed, m/s");
    for (Policy policy : Policy.values()) {
      addRow(table, "all", policy, study.overall(policy));
    }
    for (Road road : Road.values()) {
      for (Policy policy : Policy.values()) {
        addRow(table, road.label(), policy, study.on(road, policy));
      }
    }
    return table;
  }

  private static void addRow(Table table, String road, Policy policy, Tally tally) {
    table.add(
        road,
        policy.label,
        tally.drives(),
        tally.collisions(),
        Table.round(tally.leastGap(), 2),
        Table.round(tally.meanSpeed(), 2));
  }

  private static Figure figure(Study study) {
    List<String> roads = Stream.of(Road.values()).map(Road::label).toList();
    return new Figure()
        .bars("Collisions", "drives", roads, byRoad(study, Tally::collisions))
        .bars("Mean speed", "m/s", roads, byRoad(study, Tally::meanSpeed))
        .lines("Gap in one drive", "s", "m", example(study, Drive::gaps))
        .lines("Speed in that drive", "s", "m/s", example(study, Drive::speeds));
  }

  private static Map<String, List<Double>> byRoad(Study study, ToDoubleFunction<Tally> measure) {
    Map<String, List<Double>> series = new LinkedHashMap<>();
    for (Policy policy : Policy.values()) {
      series.put(
          policy.label,
          Stream.of(Road.values())
              .map(road -> measure.applyAsDouble(study.on(road, policy)))
              .toList());
    }
    return series;
  }

  private static List<Figure.Line> example(Study study, Function<Drive, List<Double>> measure) {
    List<Figure.Line> lines = new ArrayList<>();
    for (Policy policy : Policy.values()) {
      List<Double> values = measure.apply(study.example().get(lines.size()));
      List<Double> times =
          IntStream.range(0, values.size()).mapToObj(step -> step * Scenario.STEP).toList();
      lines.add(new Figure.Line(policy.label, times, values));
    }
    return lines;
  }
}
