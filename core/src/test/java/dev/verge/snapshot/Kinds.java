package dev.verge.snapshot;

import dev.verge.Context;
import dev.verge.Fold;
import dev.verge.Loader;
import dev.verge.Options;
import dev.verge.Sampling;
import dev.verge.Specification;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/** Specifications that between them have every kind of state. */
final class Kinds {
  static final List<String> NAMES =
      List.of(
          "invariants",
          "windows",
          "automata",
          "memories",
          "terms",
          "environments",
          "modes",
          "machines",
          "noise",
          "dense-hold",
          "dense-linear",
          "backlog",
          "prediction");

  static final Options OPTIONS =
      Options.defaults()
          .withSampling(Sampling.defaults().withSeed(7).withRuns(12))
          .withContext(
              new Context()
                  .add("red", "grip", 0, "1")
                  .add("green", "grip", 0, "2")
                  .add("green", "grip", Drive.START + 3_000_000_000L, "-4"));

  private Kinds() {}

  /** The first version of the format that had a kind of state. */
  static int firstVersion(String name) {
    return List.of("terms", "prediction").contains(name) ? 2 : 1;
  }

  /** Enough samples for every part of its state to be in use. */
  static int samples(String name) {
    return name.equals("backlog") ? 900 : 120;
  }

  static Specification compile(String name) {
    return parse(new String(resource(name + ".verge"), StandardCharsets.UTF_8));
  }

  static Specification parse(String text) {
    return new Loader()
        .function("twice", 1, values -> 2 * values[0])
        .operator(
            "share",
            Fold.of(0, Double::sum)
                .withEach(robustness -> robustness >= 0 ? 1 : 0)
                .withResult((held, samples) -> held - 0.5 * samples))
        .parse("kinds", text);
  }

  static byte[] resource(String name) {
    try (InputStream stream = Kinds.class.getResourceAsStream(name)) {
      return Objects.requireNonNull(stream, name).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
