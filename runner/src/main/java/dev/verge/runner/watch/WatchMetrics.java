package dev.verge.runner.watch;

import dev.verge.Output;
import dev.verge.Type;
import dev.verge.Verdict;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A watch's figures at one moment. */
final class WatchMetrics {
  /** The keys whose outputs are given one by one. */
  private static final int MOST_KEYS = 1_000;

  private WatchMetrics() {}

  /** The caller holds the lock of the runs. */
  static MetricSnapshots of(Watcher watcher) {
    KeyedRuns runs = watcher.runs;
    StreamFaults trouble = watcher.feed.trouble;
    long unsent = watcher.publishers.stream().mapToLong(EventPublisher::unconfirmed).sum();
    List<MetricSnapshot> all =
        new ArrayList<>(
            List.of(
                counter("samples", "Samples judged.", runs.samples()),
                counter("late_samples", "Samples that came late.", runs.late()),
                counter("bad_messages", "Messages that were malformed.", trouble.bad.count()),
                counter("lost_messages", "Messages known to be missing.", trouble.lost.count()),
                counter("outages", "Times that a source was away.", trouble.outages.count()),
                gauge("connected", "1 if no source is away.", watcher.feed.isCutOff() ? 0 : 1),
                gauge(
                    "lag_seconds",
                    "The latest sample's age when judged.",
                    (double) watcher.lag() / 1e9),
                gauge("unsent_messages", "Messages that --to has yet to confirm.", (double) unsent),
                gauge("keys", "Runs being judged.", runs.all().size())));
    all.add(verdicts(watcher.job.specification().requirements(), runs.all()));
    all.addAll(outputs(runs.all()));
    return new MetricSnapshots(all);
  }

  private static MetricSnapshot verdicts(List<String> names, List<LiveRun> runs) {
    GaugeSnapshot.Builder gauge = named("verdicts", "Runs in which a requirement has a verdict.");
    for (int index = 0; index < names.size(); index++) {
      Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);
      for (LiveRun run : runs) {
        counts.merge(run.verdict(index), 1, Integer::sum);
      }
      for (Verdict verdict : Verdict.values()) {
        Labels labels = Labels.of("requirement", names.get(index), "verdict", verdict.label());
        gauge.dataPoint(point(counts.getOrDefault(verdict, 0), labels));
      }
    }
    return gauge.build();
  }

  private static List<MetricSnapshot> outputs(List<LiveRun> runs) {
    GaugeSnapshot.Builder each = named("output", "An output, such as a risk, in one run.");
    Map<String, DoubleSummaryStatistics> ranges = new HashMap<>();
    for (int index = 0; index < runs.size(); index++) {
      for (Output output : runs.get(index).outputs()) {
        if (output.type() == Type.TEXT) {
          continue;
        }
        if (index < MOST_KEYS) {
          each.dataPoint(
              point(
                  output.value(),
                  Labels.of("output", output.name(), "key", runs.get(index).key())));
        }
        if (!Double.isNaN(output.value())) {
          ranges
              .computeIfAbsent(output.name(), unused -> new DoubleSummaryStatistics())
              .accept(output.value());
        }
      }
    }
    GaugeSnapshot.Builder least = named("output_least", "An output's least value in any run.");
    GaugeSnapshot.Builder most = named("output_greatest", "An output's greatest value in any run.");
    ranges.forEach(
        (name, range) -> {
          least.dataPoint(point(range.getMin(), Labels.of("output", name)));
          most.dataPoint(point(range.getMax(), Labels.of("output", name)));
        });
    return List.of(each.build(), least.build(), most.build());
  }

  private static MetricSnapshot counter(String name, String help, long value) {
    return CounterSnapshot.builder()
        .name("verge_" + name)
        .help(help)
        .dataPoint(CounterDataPointSnapshot.builder().value((double) value).build())
        .build();
  }

  private static MetricSnapshot gauge(String name, String help, double value) {
    return named(name, help).dataPoint(point(value, Labels.EMPTY)).build();
  }

  private static GaugeSnapshot.Builder named(String name, String help) {
    return GaugeSnapshot.builder().name("verge_" + name).help(help);
  }

  private static GaugeDataPointSnapshot point(double value, Labels labels) {
    return GaugeDataPointSnapshot.builder().value(value).labels(labels).build();
  }
}
