package dev.verge.bench;

import dev.verge.Input;
import dev.verge.Requirement;
import dev.verge.Verdict;
import java.util.Arrays;

/** The road index is an input. The drive keeps its distance, so no requirement can be skipped. */
final class ObservedCruise extends CruiseSteps {
  static final String ROAD =
      road(
          """
        dry when surface == 1 { mu = 0.65 }
        wet when surface == 2 { mu = 0.51 }
        slush when surface == 3 { mu = 0.41 }
        snow when surface == 4 { mu = 0.31 }
        ice when surface == 5 { mu = 0.10 }
        """);

  private final long[] surfaces = new long[SineSignals.SAMPLES];
  private final Input surface = monitor.input("surface");

  ObservedCruise(String requirementsText) {
    super(ROAD + "input surface: int\n" + requirementsText);
    Arrays.setAll(surfaces, CruiseSteps::level);
  }

  @Override
  void sense(int i) {
    surface.set(surfaces[i]);
  }

  @Override
  void read() {
    for (Requirement requirement : requirements) {
      if (requirement.verdict() != Verdict.CURRENTLY_SATISFIED) {
        throw new IllegalStateException(requirement.name() + " is " + requirement.verdict());
      }
    }
  }

  /** Requirements like {@link #KEEPS_DISTANCE}, each with its own reaction time and clearance. */
  static String requirementsText(int count) {
    return VariedCase.lines(
        count,
        i ->
            "require r%1$d: G (exist -> gap >= stopping + %1$d * (speed / 10 + 1))"
                .formatted(i + 1));
  }
}
