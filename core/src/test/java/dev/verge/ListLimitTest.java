package dev.verge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Result.Episode;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListLimitTest {
  private static final int ROWS = 20_000;

  @Test
  void aVeryLongListHasTheEpisodesOfItsParts() {
    Specification specification =
        Specification.parse(
            """
            input n: int
            input active: bool
            require r: G (active & n >= 0 & gear != "N" -> x > 0)
            """);
    Random random = new Random(1);
    int size = 160_000;
    long[] times = LongStream.range(0, size).map(row -> 1000 * row + random.nextInt(900)).toArray();
    double[] x = random.doubles(size, -1, 1).toArray();
    long[] n = random.longs(size, 0, 500).toArray();
    int tail = size - 5000;
    x[tail] = 1;
    IntFunction<List<Result.Episode>> from =
        first -> {
          String[] gears = new String[size - first];
          Arrays.setAll(gears, row -> "D" + (first + row) % 3);
          boolean[] on = new boolean[gears.length];
          Arrays.fill(on, true);
          Log log =
              Log.of(Arrays.copyOfRange(times, first, size))
                  .with("x", Arrays.copyOfRange(x, first, size))
                  .with("n", Arrays.copyOfRange(n, first, size))
                  .with("gear", gears)
                  .with("active", on);
          return specification.check(log).requirement("r").episodes();
        };
    List<Result.Episode> all = from.apply(0);
    List<Result.Episode> latest = from.apply(tail);
    assertThat(all.size()).isGreaterThan(39_000);
    assertThat(all.subList(all.size() - latest.size(), all.size())).isEqualTo(latest);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "dense hold\n"})
  void theFirstAndTheWorstEpisodesAreListedAndTheRestAreCounted(String heading) {
    Specification specification =
        Specification.parse(heading + "require r: G y > 0\non violated(r): alarm(y)");
    double[] y = new Random(1).doubles(ROWS).map(value -> Math.rint(2000 * value - 900)).toArray();
    Arrays.fill(y, 5000, 9000, 1);
    Log log = Log.of(LongStream.range(0, ROWS).map(row -> 1000 * row).toArray()).with("y", y);
    Options listing = Options.defaults().withActions(true);
    Report whole = specification.check(log, listing);
    Report limited = specification.check(log, listing.withListLimit(50));

    List<Episode> all = whole.requirement("r").episodes();
    Result result = limited.requirement("r");
    assertThat(whole.requirement("r").unlisted()).isNull();
    assertThat(result.episodes())
        .isEqualTo(
            Stream.concat(
                    Stream.of(all.getFirst()),
                    all.stream().skip(1).sorted(Episode::compareDepth).limit(49))
                .sorted(Comparator.comparingLong(Episode::start))
                .toList());
    assertThat(result.decidedAt()).isEqualTo(whole.requirement("r").decidedAt());
    assertThat(result.unlisted().count()).isEqualTo(all.size() - 50);
    assertThat(result.unlisted().nanos() + nanos(result.episodes())).isEqualTo(nanos(all));
    List<Result.Unlisted.Span> spans = result.unlisted().spans();
    assertThat(spans).noneMatch(span -> span.start() < 7_000_000 && span.end() > 7_000_000);
    assertThat(all)
        .allMatch(
            it ->
                spans.stream()
                    .anyMatch(span -> span.start() <= it.start() && it.end() <= span.end()));
    assertThat(limited.actions()).isEqualTo(whole.actions().subList(0, 50));
  }

  private static long nanos(List<Episode> episodes) {
    return episodes.stream().mapToLong(episode -> episode.end() - episode.start()).sum();
  }
}
