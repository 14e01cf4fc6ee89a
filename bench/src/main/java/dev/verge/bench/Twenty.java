package dev.verge.bench;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Twenty requirements like {@link Step}, each with a reaction time and a clearance of its own. */
public class Twenty extends Cruise {
  public Twenty() {
    super(
        IntStream.rangeClosed(1, 20)
            .mapToObj(
                i ->
                    "require r"
                        + i
                        + ": G (exist -> gap >= stopping + "
                        + i
                        + " * (speed / 10 + 1))")
            .collect(Collectors.joining("\n")));
  }
}
