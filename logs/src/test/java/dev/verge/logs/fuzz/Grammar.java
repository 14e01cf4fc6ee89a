package dev.verge.logs.fuzz;

import dev.verge.Loader;
import dev.verge.Log;
import dev.verge.Monitor;
import dev.verge.Options;
import dev.verge.Rational;
import dev.verge.Sampling;
import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.VergeException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Specifications as a target for fuzzing: any text is refused, or judges a short log. */
final class Grammar {
  private static final long[] TIMES = {0, 100_000_000, 200_000_000, 1_000_000_000, 4_500_000_000L};
  private static final double[] REALS = {1, 0, 20.5, Double.NaN, -3};
  private static final Options OPTIONS =
      Options.defaults().withSampling(Sampling.defaults().withRuns(20).withThreads(1));

  private Grammar() {}

  /**
   * The examples and the libraries, without their comments. Those that import a file are left out,
   * and so is {@code traffic}, whose geometry no other specification may call.
   */
  static List<byte[]> seeds() throws IOException {
    Path root = Path.of(System.getProperty("verge.root", ".."));
    List<byte[]> seeds = new ArrayList<>();
    for (String folder : List.of("examples", "core/src/main/resources")) {
      try (Stream<Path> files = Files.walk(root.resolve(folder))) {
        for (Path file :
            files.filter(path -> path.toString().endsWith(".verge")).sorted().toList()) {
          String text = Files.readString(file);
          if (!text.contains("import \"") && !text.contains("box_distance")) {
            seeds.add(text.replaceAll("#.*", "").getBytes(StandardCharsets.UTF_8));
          }
        }
      }
    }
    return seeds;
  }

  /** Returns how many of compiling, checking and watching were not refused. */
  static int run(String text, Path folder) {
    Specification specification;
    try {
      specification = new Loader().parseConfined("fuzzed.verge", text, folder);
    } catch (VergeException refusal) {
      return 0;
    }
    // A search for a small risk is refused unless there are runs enough to show one.
    Options options =
        text.contains("greatest")
            ? OPTIONS.withSampling(OPTIONS.sampling().withRuns(1024))
            : OPTIONS;
    Log log = log(specification);
    return 1
        + Target.attempt(() -> specification.check(log, options))
        + Target.attempt(() -> watch(specification.newMonitor(options), log));
  }

  private static Log log(Specification specification) {
    Log log = Log.of(TIMES);
    for (Signal input : specification.inputs()) {
      if (input.source() instanceof Signal.Column) {
        log = log.with(input.name(), column(input));
      }
    }
    return log;
  }

  private static Log.Column column(Signal input) {
    return switch (input.type()) {
      case REAL -> new Log.Reals(REALS, null);
      case BOOL, EVENT -> new Log.Reals(new double[] {1, 0, 1, 1, 0}, null);
      case INT -> new Log.Integers(new long[] {1, 2, 1, Log.Integers.UNKNOWN, 3}, null);
      case TEXT -> new Log.Texts(new String[] {"green", "green", "red", null, "red"}, null);
      case RATIONAL ->
          new Log.Rationals(
              Arrays.stream(TIMES).mapToObj(time -> Rational.of(time, 3)).toArray(Rational[]::new),
              null);
    };
  }

  private static void watch(Monitor monitor, Log log) {
    for (int row = 0; row < TIMES.length; row++) {
      for (Map.Entry<String, Log.Column> column : log.columns().entrySet()) {
        monitor.input(column.getKey()).set(column.getValue(), row);
      }
      monitor.step(TIMES[row]);
    }
    monitor.finish();
    monitor.report();
  }
}
