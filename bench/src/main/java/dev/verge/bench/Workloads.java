package dev.verge.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/** Runs workloads by name. A figure is nanoseconds a sample unless its class says otherwise. */
public final class Workloads {
  private Workloads() {}

  private static Map<String, Callable<Double>> all() {
    Map<String, Callable<Double>> all = new LinkedHashMap<>();
    all.put("nested", () -> Jmh.nanos(NestedWindows.class));
    all.put("response", () -> Jmh.nanos(BoundedResponse.class));
    all.put("until", () -> Jmh.nanos(WideUntil.class));
    all.put("irregular", () -> Jmh.nanos(UnevenNested.class));
    JitteredSteps.register(all);
    JitteredChecks.register(all);
    all.put("check-road", () -> Jmh.nanos(RoadCheck.class));
    all.put("check-mean", () -> Jmh.nanos(MeanCheck.class));
    all.put("terms-narrow", () -> Jmh.nanos(LiveTerms.Narrow.class));
    all.put("terms-wide", () -> Jmh.nanos(LiveTerms.Wide.class));
    all.put("terms-bytes", () -> Jmh.bytes(LiveTerms.Wide.class));
    all.put("online-future", () -> Jmh.nanos(OnlineFuture.class));
    all.put("online-past", () -> Jmh.nanos(OnlinePast.class));
    all.put("generated-past", GeneratedPast::nanos);
    all.put("dense", () -> Jmh.nanos(DenseLinear.class));
    all.put("dense-hold", () -> Jmh.nanos(DenseHold.class));
    all.put("hybrid", () -> Jmh.nanos(HybridDistance.class));
    live(all, "step", OneRequirement.class, OneRequirement::new);
    live(all, "twenty", TwentyRequirements.class, TwentyRequirements::new);
    live(all, "risk", RiskStep.class, RiskStep::new);
    PredictionSteps.register(all);
    all.put("headway", HeadwayWarnings::announced);
    ProbabilityChecks.register(all);
    VariedWorkloads.register(all);
    ManyMonitors.register(all);
    ObjectBoxes.register(all);
    all.put("translate", () -> Jmh.nanos(PatternTranslation.class) / 1e6);
    all.put(
        "conjunction",
        () ->
            Jmh.nanos(ResponseConjunction.Joined.class)
                / Jmh.nanos(ResponseConjunction.Apart.class));
    all.put(
        "lookahead",
        () -> Jmh.nanos(PrimeOverhead.Primed.class) / Jmh.nanos(PrimeOverhead.Plain.class));
    all.put("agent", AgentOverhead::percentOfEveryStatement);
    for (int requirements : List.of(1, 2, 5, 10, 15, 20)) {
      all.put("agent-" + requirements, () -> AgentOverhead.tick(requirements));
    }
    all.put("machine-20", () -> Jmh.nanos(StatechartSteps.Small.class));
    all.put("machine-2000", () -> Jmh.nanos(StatechartSteps.Large.class));
    all.put("machine-bytes", () -> Jmh.bytes(StatechartSteps.Large.class));
    all.put("growth", () -> WindowGrowth.ratio("check"));
    all.put("growth-online", () -> WindowGrowth.ratio("watch"));
    all.put("file", () -> WholeProcess.file().seconds());
    all.put("file-memory", () -> WholeProcess.file().mebibytes());
    all.put("start", WholeProcess::startRatio);
    all.put("many", WholeProcess::manyRatio);
    return all;
  }

  /** The mean step, the bytes that it allocates, and the slowest steps. */
  private static void live(
      Map<String, Callable<Double>> all, String name, Class<?> type, Supplier<CruiseSteps> cruise) {
    all.put(name, () -> Jmh.nanos(type));
    all.put(name + "-bytes", () -> Jmh.bytes(type));
    all.put(name + "-p999", () -> cruise.get().quantile(0.999));
    all.put(name + "-worst", () -> cruise.get().quantile(1));
  }

  public static void main(String[] names) throws Exception {
    Map<String, Callable<Double>> all = all();
    if (names.length == 0 || !all.keySet().containsAll(List.of(names))) {
      System.err.println("Name some of: " + String.join(" ", all.keySet()));
      System.exit(names.length == 0 ? 0 : 2);
    }
    for (String name : names) {
      double figure = Objects.requireNonNull(all.get(name)).call();
      System.out.printf(Locale.ROOT, "%s %.2f%n", name, figure);
    }
  }
}
