package dev.verge.limits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Log;
import dev.verge.Monitor;
import dev.verge.Report;
import dev.verge.Result;
import dev.verge.Signal;
import dev.verge.Specification;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Large specifications, and runs of them. */
final class Runs {
  static final long SECOND = 1_000_000_000;

  private Runs() {}

  /**
   * So many copies of some text, in which {@code #} is the copy's number and {@code @} the next.
   */
  static String repeat(int count, String text, String separator) {
    return IntStream.range(0, count)
        .mapToObj(i -> text.replace("#", "" + i).replace("@", "" + (i + 1)))
        .collect(Collectors.joining(separator));
  }

  /** A sample a second, at which every input has the same value. */
  static Log log(Specification specification, int size, IntToDoubleFunction value) {
    double[] values = IntStream.range(0, size).mapToDouble(value).toArray();
    Log log = Log.of(LongStream.range(0, size).map(row -> row * SECOND).toArray());
    for (Signal signal : specification.inputs()) {
      log = log.with(signal.name(), values);
    }
    return log;
  }

  static Monitor watch(Specification specification, Log log) {
    Monitor monitor = specification.newMonitor();
    var inputs = specification.inputs().stream().map(it -> monitor.input(it.name())).toList();
    for (int row = 0; row < log.size(); row++) {
      for (var input : inputs) {
        input.set(log.columns().get(input.signal().name()), row);
      }
      monitor.step(log.times()[row]);
    }
    return monitor;
  }

  /** Checks some values, and sees that a monitor gives the same verdicts. */
  static Report judge(Specification specification, double... values) {
    Log log = log(specification, values.length, row -> values[row]);
    Report checked = specification.check(log);
    assertThat(
            watch(specification, log).report().requirements().values().stream()
                .map(Result::verdict))
        .isEqualTo(checked.requirements().values().stream().map(Result::verdict).toList());
    return checked;
  }

  /** The result of the requirement or machine called r. */
  static Result result(String text, double... values) {
    return judge(Specification.parse(text), values).requirement("r");
  }

  /** The output called o, after some values. */
  static double output(String text, double... values) {
    Specification specification = Specification.parse(text);
    return watch(specification, log(specification, values.length, row -> values[row]))
        .output("o")
        .value();
  }
}
