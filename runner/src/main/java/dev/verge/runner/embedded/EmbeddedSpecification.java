package dev.verge.runner.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verge.Options;
import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.compile.CompiledSpecification;
import dev.verge.logs.LogOptions;
import dev.verge.logs.Logs;
import dev.verge.runner.check.CheckJob;
import dev.verge.runner.check.LogFinder;
import dev.verge.runner.check.ProgressBar;
import dev.verge.runner.check.SpecificationSource;
import dev.verge.runner.mining.ConstantMiner;
import dev.verge.runner.mining.ConstantRange;
import dev.verge.runner.mining.HeldLogs;
import dev.verge.runner.mining.MinedValue;
import dev.verge.runner.mining.MiningReport;
import dev.verge.runner.report.CheckResults;
import dev.verge.runner.report.JsonWriter;
import dev.verge.runner.report.Status;
import dev.verge.runner.report.TerminalStyle;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A specification, compiled once for any constants. Threads may share it. */
public final class EmbeddedSpecification {
  private final String file;
  private final SpecificationSource source;
  private final Map<Map<String, Type>, Specification> compiled = new ConcurrentHashMap<>();

  /** The texts are paths and contents in turn, and stand in for those files. */
  public EmbeddedSpecification(
      String file, String[] texts, String[] only, String[] skip, String[] extensions) {
    this.file = file;
    Map<String, String> copies = new ConcurrentHashMap<>();
    for (int at = 0; at < texts.length; at += 2) {
      copies.put(Path.of(texts[at]).toString(), texts[at + 1]);
    }
    List<Path> jars = Stream.of(extensions).map(Path::of).toList();
    source =
        new SpecificationSource(file, null, Map.of(), jars, List.of(only), List.of(skip), copies);
  }

  private Specification compile(Map<String, Type> types, NamedOptions given) {
    return compiled.computeIfAbsent(types, source::compile).with(given.constants);
  }

  /** Its names, its warnings and the texts of its files, as JSON. */
  public String describe(NamedOptions given) {
    Specification specification = compile(Map.of(), given);
    return JsonText.of(
        json -> {
          json.writeStringsField("requirements", specification.requirements());
          json.writeStringsField("outputs", specification.outputs());
          json.writeStringsField("actions", specification.actions());
          json.writeStringsField("warnings", specification.warnings());
          json.writeBooleanField(
              "simulates", !CompiledSpecification.of(specification).plan().chances().isEmpty());
          signals("inputs", specification.inputs(), json);
          json.writeValuesField(
              "constants", CompiledSpecification.of(specification).origin().constants());
          json.writeValuesField("texts", source.texts());
        });
  }

  private static void signals(String field, List<Signal> signals, JsonWriter json)
      throws IOException {
    json.writeEach(
        field,
        signals.stream().filter(Signal::isFed).toList(),
        signal -> {
          json.writeStringField("name", signal.name());
          if (signal.source() instanceof Signal.ObjectSet set) {
            json.writeStringField("type", "objects");
            json.writeStringField("column", set.array());
            json.writeStringField("identity", set.identity());
            signals("fields", set.fields(), json);
          } else {
            json.writeStringField("type", signal.type().label());
            json.writeStringField(
                "column", signal.source() instanceof Signal.Column it ? it.name() : null);
          }
        });
  }

  public EmbeddedMonitor monitor(NamedOptions given, ByteBuffer shared) {
    return new EmbeddedMonitor(compile(Map.of(), given), given, shared);
  }

  /**
   * Judges logs as {@code verge check} does.
   *
   * @throws VergeException at a fault in the specification, or in the only log
   */
  public EmbeddedReport check(NamedOptions given) throws InterruptedException {
    Checking checking = prepare(given);
    CheckResults results = checking.judge(checking.options);
    if (!results.several() && results.status() == Status.ERROR) {
      throw new VergeException(results.errors().getFirst());
    }
    return new EmbeddedReport(results, checking);
  }

  /** What {@code verge mine} prints for one range, as JSON and as text. */
  public String[] mine(NamedOptions given, String range, @Nullable String precision)
      throws IOException, InterruptedException {
    MinedValue mined = miner(given).mine(ConstantRange.parse(range, precision));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    MiningReport.writeJson(mined, out);
    return new String[] {out.toString(UTF_8), MiningReport.text(mined, new TerminalStyle(false))};
  }

  /** What it prints for two, as JSON. */
  public String curve(
      NamedOptions given, String first, String second, @Nullable String precision, int points)
      throws IOException, InterruptedException {
    ConstantRange range = ConstantRange.parse(first, null);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    MiningReport.writeJson(
        range, miner(given).curve(range, ConstantRange.parse(second, precision), points), out);
    return out.toString(UTF_8);
  }

  private ConstantMiner miner(NamedOptions given) {
    Checking checking = prepare(given);
    checking.found.requireAll();
    return new ConstantMiner(
        new HeldLogs(
            checking.found.grouped(given.merge),
            checking.compiler,
            checking.options.withActions(false),
            checking.reading,
            given.policy()),
        given.requireTested);
  }

  private Checking prepare(NamedOptions given) {
    if (given.logs.isEmpty()) {
      throw new VergeException("there is no log to check");
    }
    LogOptions reading = given.reading();
    LogFinder found =
        new LogFinder(
            given.logs, given.context == null ? List.of() : List.of(given.context), reading);
    Options options = given.options().withActions(true);
    if (given.context != null) {
      reading =
          reading.withContextClock(
              Logs.context(given.context, reading, found.logs(), options.context()));
    }
    return new Checking(file, types -> compile(types, given), given, found, options, reading);
  }

  /** The logs of one check and how to read them, with which it can be repeated. */
  record Checking(
      String file,
      Function<Map<String, Type>, Specification> compiler,
      NamedOptions given,
      LogFinder found,
      Options options,
      LogOptions reading) {

    CheckResults judge(Options chosen) throws InterruptedException {
      CheckJob job =
          CheckJob.local(file, compiler, chosen, reading, given.policy(), ProgressBar.silent());
      CheckResults results = job.judge(found, given.merge);
      return given.requireTested ? results.requiringTests() : results;
    }

    List<Path> paths(String log) {
      return given.merge ? found.logs() : List.of(Path.of(log));
    }
  }
}
