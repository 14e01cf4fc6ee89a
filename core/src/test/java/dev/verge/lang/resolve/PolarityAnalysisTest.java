package dev.verge.lang.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Specification;
import dev.verge.compile.CompiledSpecification;
import dev.verge.lang.logic.Polarity;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolarityAnalysisTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          G x < 1                          ~ NONE
          G |x| < 2 * k + 1                ~ POSITIVE
          G x < 1 / k                      ~ NEGATIVE
          G x < twice                      ~ POSITIVE
          G (x > k -> p)                   ~ POSITIVE
          G !(x - k < 0)                   ~ NEGATIVE
          response(p, q, k)                ~ POSITIVE
          G held(p, k)                     ~ NEGATIVE
          heartbeat(p, k)                  ~ POSITIVE
          G[k, 9] p                        ~ POSITIVE
          G min[0, k](x) > 0               ~ NEGATIVE
          G duration[0, k](p) > 1          ~ POSITIVE
          G x > k * y                      ~ BY_SIGN
          G (x - k)^2 < 1                  ~ MIXED
          G |x - k| < 1                    ~ MIXED
          G k < x < k + 1                  ~ MIXED
          G x != k                         ~ MIXED
          F[k, k + 1] p                    ~ MIXED
          G mean[0, k](x) < 1              ~ MIXED
          G x < sin(k)                     ~ MIXED
          G (if x > k then p else q)       ~ MIXED
          G x < k require s: G y > k       ~ MIXED
          """)
  void followsTheConstantThroughOperatorsAndDefinitions(String formula, Polarity expected) {
    Specification specification =
        Specification.parse(
            "import patterns const k = 1 const twice = k * 2 require r: " + formula);
    assertThat(CompiledSpecification.of(specification).polarity("k")).isEqualTo(expected);
  }
}
