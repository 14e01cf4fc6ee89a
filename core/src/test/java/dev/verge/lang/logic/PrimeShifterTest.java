package dev.verge.lang.logic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PrimeShifterTest {
  @Test
  void aThresholdIsTheSameAtEverySample() {
    for (Term threshold : List.of(new Term.Real(3), new Term.Lifted(0))) {
      assertThat(PrimeShifter.shift(threshold, -1)).isEqualTo(threshold);
    }
  }
}
