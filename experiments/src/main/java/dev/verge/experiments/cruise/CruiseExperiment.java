package dev.verge.experiments.cruise;

import dev.verge.VergeException;
import dev.verge.experiments.results.ChartFigure;
import dev.verge.experiments.results.FolderOptions;
import dev.verge.experiments.results.ResultTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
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

  @Mixin private FolderOptions folders = new FolderOptions();

  @Option(names = "--scenarios", paramLabel = "N", description = "How many (default: 1000).")
  private int scenarios = 1000;

  @Option(names = "--seed", paramLabel = "N", description = "That of the first (default: 0).")
  private long seed;

  @Option(names = "--sumo", description = "Drive in SUMO instead of the built-in model.")
  private boolean sumo;

  @Option(names = "--changing", description = "Let the road change during a drive.")
  private boolean changing;

  @Option(
      names = "--hard",
      description = "Add noisy and late readings, dropouts, cut-ins and a road that jumps.")
  private boolean hard;

  @Override
  public Integer call() throws IOException {
    if (scenarios < RoadIndex.values().length) {
      throw new VergeException("--scenarios must be at least 5, which is one for each road");
    }
    if (hard && (sumo || changing)) {
      throw new VergeException("--hard has a road and traffic of its own; give it alone");
    }
    Stream<Scenario> drawn =
        LongStream.range(0, scenarios)
            .mapToObj(
                n ->
                    hard
                        ? HardSetting.draw(seed + n)
                        : Scenario.draw(seed + n, changing ? CHANGE : 0));
    PolicyComparison study;
    try (TrafficSimulator traffic =
        sumo
            ? new SumoTraffic(folders.out().resolve("sumo"), SafetyPolicy.values().length)
            : new PointMasses()) {
      study = new PolicyComparison(drawn, folders.examples().resolve("cruise"), traffic);
    }
    String name = "cruise" + (sumo ? "-sumo" : "") + (changing ? "-changing" : hard ? "-hard" : "");
    folders.write(name, table(study), figure(study));
    return 0;
  }

  private static ResultTable table(PolicyComparison study) {
    ResultTable table =
        new ResultTable(
            "Road",
            "Monitor",
            "Drives",
            "Collisions",
            "Least gap, m",
            "Mean speed, m/s",
            "Overridden, %",
            "Jerk, m/s^3");
    for (SafetyPolicy policy : SafetyPolicy.values()) {
      addRow(table, "all", policy, study.overall(policy));
    }
    for (RoadIndex road : RoadIndex.values()) {
      for (SafetyPolicy policy : SafetyPolicy.values()) {
        addRow(table, road.label(), policy, study.on(road, policy));
      }
    }
    return table;
  }

  private static void addRow(
      ResultTable table, String road, SafetyPolicy policy, DriveStatistics tally) {
    table.add(
        road,
        policy.label,
        tally.drives(),
        tally.collisions(),
        ResultTable.round(tally.leastGap(), 2),
        ResultTable.round(tally.meanSpeed(), 2),
        ResultTable.round(tally.overridden(), 1),
        ResultTable.round(tally.jerk(), 1));
  }

  private static ChartFigure figure(PolicyComparison study) {
    List<String> roads = Stream.of(RoadIndex.values()).map(RoadIndex::label).toList();
    return new ChartFigure()
        .bars("Collisions", "drives", roads, byRoad(study, DriveStatistics::collisions))
        .bars("Mean speed", "m/s", roads, byRoad(study, DriveStatistics::meanSpeed))
        .bars("Time overridden", "%", roads, byRoad(study, DriveStatistics::overridden))
        .bars("Jerk, root mean square", "m/s³", roads, byRoad(study, DriveStatistics::jerk))
        .lines("Gap in one drive", "s", "m", example(study, FollowerDrive::gaps))
        .lines("Speed in that drive", "s", "m/s", example(study, FollowerDrive::speeds));
  }

  private static Map<String, List<Double>> byRoad(
      PolicyComparison study, ToDoubleFunction<DriveStatistics> measure) {
    Map<String, List<Double>> series = new LinkedHashMap<>();
    for (SafetyPolicy policy : SafetyPolicy.values()) {
      series.put(
          policy.label,
          Stream.of(RoadIndex.values())
              .map(road -> measure.applyAsDouble(study.on(road, policy)))
              .toList());
    }
    return series;
  }

  private static List<ChartFigure.Line> example(
      PolicyComparison study, Function<FollowerDrive, double[]> measure) {
    List<ChartFigure.Line> lines = new ArrayList<>();
    for (SafetyPolicy policy : SafetyPolicy.values()) {
      double[] values = measure.apply(study.example().get(lines.size()));
      lines.add(ChartFigure.Line.evenly(policy.label, Scenario.STEP, values));
    }
    return lines;
  }
}
