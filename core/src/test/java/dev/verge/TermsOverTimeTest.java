package dev.verge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.sun.management.ThreadMXBean;
import dev.verge.reference.NaiveTerm;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Terms over time against their definitions: in a check, in pieces, live and across a snapshot. */
class TermsOverTimeTest {
  private static final int CASES = Integer.getInteger("cases", 16);
  private static final int LONG_LOG = 3000;
  private static final long TICK = 10_000_000;

  @Test
  void randomTermsHaveTheValuesOfTheirDefinitions() {
    for (int seed = 0; seed < CASES; seed++) {
      Random random = new Random(seed * 0x9E37_79B9_7F4A_7C15L);
      // Only a long log is checked on columns.
      int size = seed % 4 == 0 ? LONG_LOG : 60;
      long[] times = new long[size];
      times[0] = random.nextLong(-TICK << 30, TICK << 30);
      for (int i = 1; i < size; i++) {
        times[i] = times[i - 1] + (random.nextInt(9) == 0 ? TICK * random.nextInt(9) : TICK);
        times[i] += seed % 3 == 0 ? random.nextInt(1000) : 0;
      }
      Log log = Log.of(times);
      List<NaiveTerm> inputs = new ArrayList<>();
      for (String name : List.of("x", "y")) {
        Log.Reals column = column(random, size, name.equals("y") && seed % 8 > 0);
        boolean[] present = new boolean[size];
        IntStream.range(0, size).forEach(row -> present[row] = column.has(row));
        inputs.add(NaiveTerm.input(name, column.values(), present));
        log = log.with(name, column);
      }
      NaiveTerm.Maker maker = new NaiveTerm.Maker(times, TICK, inputs, random);
      compare(
          IntStream.range(0, 10).mapToObj(index -> maker.make(1 + index % 3, false)).toList(),
          log,
          random);
    }
  }

  /** Halves, some repeated, with a few that are not finite. */
  private static Log.Reals column(Random random, int size, boolean slow) {
    double[] values = new double[size];
    boolean[] present = new boolean[size];
    for (int row = 0; row < size; row++) {
      present[row] = row == 0 || random.nextInt(3) == 0;
      values[row] =
          switch (random.nextInt(size / 2)) {
            case 0 -> Double.NaN;
            case 1 -> Double.POSITIVE_INFINITY;
            default -> random.nextInt(-5, 6) / 2.0;
          };
    }
    return new Log.Reals(values, slow ? present : null);
  }

  private static void compare(List<NaiveTerm> terms, Log log, Random random) {
    StringBuilder text = new StringBuilder("input x, y expires never\noutput both = x + y\n");
    for (int index = 0; index < terms.size(); index++) {
      text.append(
          "require r%1$s: %2$s >= 0\noutput o%1$s = %2$s\n"
              .formatted(index, terms.get(index).text()));
    }
    Specification specification = Specification.parse(text.toString());
    Checker checker = specification.newChecker(Options.defaults().withSeries(true));
    int cut = random.nextInt(1, 40);
    checker.add(slice(log, 0, cut));
    checker.add(slice(log, cut, log.size()));
    Report report = checker.finish();
    Monitor monitor = specification.newMonitor();
    for (int row = 0; row < log.size(); row++) {
      if (row % (log.size() / 3) == cut % 20) {
        byte[] saved = monitor.snapshot();
        monitor = specification.newMonitor();
        monitor.restore(saved);
      }
      for (String input : List.of("x", "y")) {
        monitor.input(input).set(log.columns().get(input), row);
      }
      monitor.stepTied(log.times()[row]);
      for (int index = 0; index < terms.size(); index++) {
        NaiveTerm term = terms.get(index);
        Double expected = term.values()[row];
        double checked = report.requirement("r" + index).series()[row];
        double live = monitor.output("o" + index).value();
        if (!agree(checked, expected, Double.NEGATIVE_INFINITY)
            || !agree(live, expected, Double.NaN)) {
          fail(
              "%s at row %s is %s, but a check gives %s and a monitor %s",
              term.text(), row, expected, checked, live);
        }
        if (Double.isFinite(live) && live != checked) {
          fail("%s at row %s is rounded differently in a check", term.text(), row);
        }
      }
    }
  }

  private static boolean agree(double found, Double expected, double noValue) {
    double wanted = expected == null ? noValue : expected;
    return Double.compare(found, wanted) == 0 || Math.abs(found - wanted) < 1e-9;
  }

  private static Log slice(Log log, int from, int to) {
    Log piece = Log.of(Arrays.copyOfRange(log.times(), from, to));
    for (String name : List.of("x", "y")) {
      Log.Reals column = (Log.Reals) log.columns().get(name);
      boolean[] present =
          column.present() == null ? null : Arrays.copyOfRange(column.present(), from, to);
      piece =
          piece.with(name, new Log.Reals(Arrays.copyOfRange(column.values(), from, to), present));
    }
    return piece;
  }

