package dev.verge.experiments.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.verge.experiments.forecast.Hindcast.Forecast;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HindcastTest {
  @Test
  void forecastsAKnownChain() {
    Random random = new Random(0);
    double[] history = new double[50_000];
    for (int at = 1; at < history.length; at++) {
      boolean flips = random.nextDouble() < (history[at - 1] == 0 ? 0.1 : 0.4);
      history[at] = flips ? 1 - history[at - 1] : history[at - 1];
    }
    Hindcast hindcast = new Hindcast("x", history, List.of("s1"), 2);
    for (boolean countsNow : List.of(false, true)) {
      List<Forecast> forecasts = hindcast.forecasts(countsNow);
      assertThat(forecasts).hasSize(10_000 - 2);
      for (Forecast forecast : forecasts) {
        double truth = forecast.persistence() == 0 ? 1 - 0.9 * 0.9 : countsNow ? 1 : 1 - 0.4 * 0.9;
        assertThat(forecast.learned()).isCloseTo(truth, within(0.02));
      }
      assertThat(Hindcast.brier(forecasts, Forecast::learned))
          .isLessThan(Hindcast.brier(forecasts, Forecast::persistence))
          .isLessThan(Hindcast.brier(forecasts, Forecast::baseRate));
    }
  }

  @Test
  void learnsNothingFromTheLastFifth() {
    double[] history = IntStream.range(0, 100).mapToDouble(at -> at / 7 % 2).toArray();
    String learned = new Hindcast("x", history, List.of("s1"), 3).environment();
    Arrays.fill(history, 80, 100, 1);
    assertThat(new Hindcast("x", history, List.of("s1"), 3).environment()).isEqualTo(learned);
  }
}
