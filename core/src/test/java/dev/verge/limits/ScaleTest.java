package dev.verge.limits;

import static dev.verge.limits.Runs.judge;
import static dev.verge.limits.Runs.repeat;
import static dev.verge.limits.Runs.result;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Result;
import dev.verge.Specification;
import dev.verge.Verdict;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Specifications ten times the usual size, in the heap that the build allows these tests. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ScaleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
      1000 ¦ VIOLATED            ¦ require r#: G (x# > 0 & y# > 0) on violated(r#): a#(ago(x#, 1))
      1000 ¦ VIOLATED            ¦ require r#: G (x# < 0 -> F[0, 1] y# > 0)
      1000 ¦ CURRENTLY_VIOLATED  ¦ require r#: G (x# < 0 -> F y# > 0)
      1000 ¦ SATISFIED           ¦ require r#: x > -# U x < -# - 9
      1000 ¦ VIOLATED            ¦ require r#: G |x#` - x#| < 1
      1000 ¦ VIOLATED            ¦ dense linear require r#: G (x# < 0 -> F[0, 1] y# > 0)
      1000 ¦ VIOLATED            ¦ machine r# { initial a a -> b when x# < 0 b -> c after 0.5 error c }
      200  ¦ VIOLATED            ¦ noise x# + normal(0, 9) require r#: P>=0.9 (G x# > 0)
      200  ¦ CURRENTLY_SATISFIED ¦ environment e# { a { k = 2 } b { k = 3 } } require r#: G x < e#.k
      """)
  void manyRequirements(int count, Verdict expected, String each) {
    Specification specification = Specification.parse(repeat(count, each.replace('`', '\''), " "));
    assertThat(judge(specification, 1, 1, -2000, -2000, -2000).requirements().values())
        .hasSize(count)
        .extracting(Result::verdict)
        .containsOnly(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
      2000 ¦ G (%s)      ¦ x# > 0                         ¦ &
      2000 ¦ %s          ¦ G x# > 0                       ¦ &
      2000 ¦ %s          ¦ G (x# > 0 -> F[1, 1] x@ > 0)   ¦ &
      2000 ¦ G %s > 0    ¦ x#                             ¦ +
      499  ¦ G (%s)      ¦ x# > 0                         ¦ S
      499  ¦ G (%s)      ¦ x# > 0                         ¦ U[0, 2]
      240  ¦ G (%s)      ¦ x# > 0                         ¦ W
      101  ¦ G (%s)      ¦ x# > 0                         ¦ <->
      51   ¦ G (%s)      ¦ F[0, 1] x# > 0                 ¦ <->
      249  ¦ %s x > 0    ¦ G[0, 1] F[0, 0]                ¦ ''
      499  ¦ %s x > 0    ¦ G                              ¦ ''
      """)
  void oneLargeFormula(int count, String whole, String part, String operator) {
    Specification specification =
        Specification.parse(
            "require r: " + whole.formatted(repeat(count, part, " " + operator + " ")));
    assertThat(judge(specification, 1).requirement("r").verdict()).isNotEqualTo(Verdict.VIOLATED);
    assertThat(judge(specification, 1, 1, -1, -1, -1).requirement("r").verdict())
        .isEqualTo(Verdict.VIOLATED);
  }

  @Test
  void memoriesNestToTheLimit() {
    String old = "ago(".repeat(498) + "x" + ", 1)".repeat(498);
    double[] values = IntStream.range(0, 500).mapToDouble(row -> row == 1 ? -1 : 1).toArray();
    assertThat(result("require r: G " + old + " > 0", values).decidedAt())
        .hasValue(499 * Runs.SECOND);
  }

  @Test
  void aComparisonMayReadMoreEnvironmentsThanCanBeTriedTogether() {
    IntFunction<Verdict> verdict =
        count ->
            result(
                    repeat(count, "environment e# { a { k = 1 } b { k = 2 } }", " ")
                        + " require r: G x < "
                        + repeat(count, "e#.k", " + "),
                    0)
                .verdict();
    assertThat(verdict.apply(12)).isEqualTo(Verdict.CURRENTLY_SATISFIED);
    assertThat(verdict.apply(13)).isEqualTo(Verdict.UNKNOWN);
    assertThat(verdict.apply(40)).isEqualTo(Verdict.UNKNOWN);
  }
}
