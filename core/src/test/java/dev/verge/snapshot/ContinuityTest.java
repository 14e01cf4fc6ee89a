package dev.verge.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Monitor;
import dev.verge.Specification;
import dev.verge.reference.Stl;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Saving a run and restoring it, between any two calls, changes nothing that follows. */
class ContinuityTest {
  private static final int CASES = Integer.getInteger("cases", 6);

  @ParameterizedTest
  @FieldSource("dev.verge.snapshot.Kinds#NAMES")
  void everyKindOfRequirement(String kind) {
    Specification original = Kinds.compile(kind);
    Specification recompiled = Kinds.compile(kind);
    for (int seed = 0; seed < CASES; seed++) {
      compare(original, recompiled, seed, Kinds.samples(kind), kind);
    }
  }

  @Test
  void randomFormulas() {
    for (int seed = 0; seed < 3 * CASES; seed++) {
      Random random = new Random(seed);
      boolean dense = seed % 5 == 4;
      String text =
          IntStream.range(0, 1 + seed % 4)
              .mapToObj(
                  index ->
                      "require r%d: %s%s\n".formatted(index, head(random), formula(random, dense)))
              .collect(Collectors.joining("", dense ? "dense linear\n" : "", ""));
      compare(Kinds.parse(text), Kinds.parse(text), seed, 100, text);
    }
  }

  private static String head(Random random) {
    return random.nextBoolean() ? "G " : "";
  }

  private static Stl formula(Random random, boolean dense) {
    Stl formula = Stl.random(random, 3);
    return dense && formula.any(part -> List.of("X", "WX", "Y").contains(part.operator()))
        ? formula(random, true)
        : formula;
  }

  /** One run is never disturbed. The other is handed on, to new monitors and to used ones. */
  private static void compare(
      Specification original, Specification recompiled, int seed, int samples, String what) {
    Random random = new Random(seed);
    Transcript whole = new Transcript(original);
    Transcript relay = new Transcript(original);
    Transcript used = new Transcript(recompiled);
    Drive.of(recompiled, seed + 1, 40).forEach(used::after);
    int rarity = (seed % 6 == 0 ? 150 : seed % 6 == 1 ? 1 : 10) * (samples / 100);
    for (Consumer<Monitor> call : Drive.of(original, seed, samples)) {
      assertThat(relay.after(call)).as("%s, seed %d", what, seed).isEqualTo(whole.after(call));
      if (random.nextInt(rarity) == 0) {
        Transcript next = random.nextBoolean() ? used : new Transcript(recompiled);
        next.monitor.restore(relay.monitor.snapshot());
        used = next == used ? relay : used;
        relay = next;
        if (random.nextInt(5) == 0) {
          assertThat(relay.report()).as("%s, seed %d", what, seed).isEqualTo(whole.report());
        }
      }
    }
    assertThat(relay.report()).as("%s, seed %d", what, seed).isEqualTo(whole.report());
  }
}
