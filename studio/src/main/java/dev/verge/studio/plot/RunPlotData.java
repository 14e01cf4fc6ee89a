package dev.verge.studio.plot;

import dev.verge.Options;
import dev.verge.Report;
import dev.verge.Result;
import dev.verge.Sampling;
import dev.verge.Specification;
import dev.verge.Verdict;
import dev.verge.VergeException;
import dev.verge.analysis.inspect.CauseQuery;
import dev.verge.analysis.inspect.Inspector;
import dev.verge.analysis.inspect.LogReplay;
import dev.verge.analysis.inspect.PlottedQuantity;
import dev.verge.compile.CompiledSpecification;
import dev.verge.engine.clock.RecordedRows;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The curves and explanations of one judged run. It reads the log again, once or a few times, and
 * keeps only what it will show.
 */
public final class RunPlotData {
  /** What all the portraits on a page may hold together; a point takes 22 bytes there. */
  private static final int POINTS = 160_000;

  private static final int FINDINGS = 4_000;
  private static final int MAX_DETAILS = 12;
  private static final int MIN_BUCKETS = 8;
  private static final int MAX_PLOTTED = 20;
  private static final int MAX_RUNS = 10_000;

  /** Up to here, a run is short enough to follow a population of noisy runs through it. */
  private static final long SHORT = 5_000;

  /** From here on, fewer episodes are explained: each may have to search the whole log. */
  private static final long LONG = 1_000_000;

  private final Report report;
  private final Map<String, FormulaPlotData> sheets = new LinkedHashMap<>();
  private final List<DownsampledCurve> curves = new ArrayList<>();
  private final IdentityHashMap<PlottedQuantity, DownsampledCurve> gauged = new IdentityHashMap<>();
  private final boolean exact;

  /**
   * @param log hands over the rows that gave the report, sorted out by {@link
   *     Inspector#inputGroups}, as often as it is called
   * @param portraits how many share the page; a scene counts as one
   */
  public RunPlotData(
      Specification specification,
      Options options,
      Report report,
      Consumer<Consumer<RecordedRows>> log,
      int portraits) {
    this.report = report;
    Inspector inspector = CompiledSpecification.of(specification).inspector();
    int findings = FINDINGS / portraits / report.requirements().size();
    int episodes = report.samples() < LONG ? 100 : 20;
    for (Map.Entry<String, Result> entry : report.requirements().entrySet()) {
      String name = entry.getKey();
      if (!CompiledSpecification.of(specification).explainer().isMachine(name)) {
        FormulaPlotData.of(name, inspector, options, entry.getValue(), findings, episodes)
            .ifPresent(sheet -> sheets.put(name, sheet));
      }
    }
    LogReplay replay = inspector.replay(modest(options), report.samples() <= SHORT, this::read);
    List<PlottedQuantity> gauges = new ArrayList<>(replay.gauges());
    int wanted = gauges.size() + size(bindings(sheets.values()));
    long points = report.samples() * (inspector.hasClockSamples() ? 2 : 1);
    exact = points * wanted <= POINTS / portraits;
    List<String> plotted = plotted(exact ? Integer.MAX_VALUE : MAX_PLOTTED);
    gauges.removeIf(
        it -> it.kind() == PlottedQuantity.Kind.VERDICT && !plotted.contains(it.name()));
    for (PlottedQuantity gauge : gauges) {
      curves.add(new DownsampledCurve(caption(gauge)));
      gauged.put(gauge, curves.getLast());
    }
    List<FormulaPlotData> shown = plotted.stream().flatMap(name -> sheet(name).stream()).toList();
    List<FormulaCurves> first = shown.stream().map(it -> it.bindings().getFirst()).toList();
    int others = size(bindings(shown)) - size(first);
    // The objects of lesser episodes share half of the room.
    int room = POINTS / portraits / DownsampledCurve.PER_BUCKET / (others > 0 ? 2 : 1);
    int buckets = Math.max(MIN_BUCKETS, room / (curves.size() + size(first)));
    TimeBuckets common = grid(shown.stream().map(FormulaPlotData::cases).toList(), buckets);
    curves.forEach(curve -> curve.use(common));
    for (FormulaPlotData sheet : shown) {
      for (FormulaCurves binding : sheet.bindings()) {
        TimeBuckets own =
            grid(
                List.of(sheet.cases().stream().filter(it -> it.binding().equals(binding)).toList()),
                first.contains(binding)
                    ? buckets
                    : Math.clamp(room / Math.max(1, others), MIN_BUCKETS, buckets));
        binding.curves.forEach(curve -> curve.use(own));
      }
    }
    plot(replay, bindings(shown), log);
    explain(log);
  }

