package dev.verge.experiments.cruise;

import dev.verge.Specification;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Every policy on the same scenarios. */
final class Study {
  private final Map<Policy, Tally> overall = new EnumMap<>(Policy.class);
  private final Map<Road, Map<Policy, Tally>> byRoad = new EnumMap<>(Road.class);
  private List<Drive> example = List.of();

  /** Runs the scenarios with the specifications in a folder. */
  Study(Stream<Scenario> scenarios, Path folder, Traffic traffic) throws IOException {
    List<Policy> policies = List.of(Policy.values());
    List<Optional<Specification>> monitors =
        policies.stream().map(policy -> policy.load(folder)).toList();
    for (var each = scenarios.iterator(); each.hasNext(); ) {
      Scenario scenario = each.next();
      List<Drive> drives = Drive.run(scenario, monitors, traffic);
      for (int lane = 0; lane < drives.size(); lane++) {
        overall(policies.get(lane)).add(drives.get(lane));
        on(scenario.road(), policies.get(lane)).add(drives.get(lane));
      }
      int blind = policies.indexOf(Policy.BLIND);
      if (example.isEmpty() || (drives.get(blind).collided() && !example.get(blind).collided())) {
        example = drives;
      }
    }
  }

  Tally overall(Policy policy) {
    return overall.computeIfAbsent(policy, unused -> new Tally());
  }

  /** The drives that start on a road. */
  Tally on(Road road, Policy policy) {
    return byRoad
        .computeIfAbsent(road, unused -> new EnumMap<>(Policy.class))
        .computeIfAbsent(policy, unused -> new Tally());
  }

  /** A drive for each policy, in order: the first in which the blind monitor collides, if any. */
  List<Drive> example() {
    return example;
  }
}