  /** {@code -Dsamples=100000000} is the full run. */
  @Test
  void anIntegralIsAsAccurateLateAsEarly() {
    long samples = Long.getLong("samples", 1_000_000);
    Monitor monitor =
        Specification.parse("output sliding = integral[0, 2s](x) output whole = integral(y)")
            .newMonitor();
    Input x = monitor.input("x");
    Input y = monitor.input("y");
    Random random = new Random(1);
    double[] recent = new double[200];
    for (long sample = 0; sample <= samples; sample++) {
      // Huge values come and go, but not in the windows that are compared.
      double value = sample % 1000 == 500 ? 1e18 : random.nextDouble();
      x.set(value);
      y.set(sample % 2 == 0 ? 0.1 : 0.3);
      monitor.step(sample * TICK);
      if (sample == 1000 || sample == samples) {
        BigDecimal sum =
            Arrays.stream(recent)
                .mapToObj(BigDecimal::new)
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        assertThat(monitor.output("sliding").value())
            .isCloseTo(sum.movePointLeft(2).doubleValue(), within(2e-15));
        assertThat(monitor.output("whole").value())
            .isCloseTo(sample / 500.0, withinPercentage(1e-13));
      }
      recent[(int) (sample % recent.length)] = value;
    }
  }

  @Test
  void aMachineCannotTakeAStatisticOfItself() {
    assertThatThrownBy(
            () -> Specification.parse("machine m { var k = 0 initial a a -> a when mean(k) > 0 }"))
        .hasMessageContaining("cannot look back at a machine");
  }

  @Test
  void aTextThatIsNoNamedValueIsRefused() {
    Specification specification =
        Specification.parse("input gear in (\"P\", \"D\") require r: G gear != \"D\"");
    Log log =
        Log.of(new long[] {0, TICK}).with("gear", new Log.Texts(new String[] {"P", "d"}, null));
    assertThatThrownBy(() -> specification.check(log))
        .hasMessageContaining("at time 0.01 the input 'gear' is \"d\"");
    Monitor monitor = specification.newMonitor();
    monitor.input("gear").set("d");
    assertThatThrownBy(() -> monitor.step(0)).hasMessageContaining("none of its values: P, D");
  }

  /** The clock makes a sample at the end of each silence of an input under {@code age}. */
  @Test
  void countLeavesOutTheSamplesThatTheClockMakes() {
    Specification specification =
        Specification.parse(
            """
            noise x + normal(0, 0.001)
            require plain: G (age(x) < 1 & count[0, 100ms](x > 0) <= 11)
            require noisy: P>=0.9 (G (age(x) < 1 & count[0, 100ms](x > 0) <= 11))""");
    double[] ones = new double[100];
    Arrays.fill(ones, 1);
    Log log = Log.of(LongStream.range(0, 100).map(row -> row * TICK).toArray()).with("x", ones);
    Monitor monitor = specification.newMonitor();
    for (int row = 0; row < 30; row++) {
      monitor.input("x").set(1);
      monitor.step(row * TICK);
    }
    for (Report report : List.of(specification.check(log), monitor.report())) {
      assertThat(report.requirement("plain").verdict()).isEqualTo(Verdict.CURRENTLY_SATISFIED);
      assertThat(report.requirement("noisy").verdict()).isEqualTo(Verdict.CURRENTLY_SATISFIED);
    }
    assertThat(specification.check(log).requirement("plain").robustness()).isZero();
  }

  @Test
  void aLiveStepAllocatesNothing() {
    Monitor monitor =
        Specification.parse(
                """
                require r: G mean[0, 1](x) + min[0.1, 1](x) + rate(x) + rate(x, 1) + when(x > 1, x)
                  + integral(if x > 0 then x else 0) < 1e9 + count[0, 1](x > 0)""")
            .newMonitor();
    Input x = monitor.input("x");
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = 0;
    for (int sample = 0; sample < 110_000; sample++) {
      before = sample == 10_000 ? threads.getCurrentThreadAllocatedBytes() : before;
      x.set(sample % 7 - 3.0);
      monitor.step(sample * TICK);
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(20_000);
  }

  @Test
  void aWindowStopsAtItsRequirementsFirstSample() {
    Specification specification =
        Specification.parse(
            """
        input x, y expires never
        require late: max[0, 10s](x) <= y
        require counted: count(x > 0) == y - 2
        require early: G (max[0, 10s](x) < 5 & y > 0)""");
    Log log =
        Log.of(new long[] {0, TICK, 2 * TICK})
            .with("x", new Log.Reals(new double[] {9, 1, 1}, null))
            .with("y", new Log.Reals(new double[] {0, 3, 3}, new boolean[] {false, true, true}));
    Monitor monitor = specification.newMonitor();
    monitor.input("x").set(9.0);
    monitor.step(0);
    monitor.input("x").set(1.0);
    monitor.input("y").set(3.0);
    monitor.step(TICK);
    monitor.finish();
    for (Report report : List.of(specification.check(log), monitor.report())) {
      assertThat(report.requirement("late").verdict()).isEqualTo(Verdict.SATISFIED);
      assertThat(report.requirement("counted").verdict()).isEqualTo(Verdict.SATISFIED);
      assertThat(report.requirement("early").verdict()).isEqualTo(Verdict.VIOLATED);
    }
  }
}
