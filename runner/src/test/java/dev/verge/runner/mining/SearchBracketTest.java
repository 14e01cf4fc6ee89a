package dev.verge.runner.mining;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;

class SearchBracketTest {
  /** The trials that find an answer; the margin is a function of the distance that is missing. */
  private static int trials(long bad, long answer, long good, DoubleUnaryOperator margin) {
    long sign = Long.signum(good - bad);
    SearchBracket bracket =
        new SearchBracket(bad, margin.applyAsDouble((double) sign * (answer - bad)), good);
    int trials = 0;
    for (; !bracket.isClosed(); trials++) {
      long value = bracket.next();
      assertThat(value).isStrictlyBetween(Math.min(bad, good), Math.max(bad, good));
      if (sign * (value - answer) >= 0) {
        bracket.passed(value);
        good = value;
      } else {
        bracket.failed(value, margin.applyAsDouble((double) sign * (answer - value)));
        bad = value;
      }
    }
    assertThat(bracket.good()).isEqualTo(answer);
    return trials;
  }

  @Test
  void endsAtTheFirstValueThatPassesWhateverTheMarginsSay() {
    Random random = new Random(1);
    DoubleUnaryOperator[] margins = {
      it -> -it,
      it -> -Math.pow(it, 9),
      it -> -Math.log1p(it),
      it -> -1,
      it -> Double.NaN,
      it -> random.nextGaussian()
    };
    for (int i = 0; i < 3000; i++) {
      long width = 1L + random.nextInt(1 << random.nextInt(21));
      long sign = random.nextBoolean() ? 1 : -1;
      long bad = random.nextInt(-1_000_000, 1_000_000);
      long answer = bad + sign * random.nextLong(1, width + 1);
      assertThat(trials(bad, answer, bad + sign * width, margins[i % margins.length]))
          .isLessThan(80);
    }
  }

  @Test
  void linearMarginsAndRoundAnswersTakeFewerTrialsThanBisection() {
    assertThat(trials(0, 876_543, 1_000_000, it -> 0.5 - it)).isLessThan(5);
    assertThat(trials(0, 102_000, 200_000, it -> -1)).isLessThan(15);
  }
}
