package dev.verge.runner.mining;

import dev.verge.Options;
import dev.verge.Specification;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.compile.CompiledSpecification;
import dev.verge.lang.logic.Polarity;
import dev.verge.logs.LogOptions;
import dev.verge.logs.Logs;
import dev.verge.logs.ReadRequest;
import dev.verge.logs.Recording;
import dev.verge.runner.check.LocalLogReporter;
import dev.verge.runner.check.ProgressBar;
import dev.verge.runner.report.CheckResults;
import dev.verge.runner.report.PassPolicy;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Logs that are read once and then judged from memory, one on each processor. A log is read again
 * only if memory ran short, or if a constant changes what is read, as the time of {@code expires}
 * does.
 */
public final class HeldLogs {
  /** The first and the worst episodes are all that a search needs. */
  private static final int EPISODES = 2;

  /** Files that are joined by time into one log, with the types that they give their variables. */
  private record Source(String name, List<Path> paths, Map<String, Type> types) {
    static Source of(List<Path> paths, LogOptions reading) {
      String name = paths.stream().map(Path::toString).collect(Collectors.joining(" + "));
      return new Source(name, paths, Logs.types(paths, reading));
    }
  }

  private record Held(ReadRequest request, ReplayedRecording recording) {}

  private final List<Source> sources;
  private final Function<Map<String, Type>, Specification> compiler;
  private final LogOptions reading;
  private final PassPolicy policy;
  private final LocalLogReporter reporter;
  private final Map<Map<String, Type>, Specification> compiled = new ConcurrentHashMap<>();
  private final Map<String, SoftReference<Held>> held = new ConcurrentHashMap<>();

  /**
   * Prepares to judge logs.
   *
   * @param logs for each, the files that are joined into it
   * @param compiler it is asked once for each set of types that a log gives
   */
  public HeldLogs(
      List<List<Path>> logs,
      Function<Map<String, Type>, Specification> compiler,
      Options options,
      LogOptions reading,
      PassPolicy policy) {
    if (logs.isEmpty()) {
      throw new VergeException("name the logs to mine");
    }
    sources = logs.stream().map(paths -> Source.of(paths, reading)).toList();
    this.compiler = compiler;
    this.reading = reading;
    this.policy = policy;
    reporter = new LocalLogReporter(options.withListLimit(EPISODES), reading, ProgressBar.silent());
  }

  /** What the text says of how the requirements depend on a constant. */
  Polarity polarity(String constant) {
    return CompiledSpecification.of(compiled.computeIfAbsent(sources.getFirst().types, compiler))
        .polarity(constant);
  }

  /** Whether the specification compiles with this text for a constant. */
  boolean accepts(String constant, String text) {
    Specification declared = compiled.computeIfAbsent(sources.getFirst().types, compiler);
    try {
      declared.with(Map.of(constant, text));
      return true;
    } catch (VergeException e) {
      return false;
    }
  }

  /** Judges the logs whose names pass a test, with specification text for some constants. */
  CheckResults judge(Map<String, String> constants, Predicate<String> logs)
      throws InterruptedException {
    List<Source> chosen = sources.stream().filter(source -> logs.test(source.name)).toList();
    Map<Map<String, Type>, Specification> bound = new HashMap<>();
    chosen.forEach(source -> bound.computeIfAbsent(source.types, types -> bind(types, constants)));
    List<CheckResults.Log> judged =
        chosen.parallelStream()
            .map(source -> judge(source, Objects.requireNonNull(bound.get(source.types))))
            .toList();
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    return new CheckResults(judged, sources.size() > 1, reading.key() != null);
  }

  private Specification bind(Map<String, Type> types, Map<String, String> constants) {
    Specification declared = compiled.computeIfAbsent(types, compiler);
    if (declared.requirements().isEmpty()) {
      throw new VergeException("the specification has no requirement to check");
    }
    try {
      return declared.with(constants);
    } catch (VergeException e) {
      String values =
          constants.entrySet().stream()
              .map(it -> it.getKey() + " = " + it.getValue())
              .collect(Collectors.joining(", "));
      throw new VergeException("with " + values + ": " + e.getMessage(), e);
    }
  }

  private CheckResults.Log judge(Source source, Specification specification) {
    try {
      Recording recording = read(source, specification);
      return reporter.examine(source.name, recording, specification).assess(specification, policy);
    } catch (VergeException e) {
      String message = String.valueOf(e.getMessage());
      return CheckResults.Log.unreadable(
          source.name, message.contains(source.name) ? message : source.name + ": " + message);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return CheckResults.Log.unreadable(source.name, "interrupted");
    }
  }

  private Recording read(Source source, Specification specification) throws InterruptedException {
    ReadRequest wanted = ReadRequest.of(specification, reading);
    SoftReference<Held> reference = held.get(source.name);
    @Nullable Held log = reference == null ? null : reference.get();
    if (log == null || !covers(log.request, wanted)) {
      // A range of bare numbers must not silence the doubts about a log's clock and units.
      ReadRequest written =
          ReadRequest.of(compiled.computeIfAbsent(source.types, compiler), reading);
      ReadRequest request = covers(written, wanted) ? written : wanted;
      try (Recording recording = Logs.merge(source.paths, request)) {
        log = new Held(request, ReplayedRecording.of(recording));
      }
      held.put(source.name, new SoftReference<>(log));
    }
    return log.recording.again();
  }

  /** Whether one request reads the same samples as another, and is at least as strict. */
  private static boolean covers(ReadRequest request, ReadRequest other) {
    return request.inputs().equals(other.inputs())
        && request.groups().equals(other.groups())
        && request.clockUse().compareTo(other.clockUse()) >= 0
        && request.si().keySet().containsAll(other.si().keySet());
  }
}
