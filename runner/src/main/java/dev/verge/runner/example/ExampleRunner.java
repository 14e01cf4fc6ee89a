package dev.verge.runner.example;

import dev.verge.Context;
import dev.verge.Options;
import dev.verge.Specification;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.compile.CompiledSpecification;
import dev.verge.lang.syntax.Example;
import dev.verge.lang.syntax.ExampleParser;
import dev.verge.lang.syntax.SourceText;
import dev.verge.logs.LogOptions;
import dev.verge.logs.Logs;
import dev.verge.runner.check.LocalLogReporter;
import dev.verge.runner.check.LogReporter;
import dev.verge.runner.check.ProgressBar;
import dev.verge.runner.report.PassPolicy;
import dev.verge.runner.report.RunOutcome;
import dev.verge.runner.report.Status;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Runs the examples of one file. Each is judged by the slice of the specification that it expects
 * something of, so its table needs no column that only other requirements read.
 */
public final class ExampleRunner {
  private final Path file;
  private final Function<Map<String, Type>, Specification> compiler;
  private final Map<Map<String, Type>, Specification> compiled = new HashMap<>();
  private final Options options;
  private final LogOptions reading;

  /**
   * Prepares to run the examples in a file.
   *
   * @param compiler compiles that file for the types that a log gives
   * @param reading for the files that examples name, and not for their own tables
   */
  public ExampleRunner(
      Path file,
      Function<Map<String, Type>, Specification> compiler,
      Options options,
      LogOptions reading) {
    if (reading.key() != null) {
      throw new VergeException("an example is one run, so --key does not apply");
    }
    this.file = file;
    this.compiler = compiler;
    this.options = options.withActions(true);
    this.reading = reading;
  }

  /**
   * Runs them all. One that cannot be run is an outcome.
   *
   * @throws VergeException if the file has a fault, or has no example
   */
  public ExampleSuite run() throws InterruptedException {
    List<String> requirements = compiled.computeIfAbsent(Map.of(), compiler).requirements();
    List<Example> examples = ExampleParser.examples(SourceText.read(file));
    if (examples.isEmpty()) {
      throw new VergeException(
          file + " has no example. One begins with a line such as: example \"too close\" {");
    }
    List<ExampleSuite.Outcome> outcomes = new ArrayList<>();
    Set<String> neverPassed = new LinkedHashSet<>(requirements);
    Set<String> neverViolated = new LinkedHashSet<>(requirements);
    for (Example example : examples) {
      try {
        RunOutcome run = judge(example);
        List<String> failures = new ExpectationCheck(run).failures(example.expectations());
        outcomes.add(
            new ExampleSuite.Outcome(
                example.name(), failures.isEmpty() ? Status.PASSED : Status.VIOLATED, failures));
        for (String name :
            failures.isEmpty() ? run.specification().requirements() : List.<String>of()) {
          if (run.status(name) == Status.VIOLATED) {
            neverViolated.remove(name);
          } else if (ExpectationCheck.passed(run, name)) {
            neverPassed.remove(name);
          }
        }
      } catch (VergeException | InvalidPathException e) {
        String message = InlineTable.locate(String.valueOf(e.getMessage()), example);
        outcomes.add(new ExampleSuite.Outcome(example.name(), Status.ERROR, List.of(message)));
      }
    }
    return new ExampleSuite(
        file.toString(), outcomes, List.copyOf(neverPassed), List.copyOf(neverViolated));
  }

  private RunOutcome judge(Example example) throws InterruptedException {
    boolean inline = example.logs().isEmpty();
    List<Path> logs =
        inline
            ? List.of(InlineTable.PATH)
            : example.logs().stream().map(file::resolveSibling).toList();
    LogOptions how = inline ? InlineTable.options(example.table()) : reading;
    Options own = options.withContext(new Context());
    if (example.context() != null) {
      Path reports = file.resolveSibling(example.context());
      how = how.withContextClock(Logs.context(reports, how, logs, own.context()));
    }
    Map<String, Type> types = Logs.types(logs, how);
    Specification specification =
        slice(compiled.computeIfAbsent(types, compiler).with(example.constants()), example);
    LogReporter.Examined log =
        new LocalLogReporter(own, how, ProgressBar.silent())
            .examine(example.name(), logs, types, specification);
    return log.assess(specification, new PassPolicy(false, 0)).runs().getFirst();
  }

  private static Specification slice(Specification whole, Example example) {
    Set<String> requirements = new HashSet<>();
    Set<String> actions = new HashSet<>();
    for (Example.Expectation expectation : example.expectations()) {
      ExpectationCheck.validate(expectation, whole);
      (expectation instanceof Example.ExpectedResult ? requirements : actions)
          .add(expectation.name());
    }
    return CompiledSpecification.of(whole).slice(requirements, actions);
  }
}
