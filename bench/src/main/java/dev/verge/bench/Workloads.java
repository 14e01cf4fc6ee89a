package dev.verge.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;

/** Runs workloads by name. A figure is nanoseconds a sample unless its class says otherwise. */
public final class Workloads {
  /** The project's folder. */
  static final Path ROOT = Path.of(System.getProperty("verge.root", "."));

  private final Map<String, Callable<Double>> figures = new LinkedHashMap<>();
  private final List<Callable<Callable<?>>> tasks = new ArrayList<>();

  Workloads() {
    LogChecks.register(this);
    LiveSteps.register(this);
    CruiseExample.register(this);
    ColdStart.register(this);
    put("generated-past", GeneratedPast::nanos);
    CruiseSteps.register(this);
    PredictionSteps.register(this);
    put("headway", HeadwayWarnings::announced);
    ProbabilityChecks.register(this);
    VariedCase.register(this);
    ManyMonitors.register(this);
    ObjectBoxes.register(this);
    MonitorStarts.register(this);
    put("agent", AgentOverhead::percentOfEveryStatement);
    for (int requirements : List.of(1, 2, 5, 10, 15, 20)) {
      put("agent-" + requirements, () -> AgentOverhead.tick(requirements));
    }
    StatechartSteps.register(this);
    put("file", () -> WholeProcess.file().seconds());
    put("file-memory", () -> WholeProcess.file().mebibytes());
    ManyKeys.register(this);
    put("start", WholeProcess::startRatio);
    put("many", WholeProcess::manyRatio);
  }

  void put(String name, Callable<Double> figure) {
    figures.put(name, figure);
  }

  /** Work of so many operations. Its preparation, which gives the work, is not timed. */
  Jmh.Task task(int operations, Callable<Callable<?>> preparation) {
    tasks.add(preparation);
    return new Jmh.Task(tasks.size() - 1, operations);
  }

  Callable<?> prepare(int task) throws Exception {
    return tasks.get(task).call();
  }

  /** Names the time of a task whose operations are the {@link SineSignals#SAMPLES}. */
  Jmh.Task time(String name, Callable<Callable<?>> preparation) {
    Jmh.Task task = task(SineSignals.SAMPLES, preparation);
    put(name, task::nanos);
    return task;
  }

  /** Names the time of one task over that of another. */
  void ratio(String name, Jmh.Task over, Jmh.Task under) {
    put(name, () -> over.nanos() / under.nanos());
  }

  /**
   * Names the slowest over the fastest of {@link LogChecks#NESTED} with its outer window from 10 to
   * 100,000 samples wide. Each one's time goes to standard error.
   */
  void growth(String name, Function<String, Callable<?>> work) {
    Map<Integer, Jmh.Task> byWidth = new LinkedHashMap<>();
    for (int width : List.of(10, 1000, 100_000)) {
      String text = "require r: G[0," + width + "] F[0,10] x > 5";
      byWidth.put(width, task(SineSignals.SAMPLES, () -> work.apply(text)));
    }
    put(name, () -> spread(byWidth));
  }

  private static double spread(Map<Integer, Jmh.Task> byWidth) throws Exception {
    List<Double> times = new ArrayList<>();
    for (Map.Entry<Integer, Jmh.Task> width : byWidth.entrySet()) {
      times.add(width.getValue().nanos());
      System.err.printf(Locale.ROOT, "  width %s: %.2f ns%n", width.getKey(), times.getLast());
    }
    return Collections.max(times) / Collections.min(times);
  }

  public static void main(String[] names) throws Exception {
    Map<String, Callable<Double>> all = new Workloads().figures;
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
