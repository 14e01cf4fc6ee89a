package dev.verge;

import dev.verge.explain.Explainer;
import dev.verge.inspect.Inspector;
import dev.verge.plan.Plan;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A compiled specification. It is immutable, and threads may share it. */
public interface Specification {
  /**
   * Compiles a file.
   *
   * @throws VergeException if it cannot be read or has a fault
   */
  static Specification load(Path file) {
    return new Loader().load(file);
  }

  /** Compiles text; its imports are relative to the working directory. */
  static Specification parse(String text) {
    return new Loader().parse("specification", text);
  }

  /** The inputs that something in the specification reads. */
  List<Signal> inputs();

  /** The names of the requirements and machines, in the order written. */
  List<String> requirements();

  /** A requirement's formula, on one line as it was written; for a machine, a description. */
  String formula(String requirement);

  /** What is allowed but probably a mistake, such as an unreachable state; each names its place. */
  List<String> warnings();

  List<String> outputs();

  /** The names of the actions that rules can raise. */
  List<String> actions();

  /**
   * The letters that were read as operators but could be names, as {@code Y} in {@code Y - X > 0}.
   * A log with a column of such a name must be refused, with the message given here.
   */
  Map<String, String> doubtfulLetters();

  /** For each input that names a mode, by the input's name, the only values that it may have. */
  Map<String, List<String>> modes();

  /** How far the answers depend on the log's clock. */
  ClockUse clockUse();

  /** The analysis of the requirements, and their automata. */
  Explainer explainer();

  /** The values behind the verdicts: signals, subformulas and states, sample by sample. */
  Inspector inspector();

  /** What monitors run, for tools that print it in another language. Its form may change. */
  Plan plan();

  Monitor newMonitor(Options options);

  default Monitor newMonitor() {
    return newMonitor(Options.defaults());
  }

  Checker newChecker(Options options);

  /**
   * One numbered run of the noisy ensemble. Give it the pieces of a log in order; it returns each
   * with drawn true values in place of the readings that have noise.
   *
   * @throws VergeException if no input has noise
   */
  UnaryOperator<Log> lift(long seed, int run);

  /** Judges a whole log. */
  default Report check(Log log, Options options) {
    Checker checker = newChecker(options);
    checker.add(log);
    return checker.finish();
  }

  default Report check(Log log) {
    return check(log, Options.defaults());
  }

  /** What a specification needs to know of the times of samples. */
  enum ClockUse {
    /** Only their order. */
    ORDER,
    /** Their distance, in bounds that are bare numbers. */
    NUMBERS,
    /** Their distance in real units: some bound carries one. */
    UNITS
  }
}
