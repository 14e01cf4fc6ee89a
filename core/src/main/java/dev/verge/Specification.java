package dev.verge;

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

  /**
   * The same specification with other values for some constants, each written as for {@link
   * Loader#set}. No file is read and nothing is parsed again. Checks run the same plan and the same
   * generated code, unless the value shapes them, as the bound of a window does.
   *
   * @throws VergeException if there is no such constant, or the value does not fit where it is used
   */
  Specification with(Map<String, String> constants);

  /** The inputs that something in the specification reads. */
  List<Signal> inputs();

  /** The names of the requirements and machines, in the order written. */
  List<String> requirements();

  /** A requirement's formula, on one line as it was written; for a machine, a summary. */
  String formula(String requirement);

  /** The words in quotes after a requirement's or a machine's name; empty if there are none. */
  String description(String requirement);

  /** What is allowed but probably a mistake, such as an unreachable state; each names its place. */
  List<String> warnings();

  List<String> outputs();

  /** The names of the actions that rules can raise. */
  List<String> actions();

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
}
