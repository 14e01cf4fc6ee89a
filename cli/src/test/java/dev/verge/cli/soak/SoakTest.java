package dev.verge.cli.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** {@code watch} neither grows nor drifts. {@code -Dsamples} sets the length of each run. */
class SoakTest {
  private static final long SAMPLES = Long.getLong("samples", 200_000);
  private static final int WEIGHINGS = SAMPLES > 2_000_000 ? 10 : 4;

  /** Room for a buffer to double. Half of the shortest run, at a word a sample, would take more. */
  private static final long LEEWAY = 512 * 1024;

  @Test
  void calculated() throws Exception {
    Soak soak = steady("calculated");
    long last = SAMPLES - 1;
    long steps = last / 10;
    double worn = -Math.expm1(steps * Math.log1p(-1e-8));
    assertThat(Double.parseDouble(soak.field("worn_out"))).isCloseTo(worn, within(worn * 1e-8));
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
    Soak soak = steady("noisy");
    // A sample at level 2 fails if its noise is above the last double that passes, in a range of 2.
    double passing = 2.99999999 - 2;
    while (2 + passing >= 2.99999999) {
      passing = Math.nextDown(passing);
    }
    double failing = (1 - passing) / 2;
    long exposed = LongStream.range(0, SAMPLES).filter(row -> Rows.level(row) == 2).count();
    double chance = Math.exp(exposed * Math.log1p(-failing));
    assertThat(Double.parseDouble(soak.field("calculated\":\\{\"probability")))
        .isCloseTo(chance, within(chance * 1e-10));
  }

  @Test
  void dense() throws Exception {
    steady("dense");
  }

  private static Soak steady(String name) throws Exception {
    // The noisy specification has several runs, whose buffers fill and empty.
    long leeway = name.equals("noisy") ? 4 * LEEWAY : LEEWAY;
    Soak soak = Soak.run(name, SAMPLES, WEIGHINGS);
    assertThat(soak.growth()).as("growth of %s", soak.heaps()).isLessThan(leeway);
    long last = SAMPLES - 1;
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
