package dev.verge.studio.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Options;
import dev.verge.Report;
import dev.verge.Result;
import dev.verge.Specification;
import dev.verge.analysis.inspect.SubformulaValue;
import dev.verge.logs.LogOptions;
import dev.verge.runner.check.LocalLogReporter;
import dev.verge.runner.check.ProgressBar;
import dev.verge.studio.plot.DownsampledCurve;
import dev.verge.studio.plot.FormulaPlotData;
import dev.verge.studio.plot.RunPlotData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The plots and the trees agree with the check, whatever samples each requirement has. */
class OwnSamplesTest {
  private static final String TEXT =
      """
      input lidar expires 700ms
      input beat: event
      machine m { initial idle  state busy  state late  idle -> busy when slow > 6  busy -> late after 130ms  late -> idle after 10ms }
      require step: G (slow > 6 -> X slow > 6)
      require rise: G (fast > 7 -> Y fast > 1)
      require both: G slow + fast < 15
      require fresh: G age(slow) < 900ms
      require alive: G O[0, 1s] beat
      require seen: G lidar > 0
      require timely: G !m.late
      require soon: G (slow > 7 -> F[0, 300ms] slow < 3)
      output twice = 2 * fast
      """;

  @TempDir Path folder;

  @Test
  void onOneTableAndOnSeveral() throws Exception {
    Specification specification = Specification.parse(TEXT);
    Set<String> violated = new HashSet<>();
    for (int seed = 0; seed < 12; seed++) {
      Random random = new Random(seed);
      IntFunction<String> slow = row -> random.nextInt(10) + "," + (random.nextInt(4) == 0);
      IntFunction<String> fast = row -> random.nextInt(10) + "," + (row % 20 < 5 ? "1" : "");
      List<Path> logs =
          seed % 3 == 0
              ? List.of(
                  table(
                      "slow,beat,fast,lidar",
                      1200,
                      random,
                      row -> slow.apply(row) + "," + fast.apply(row)))
              : List.of(
                  table("slow,beat", 1200, random, slow), table("fast,lidar", 200, random, fast));
      Report report = check(specification, logs);
      RunPlotData plotData = portray(specification, logs, report);
      for (String name : specification.requirements()) {
        Result result = report.requirement(name);
        DownsampledCurve verdicts = curve(plotData, "verdict", name);
        assertThat(
                verdicts
                    .caption()
                    .labels()
                    .get((int) verdicts.values()[verdicts.values().length - 1]))
            .as("%s, seed %d", name, seed)
            .isEqualTo(result.verdict().label());
        if (!name.equals("m")) {
          agree(name, result, plotData);
          result.episodes().forEach(unused -> violated.add(name));
        }
      }
      assertThat(plotData.curves())
          .filteredOn(it -> it.caption().name().equals("twice"))
          .hasSize(1);
      assertThat(curve(plotData, "truth", "seen").values()).contains(Double.NaN);
    }
    assertThat(violated)
        .containsExactlyInAnyOrder("step", "rise", "both", "fresh", "alive", "timely", "soon");
  }

  @Test
  void aFailureBeforeTheStartIsNotExplainedByALaterSample() throws Exception {
    Specification specification = Specification.parse("require r: G (x < 5 & y < 5)");
    List<Path> logs =
        List.of(Files.writeString(folder.resolve("a.csv"), "time,x,y\n0,99,\n1,1,\n2,1,1\n"));
    RunPlotData plotData = portray(specification, logs, check(specification, logs));
    assertThat(plotData.sheet("r").orElseThrow().cases())
        .singleElement()
        .matches(it -> it.finding().isEmpty());
  }

  private static void agree(String name, Result result, RunPlotData plotData) {
    DownsampledCurve truth = curve(plotData, "truth", name);
    long[] times = truth.times();
    for (int index = 0; index < times.length; index++) {
      long time = times[index];
      // In the last second, a window may reach past the end.
      if (time < times[times.length - 1] - 1_000_000_000) {
        assertThat(truth.values()[index] == 0)
            .as("%s fails at %d", name, time)
            .isEqualTo(
                result.episodes().stream().anyMatch(it -> it.start() <= time && time <= it.end()));
      }
    }
    for (FormulaPlotData.Case each : plotData.sheet(name).orElseThrow().cases()) {
      SubformulaValue finding = each.finding().orElseThrow();
      assertThat(finding.time()).as(name).isEqualTo(each.episode().worstAt());
      assertThat(finding.value().isFalse()).as(name).isTrue();
    }
  }

  private static DownsampledCurve curve(RunPlotData plotData, String kind, String requirement) {
    return Stream.concat(
            plotData.curves().stream(),
            plotData.sheet(requirement).stream()
                .flatMap(it -> it.bindings().getFirst().curves().stream()))
        .filter(it -> it.caption().kind().equals(kind))
        .filter(it -> it.caption().requirements().contains(requirement))
        .findFirst()
        .orElseThrow();
  }

  /** About 15 s of rows, up to so many milliseconds apart. */
  private Path table(String columns, int spacing, Random random, IntFunction<String> cells)
      throws IOException {
    StringBuilder text = new StringBuilder("time_ms," + columns + "\n");
    for (int row = 0, time = 0; time < 15_000; time += 1 + random.nextInt(spacing)) {
      text.append(time).append(',').append(cells.apply(row++)).append('\n');
    }
    return Files.writeString(folder.resolve(columns.replace(',', '-') + ".csv"), text);
  }

  private static Report check(Specification specification, List<Path> logs)
      throws InterruptedException {
    return new LocalLogReporter(
            Options.defaults(), LogOptions.defaults(), new ProgressBar(System.err, false))
        .examine("log", logs, Map.of(), specification)
        .reports()
        .values()
        .iterator()
        .next();
  }

  private static RunPlotData portray(Specification specification, List<Path> logs, Report report) {
    SampleReloader log = SampleReloader.of(specification, logs, LogOptions.defaults(), "");
    return new RunPlotData(specification, Options.defaults(), report, log, 1);
  }
}