  private static List<FormulaCurves> bindings(Collection<FormulaPlotData> sheets) {
    return sheets.stream().flatMap(it -> it.bindings().stream()).toList();
  }

  private static int size(List<FormulaCurves> bindings) {
    return bindings.stream().mapToInt(it -> it.curves.size()).sum();
  }

  /** The requirements that get curves of their own: first those that did not clearly hold. */
  private List<String> plotted(int most) {
    Set<Verdict> held = Set.of(Verdict.SATISFIED, Verdict.CURRENTLY_SATISFIED);
    return report.requirements().keySet().stream()
        .sorted(Comparator.comparing(name -> held.contains(report.requirement(name).verdict())))
        .limit(most)
        .toList();
  }

  /** A live monitor keeps all its runs at once, which a check does not. */
  private static Options modest(Options options) {
    Sampling sampling = options.sampling();
    return sampling.runs().orElse(0) > MAX_RUNS
        ? options.withSampling(sampling.withRuns(MAX_RUNS))
        : options;
  }

  private static DownsampledCurve.Caption caption(PlottedQuantity gauge) {
    String kind = gauge.kind().name().toLowerCase(Locale.ROOT);
    return new DownsampledCurve.Caption(
        kind, gauge.name(), gauge.group(), gauge.requirements(), gauge.labels());
  }

  /** The details are the worst episodes, with as much again on either side. */
  private TimeBuckets grid(List<List<FormulaPlotData.Case>> detailed, int buckets) {
    if (exact) {
      return TimeBuckets.EXACT;
    }
    long least = 25 * ((report.end() - report.start()) / report.samples() + 1);
    List<TimeBuckets.Span> details = new ArrayList<>();
    for (List<FormulaPlotData.Case> cases : detailed) {
      int share = Math.max(1, Math.min(MAX_DETAILS, buckets / 80) / detailed.size());
      for (FormulaPlotData.Case each : cases.stream().limit(share).toList()) {
        long margin = Math.max(least, each.episode().end() - each.episode().start());
        details.add(
            new TimeBuckets.Span(
                Math.max(report.start(), each.episode().start() - margin),
                Math.min(report.end(), each.episode().end() + margin)));
      }
    }
    return TimeBuckets.of(new TimeBuckets.Span(report.start(), report.end()), details, buckets);
  }

  private void read(PlottedQuantity gauge, long time, double value) {
    DownsampledCurve curve = gauged.get(gauge);
    if (curve != null) {
      curve.add(time, value);
    }
  }

  private void plot(
      LogReplay replay, List<FormulaCurves> shown, Consumer<Consumer<RecordedRows>> log) {
    for (FormulaCurves binding : bindings(sheets.values())) {
      if (!shown.contains(binding)) {
        binding.curves.clear();
      }
      binding.inquiry.start(shown.contains(binding) ? binding::plot : null);
    }
    pass(log, inquiries(), replay::add);
    replay.finish();
    curves.forEach(DownsampledCurve::finish);
    shown.forEach(binding -> binding.curves.forEach(DownsampledCurve::finish));
  }

  private List<CauseQuery> inquiries() {
    return bindings(sheets.values()).stream().map(FormulaCurves::inquiry).toList();
  }

  private void explain(Consumer<Consumer<RecordedRows>> log) {
    List<CauseQuery> open = new ArrayList<>(inquiries());
    open.removeIf(CauseQuery::isAnswered);
    while (!open.isEmpty()) {
      open.forEach(inquiry -> inquiry.start(null));
      pass(log, open, samples -> {});
      open.removeIf(CauseQuery::isAnswered);
    }
  }

  private void pass(
      Consumer<Consumer<RecordedRows>> log,
      Collection<CauseQuery> asking,
      Consumer<RecordedRows> also) {
    long[] count = {0};
    log.accept(
        samples -> {
          count[0] += samples.all().size();
          also.accept(samples);
          asking.forEach(inquiry -> inquiry.add(samples));
        });
    if (count[0] != report.samples()) {
      throw new VergeException("the log changed after it was judged");
    }
    asking.forEach(CauseQuery::finish);
  }

  /**
   * Those of inputs, states, outputs and verdicts. The parts of a formula are in its {@link
   * #sheet}.
   */
  public List<DownsampledCurve> curves() {
    return curves;
  }

  /** Empty for a machine, and for a body that looks ahead and has no episode. */
  public Optional<FormulaPlotData> sheet(String requirement) {
    return Optional.ofNullable(sheets.get(requirement));
  }

  /** Whether the curves have every sample. */
  public boolean isExact() {
    return exact;
  }
}
