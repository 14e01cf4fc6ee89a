package dev.verge.experiments.cruise;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Every policy on the same scenarios. */
final class PolicyComparison {
  private final Map<SafetyPolicy, DriveStatistics> overall = new EnumMap<>(SafetyPolicy.class);
  private final Map<RoadIndex, Map<SafetyPolicy, DriveStatistics>> byRoad =
      new EnumMap<>(RoadIndex.class);
  private List<FollowerDrive> example = List.of();

  /** Runs the scenarios with the specifications in a folder. */
  PolicyComparison(Stream<Scenario> scenarios, Path folder, TrafficSimulator traffic)
      throws IOException {
    List<SafetyPolicy> policies = List.of(SafetyPolicy.values());
    List<Supplier<Supervisor>> monitors =
        policies.stream().map(policy -> policy.load(folder)).toList();
    for (var each = scenarios.iterator(); each.hasNext(); ) {
      Scenario scenario = each.next();
      List<FollowerDrive> drives =
          FollowerDrive.run(scenario, monitors.stream().map(Supplier::get).toList(), traffic);
      for (int lane = 0; lane < drives.size(); lane++) {
        overall(policies.get(lane)).add(drives.get(lane));
        on(scenario.road(), policies.get(lane)).add(drives.get(lane));
      }
      int blind = policies.indexOf(SafetyPolicy.BLIND);
      if (example.isEmpty() || (drives.get(blind).collided() && !example.get(blind).collided())) {
        example = drives;
      }
    }
  }

  DriveStatistics overall(SafetyPolicy policy) {
    return overall.computeIfAbsent(policy, unused -> new DriveStatistics());
  }

  /** The drives that start on a road. */
  DriveStatistics on(RoadIndex road, SafetyPolicy policy) {
    return byRoad
        .computeIfAbsent(road, unused -> new EnumMap<>(SafetyPolicy.class))
        .computeIfAbsent(policy, unused -> new DriveStatistics());
  }

  /** A drive for each policy, in order: the first in which the blind monitor collides, if any. */
  List<FollowerDrive> example() {
    return example;
  }
}
