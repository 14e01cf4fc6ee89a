package dev.verge.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.logs.TimeStyle;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiguresTest {
  @ParameterizedTest
  @CsvSource({
    "-0.0, 0",
    "4.20001, 4.2",
    "-0.000012345, -0.00001235",
    "1e-300, 1e-300",
    "123456.789, 123456.79",
    "1000, 1000",
    "NaN, unknown",
    "-Infinity, -inf"
  })
  void aNumberIsShortButNeverRoundedToZero(double value, String text) {
    assertThat(Figures.number(value)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({
    "SECONDS, -1500000000, -1.5 s",
    "SECONDS, 1, 0.000000001 s",
    "INDEX, 7000000000, sample 7",
    "CLOCK, 90061500000000, 01:01:01.5 +1d",
    "DATE, 1700000000250000000, 2023-11-14T22:13:20.250Z"
  })
  void aTimeLooksAsItDoesInTheLog(TimeStyle style, long nanos, String text) {
    assertThat(new Figures(style).time(nanos)).isEqualTo(text);
  }
}
