package dev.verge.bench;

import dev.verge.Input;
import dev.verge.Log;
import dev.verge.Monitor;
import dev.verge.Report;
import dev.verge.Signal;
import dev.verge.Specification;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Specifications and logs that are unlike the headline workloads, and unlike each other. */
enum VariedCase {
  INVARIANT("require r: G x > -20", SineSignals::regular),
  DEADLINE("require r: " + VariedCase.RESPONSE, SineSignals::regular),
  UNEVEN("require r: " + VariedCase.RESPONSE, SineSignals::irregular),
  MISSING("require r: " + VariedCase.RESPONSE, SineSignals::withGaps),
  SPARSE("require r: " + VariedCase.RESPONSE, SineSignals::atTwoRates),
  DENSE("dense linear\nrequire r: " + VariedCase.RESPONSE, SineSignals::regular),
  PAST("require r: G (x > 5 -> (y > -14 S[0,300] H[0,3] x < 0))", SineSignals::irregular),
  EVENTUAL("require r: G (x > 5 -> F y > 0)", SineSignals::regular),
  ARITHMETIC(
      "require r: G (x > 0 & y > 0 -> sqrt(x^2 + y^2) < 25 + 0.1 * |x|)", SineSignals::regular),
  MEMORY(
      "require r: G (|x - ago(x, 2s)| < 14 & duration[0,60s](y > 11) < 50)", SineSignals::regular),
  DEEP(
      "require r: G ("
          + "x > 12 | F[0,7] (y < 12 & G[0,3] (".repeat(15)
          + "x > -14"
          + ")".repeat(31),
      SineSignals::regular),
  HUNDRED(
      lines(
          100,
          i -> "require r%d: G (x > %d / 10 -> F[0,%d] y > -%d)".formatted(i, i, 200 + i, i % 9)),
      SineSignals::regular),
  WIDE(
      lines(200, i -> "require r%d: G s%d < 30".formatted(i, i)), signals -> signals.repeated(200)),
  /** Six falsification requirements of ARCH-COMP, in shape and windows, on 100 s at 100 Hz. */
  ARCH(
      """
      let shifts = x < 5 & F[0.001,0.1] x >= 5
      let off = |x - y| > 0.005 + 0.03 * |y|
      require at51: G[0,30] (shifts -> F[0.001,0.1] G[0,2.5] x >= 5)
      require at6a: (G[0,30] x < 30) -> G[0,4] y < 35
      require afc27: G[11,50] (x < 8.8 & F[0,0.05] x > 12 -> G[1,5] |y| < 14)
      require nn: G[1,37] (off -> F[0,2] G[0,1] !off)
      require cc4: G[0,65] F[0,30] G[0,20] x - y >= -24
      require cc5: G[0,72] F[0,8] ((G[0,5] x - y >= 9) -> G[5,20] y - x >= 9)
      """,
      signals -> new SineSignals(10_001).every(SineSignals.SECOND / 100)),
  TINY("require r: " + VariedCase.RESPONSE, signals -> new SineSignals(100).regular());

  private static final String RESPONSE = "G (x > 5 -> F[0,300] y > 0)";

  private final String text;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Function<SineSignals, Log> sampling;

  VariedCase(String text, Function<SineSignals, Log> sampling) {
    this.text = text;
    this.sampling = sampling;
  }

  /** The verdicts of each, from a new check and from a new monitor. */
  static void register(Workloads all) {
    for (VariedCase each : values()) {
      each.register(all, "check-", Specification::check);
      each.register(all, "watch-", VariedCase::watch);
    }
  }

  private void register(
      Workloads all, String prefix, BiFunction<Specification, Log, Report> judge) {
    Jmh.Task task =
        all.task(
            1,
            () -> {
              Specification specification = Specification.parse(text);
              Log log = log();
              return () -> judge.apply(specification, log);
            });
    all.put(prefix + name().toLowerCase(Locale.ROOT), () -> task.nanos() / log().size());
  }

  private static Report watch(Specification specification, Log log) {
    Monitor monitor = specification.newMonitor();
    List<String> names = specification.inputs().stream().map(Signal::name).toList();
    Input[] inputs = names.stream().map(monitor::input).toArray(Input[]::new);
    Log.Column[] columns = names.stream().map(log.columns()::get).toArray(Log.Column[]::new);
    long[] times = log.times();
    for (int row = 0; row < times.length; row++) {
      for (int input = 0; input < inputs.length; input++) {
        inputs[input].set(columns[input], row);
      }
      monitor.step(times[row]);
    }
    return monitor.report();
  }

  private Log log() {
    return sampling.apply(new SineSignals(200_000));
  }

  static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n"));
  }
}
