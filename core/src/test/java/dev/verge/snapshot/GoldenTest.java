package dev.verge.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Monitor;
import dev.verge.Specification;
import dev.verge.engine.state.Snapshot;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/**
 * Snapshots that earlier builds wrote, in every version of the format, still open, and the run goes
 * on as if it had never stopped. If this fails, see "Changing a monitor's state" in
 * docs/development.md.
 */
class GoldenTest {
  /** A run at even times, and one with uneven times and missing values. */
  private static final List<Integer> SEEDS = List.of(0, 1);

  private static final int SAMPLES_AFTER = 60;
  private static final Pattern EPISODE = Pattern.compile("\\[\\w+, episode, \\d+(, \\d+)?");
  private static final Pattern FRACTION = Pattern.compile("\\d+\\.\\d{9,}(E-?\\d+)?");

  @ParameterizedTest
  @FieldSource("dev.verge.snapshot.Kinds#NAMES")
  void goesOn(String kind) throws IOException {
    Specification specification = Kinds.compile(kind);
    for (int seed : SEEDS) {
      int samples = Kinds.samples(kind) - SAMPLES_AFTER;
      int before = Drive.of(specification, seed, samples).size() - 1;
      List<Consumer<Monitor>> calls = Drive.of(specification, seed, Kinds.samples(kind));
      Transcript whole = new Transcript(specification);
      calls.subList(0, before).forEach(whole::after);
      byte[] present = whole.monitor.snapshot();
      List<String> expected = rest(whole, calls.subList(before, calls.size()));
      for (int version = Kinds.firstVersion(kind); version <= Snapshot.VERSION; version++) {
        String name = "v%d/%s-%d.snapshot".formatted(version, kind, seed);
        boolean recording = version == Snapshot.VERSION && Boolean.getBoolean("record");
        if (recording) {
          Path file = Path.of("src/test/resources/dev/verge/snapshot").resolve(name);
          Files.createDirectories(file.getParent());
          Files.write(file, present);
        }
        Transcript restored = new Transcript(specification);
        restored.monitor.restore(recording ? present : Kinds.resource(name));
        List<String> seen = rest(restored, calls.subList(before, calls.size()));
        if (version == 1) {
          assertThat(episodes(seen)).as(name).containsAll(episodes(expected));
          assertThat(episodes(seen)).as(name).doesNotHaveDuplicates();
        }
        List<String> reference = expected;
        if (version == 1 && kind.equals("environments")) {
          // Version 1 weighed a held y again at each sample, and its belief is kept as it was.
          Transcript repeating = new Transcript(specification);
          List<Consumer<Monitor>> first = Drive.of(specification, seed, samples, Set.of("y"));
          first.subList(0, first.size() - 1).forEach(repeating::after);
          reference = withoutFeedOfY(rest(repeating, calls.subList(before, calls.size())));
          seen = withoutFeedOfY(seen);
          reference = withoutSavedRisk(reference);
          seen = withoutSavedRisk(seen);
        }
        assertThat(version == 1 ? asVersion1(kind, seen) : seen)
            .as(name)
            .isEqualTo(version == 1 ? asVersion1(kind, reference) : reference);
      }
    }
  }

  private static List<String> rest(Transcript run, List<Consumer<Monitor>> calls) {
    List<String> seen = new ArrayList<>(List.of(run.report()));
    calls.forEach(call -> seen.add(run.after(call)));
    seen.add(run.report());
    return seen.stream().map(GoldenTest::rounded).toList();
  }

  /**
   * Version 1 kept no margins, so the robustness stands in for those from before it was saved. In
   * dense time it does so for the rest of the run. Nor did it announce the episodes behind an open
   * obligation, which are heard after it is restored.
   */
  private static List<String> asVersion1(String kind, List<String> seen) {
    String least = "margin=[^,]*|marginHops=(null|Hops\\[[^]]*])";
    String hidden =
        kind.startsWith("dense") ? least + "|[^ ,]+(?=, Optional.empty, Optional.empty])" : least;
    String later = kind.equals("backlog") ? "|" + EPISODE.pattern() + "[^]]*]" : "";
    // It did not keep when an input came first, nor judge the end of a silence, and its series
    // had the samples of the clock.
    String unjudged =
        "|It starts [^,]*,[^.]*\\.(, )?|alive=Result.*?estimate=null|(?<=\\[alive, )[A-Z_]+|\\[\\w+, \\d+0001, [^]]*]";
    return seen.stream().map(text -> text.replaceAll(hidden + later + unjudged, "")).toList();
  }

  /** Version 1 did not round a simulated risk up, and its figure stands until the next sample. */
  private static List<String> withoutSavedRisk(List<String> seen) {
    String saved = seen.getFirst().substring(0, seen.getFirst().indexOf(']'));
    return seen.stream()
        .map(text -> text.startsWith(saved) ? text.replaceAll("simulated, [^]]*", "") : text)
        .toList();
  }

  private static List<String> withoutFeedOfY(List<String> seen) {
    return seen.stream()
        .map(text -> text.replaceAll("Signal\\[name=y,.*?longestSilence=\\d+", ""))
        .toList();
  }

  /** The starts and ends that were heard. */
  private static List<String> episodes(List<String> seen) {
    return EPISODE.matcher(String.join("", seen)).results().map(MatchResult::group).toList();
  }

  /** The last digits of {@code exp} and {@code log} differ between processors. */
  private static String rounded(String text) {
    return FRACTION
        .matcher(text)
        .replaceAll(found -> new BigDecimal(found.group(), new MathContext(8)).doubleValue() + "");
  }
}
