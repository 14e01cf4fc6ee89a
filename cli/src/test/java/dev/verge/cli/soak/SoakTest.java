package dev.verge.cli.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * {@code watch} neither grows nor drifts. {@code -Dsamples} sets the length of the first run; the
 * others, whose samples cost more, get a share of it.
 */
class SoakTest {
  private static final long SAMPLES = Long.getLong("samples", 400_000);
  private static final long FEWEST = 200_000;
  private static final int WEIGHINGS = SAMPLES > 10 * FEWEST ? 10 : 4;

  /** Room for a buffer to double. Half of the shortest run, at a word a sample, would take more. */
  private static final long LEEWAY = 512 * 1024;

  @Test
  void lean() throws Exception {
    Soak soak = steady("lean", SAMPLES);
    long steps = (SAMPLES - 1) / 10;
    double worn = -Math.expm1(steps * Math.log1p(-1e-8));
    assertThat(Double.parseDouble(soak.field("worn_out"))).isCloseTo(worn, within(worn * 1e-8));
    assertThat(soak.field("answered")).isEqualTo("currently_satisfied");
  }

  @Test
  void calculated() throws Exception {
    Soak soak = steady("calculated", share(20));
    long last = share(20) - 1;
    long pings = last / Rows.PING_EVERY + 1;
    assertExact(soak, "high_lately", BigDecimal.TEN);
    assertExact(soak, "earlier_row", BigDecimal.valueOf(last - 1000));
    assertExact(soak, "silence", seconds(last % Rows.PING_EVERY));
    assertExact(soak, "pings", BigDecimal.valueOf(pings));
    assertExact(soak, "tenths", BigDecimal.valueOf(pings, 1));
    assertExact(soak, "ticks", BigDecimal.valueOf(last * Rows.PERIOD_MS / 777));
    assertThat(Double.parseDouble(soak.field("foggy"))).isCloseTo(fog(last), within(1e-14));
    for (String name : List.of("plain", "past", "rising", "geared", "counter")) {
      assertThat(soak.field(name)).as(name).isEqualTo("currently_satisfied");
    }
  }

  @Test
  void noisy() throws Exception {
    Soak soak = steady("noisy", share(200));
    // A sample at level 2 fails if its noise falls in the last 1e-8 of a range of 2.
    long exposed = LongStream.range(0, share(200)).filter(row -> Rows.level(row) == 2).count();
    double chance = Math.exp(exposed * Math.log1p(-(3 - 2.99999999) / 2));
    assertThat(Double.parseDouble(soak.field("calculated\":\\{\"probability")))
        .isCloseTo(chance, within(1e-8));
  }

  @Test
  void dense() throws Exception {
    steady("dense", share(50));
  }

  private static long share(int divisor) {
    return Math.max(FEWEST, SAMPLES / divisor);
  }

  private static Soak steady(String name, long samples) throws Exception {
    // The noisy specification has eight runs, whose buffers fill and empty.
    long leeway = name.equals("noisy") ? 4 * LEEWAY : LEEWAY;
    Soak soak = Soak.run(name, samples, WEIGHINGS);
    assertThat(soak.growth()).as("growth of %s", soak.heaps()).isLessThan(leeway);
    long last = samples - 1;
    assertExact(soak, "time", BigDecimal.valueOf(Rows.START_MS, 3).add(seconds(last)));
    long high =
        last / 200 * 100 + LongStream.range(0, last % 200).filter(row -> Rows.x(row) >= 5).count();
    assertExact(soak, "high_seconds", seconds(high));
    assertThat(soak.field("never_answered")).isEqualTo("currently_violated");
    return soak;
  }

  private static void assertExact(Soak soak, String field, BigDecimal expected) {
    assertThat(new BigDecimal(soak.field(field))).as(field).isEqualByComparingTo(expected);
  }

  private static BigDecimal seconds(long rows) {
    return BigDecimal.valueOf(rows * Rows.PERIOD_MS, 3);
  }

  /** The belief in fog: level 0 rules it out, level 2 proves it, and level 1 tells nothing. */
  private static double fog(long row) {
    if (Rows.level(row) != 1) {
      return Rows.level(row) / 2.0;
    }
    BigDecimal belief = BigDecimal.ZERO;
    for (long step = row % 500 / 100; step >= 0; step--) {
      belief = belief.multiply(new BigDecimal("0.625")).add(new BigDecimal("0.125"));
    }
    return belief.doubleValue();
  }
}
