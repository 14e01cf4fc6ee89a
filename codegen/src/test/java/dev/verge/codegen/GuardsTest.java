package dev.verge.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verge.Loader;
import dev.verge.Specification;
import dev.verge.VergeException;
import dev.verge.codegen.Workshop.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What must never pass cleanly, and what must be refused. */
class GuardsTest {
  private static final GeneratorOptions SETTINGS =
      new GeneratorOptions("m", OptionalLong.of(Dice.PERIOD), OptionalInt.empty());

  @TempDir Path folder;

  private Path build(String text) throws IOException {
    return new Workshop(folder).build(GeneratedC.of(Specification.parse(text), SETTINGS));
  }

  private static void assertStops(Outcome outcome, String cause) {
    assertThat(outcome.exit()).isEqualTo(2);
    assertThat(outcome.err()).contains("log.csv:", "the monitor stopped", cause);
    assertThat(outcome.out()).endsWith("\tunknown\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {"G (x > 0 -> F[0, 1s] x < 0)", "G O[0, 1s] x > 0", "G ago(x, 1s) > 0"})
  void aFasterStreamIsReported(String formula) throws IOException {
    String rows =
        IntStream.range(0, 200)
            .mapToObj(row -> "\n" + row / 1000.0 + "," + (500 - row))
            .collect(Collectors.joining());
    assertStops(Workshop.replay(build("require r: " + formula), "time,x" + rows), "least period");
  }

  @Test
  void badLogsAndOverflowNeverPass() throws IOException {
    Path built = build("input n: int\nrequire r: G n * n + 1 > 0");
    assertStops(Workshop.replay(built, "time,n\n0,2\n1,4000000000\n"), "64 bits");
    assertThat(Workshop.replay(built, "\uFEFF\"Time\", n\r\n0, 2\r\n\r\n1,3.0\r").exit()).isZero();
    assertThat(Workshop.replay(built, "time,n\n0,2\n1,NaN\n2,2\n").exit()).isEqualTo(4);
    assertThat(Workshop.replay(built, "time,n\n0,\n").exit()).isEqualTo(4);
    assertThat(Workshop.replay(built, "time,n\n1,2\n0,2\n").exit()).isEqualTo(4);
    for (String bad :
        List.of(
            "", "time,n\n", "time,m\n0,1", "time,n\n0,1.5", "time,n\n0,1,5", "time,n\n1e30,1")) {
      Outcome outcome = Workshop.replay(built, bad);
      assertThat(outcome.exit()).as(bad).isEqualTo(2);
      assertThat(outcome.err()).startsWith("log.csv:");
    }
  }

  @Test
  void aMachineThatLosesTrackIsUnknownAndOneThatNeverRestsStops() throws IOException {
    Path built =
        build(
            """
            input e, f: event
            machine count { var k: int = 0  initial a  a -> a when e { k = k + 1 }
              a -> b when k > 100  error b }
            machine loop { initial a  a -> a when f | again { raise again } }""");
    Outcome lost = Workshop.replay(built, "time,e,f\n0,1,\n1,NaN,\n2,NaN,\n3,NaN,\n4,NaN,\n");
    assertThat(lost.out()).contains("verdict\tcount\tunknown");
    assertThat(lost.exit()).isEqualTo(4);
    assertStops(Workshop.replay(built, "time,e,f\n0,1,\n1,,1\n"), "come to rest");
  }

  @Test
  void namesStayText() throws IOException {
    String odd = "*/ int; /* ??/ \\ \"%s ${name} é";
    Specification specification =
        Specification.parse(
            """
            input `a b`, a_b, `%1$s`, int_, NAN
            require `%1$s`: G `a b` + a_b + `%1$s` + int_ + NAN < 4
            machine `m%1$s` { initial `%1$s`  `%1$s` -> `{` when NAN > 2 }
            output `o%1$s` = a_b
            on `a b` > 0: `%1$s`(a_b)"""
                .formatted(odd));
    GeneratedC code = GeneratedC.of(specification, SETTINGS);
    assertThat(String.join("", code.files().values())).matches("[ -~\n]*").doesNotContain("??");
    Path built = new Workshop(folder).build(code);
    assertThat(
            Agreement.check(specification, built, new Dice(1).log(specification, 20, false), false))
        .isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "input q: rational require r: G q > 1; rational arithmetic",
        "input n: int require r: G n / 2 > 1; rational arithmetic",
        "input a, b: text require r: G a == b; comparison of text",
        "input a: text output o = a; text as an output",
        "noise x + normal(0, 1) require r: P>=0.9 (G x > 1); P",
        "import driving input v from \"v (km/h)\" require r: G rss_safe(g, v, u); units",
        "dense hold require r: G x > 1; dense time",
        "dynamics every 1s {} require r: G x > 1 output o = risk(r, 2s); prediction risk(r, 2s)",
        "dynamics every 1s {} require r: G x > 1 on time_to_violation(r, 2s) < 1: a; time_to_violation",
        "output o = greatest(u in 0..1: u < x); greatest",
        "modes light from c { red -> green } require r: G light.red; modes",
        "require r: G twice(x) > 1; written in Java",
        "require r: G (p -> F[0, 1] G q); memory without bound",
        "require r: G H[0, 1000h] p; a window of over",
        "environment a { s { x ~ gamma(2, 1) } t {} } output b = belief(a.s); gamma",
      })
  void refusesByName(String text, String feature) {
    Specification specification =
        new Loader().function("twice", 1, values -> 2 * values[0]).parse("test", text);
    assertThatThrownBy(() -> GeneratedC.of(specification, SETTINGS))
        .isInstanceOf(VergeException.class)
        .hasMessageContaining("generated C does not cover")
        .hasMessageContaining(feature);
  }
}
