package dev.verge.engine.probability.prediction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.verge.Monitor;
import dev.verge.Options;
import dev.verge.Sampling;
import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.VergeException;
import dev.verge.compile.CompiledSpecification;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Predictions that were worked out one by one, and what is refused. */
class PredictionTest {
  /** What a specification below may call for by these letters. */
  private static String expand(String text) {
    return text.replace("CLOSING", "dynamics every 1s { x' = x - v * dt } require r: G x >= 10")
        .replace("PUSHED", "input u dynamics every 1s { x' = x + u * dt } require r: G x <= 30")
        .replace(
            "NOISY", "input u dynamics every 1s { x' = x + u + normal(0, 1) } require r: G x <= 30")
        .replace("HOURLY", "environment road every 1h { dry icy initial dry dry -> icy 0.36 }")
        .replace("FREEZING", "environment road every 1s { dry icy initial dry dry -> icy 0.1 }");
  }

  /** Takes samples a second apart, each written as {@code x=1 v=2}, and gives the last output. */
  private static double run(Monitor monitor, String samples) {
    long time = 0;
    for (String sample : samples.split(";", -1)) {
      for (String setting : sample.strip().split(" +", -1)) {
        String[] parts = setting.split("=", 2);
        monitor.input(parts[0]).set(Double.parseDouble(parts[1]));
      }
      monitor.step(time);
      time += 1_000_000_000;
    }
    return monitor.output("o").value();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '~',
      textBlock =
          """
      # The horizon is included, and what is left of it after the last step is not.
      CLOSING output o = time_to_violation(r, 3s)    ¦ x=15 v=2 ¦ 3
      CLOSING output o = time_to_violation(r, 2.9s)  ¦ x=15 v=2 ¦ Infinity
      dynamics every 500ms { x' = x - dt } require r: G x > 0 output o = time_to_violation(r, 3) ¦ x=3 ¦ 3
      dynamics every 500ms { x' = x - dt } require r: G x > 0 output o = risk(r, 5) + 2 * risk(r, 6) ¦ x=3 ¦ 2
      CLOSING output o = time_to_violation(r, 0s)    ¦ x=9 v=2  ¦ 0
      CLOSING output o = time_to_violation(r, 3s)    ¦ x=9 v=2; x=15 ¦ 3
      # Missing data
      CLOSING require s: G (x > 3 & y > 0) output o = time_to_violation(s, 3s) ¦ x=2 ¦ 0
      CLOSING require s: G (x > 3 & y > 0) output o = time_to_violation(s, 3s) ¦ x=4 ¦ NaN
      CLOSING require s: G (x > 3 & y > 0) output o = risk(s, 3s) ¦ x=2 ¦ 1
      NOISY require s: G (x > 3 & y > 0) output o = risk(s, 3s) ¦ x=2 ¦ 1
      NOISY input n: int require s: G (a & n > 0 & x > 3) output o = risk(s, 3s) ¦ x=4 ¦ NaN
      CLOSING output o = time_to_violation(r, 3s)    ¦ x=15 v=NaN ¦ NaN
      CLOSING output o = time_to_violation(r, 3s)    ¦ x=15       ¦ NaN
      CLOSING output o = time_to_violation(r, 3s)    ¦ v=1        ¦ NaN
      CLOSING output o = time_to_violation(r, 3s)    ¦ x=9 v=NaN  ¦ 0
      CLOSING output o = risk(r, 3s)                 ¦ x=15 v=NaN ¦ NaN
      CLOSING output o = risk(r, 3s)                 ¦ x=9 v=NaN  ¦ 1
      CLOSING output o = time_to_violation(r, 3s)    ¦ x=NaN v=2; x=15 ¦ 3
      CLOSING input v expires 500ms output o = risk(r, 3s) ¦ x=99 v=1; x=99 ¦ NaN
      CLOSING require s: G (a -> x >= 10) output o = time_to_violation(s, 3s) ¦ a=0 x=NaN v=1 ¦ Infinity
      CLOSING require s: G x >= 10 & G v < 9 output o = time_to_violation(s, 3s) ¦ x=NaN v=2; x=15 ¦ 3
      NOISY output o = risk(r, 3s)                   ¦ x=0 u=NaN  ¦ NaN
      NOISY output o = greatest(u in 0..2: risk(r, 3s) < 0.1)  ¦ x=NaN u=0 ¦ NaN
      # All right sides read the values before the step.
      dynamics every 1s { x' = y  y' = x } require r: G x < 1 output o = time_to_violation(r, 5s) ¦ x=0 y=1 ¦ 1
      input n: int dynamics every 1s { n' = n + 1, a' = n >= 2 } require r: G !a output o = time_to_violation(r, 5s) ¦ n=0 a=0 ¦ 3
      dynamics every 1s { X' = X + U * dt } require r: G X < 3 output o = time_to_violation(r, 5s) ¦ X=0 U=1 ¦ 3
      const dt = 500ms let moved = v * dt dynamics every dt { x' = x + moved } require r: G x < 3 output o = time_to_violation(r, 5s) ¦ x=0 v=1 ¦ 3
      let moved = v * dt dynamics every 500ms { x' = x + moved } require r: G x < 3 output o = time_to_violation(r, 5s) ¦ x=0 v=1 ¦ 3
      dynamics every 1s { x' = x + 36 km/h * dt  y' = 3 m } require r: G x + y < 25 m output o = time_to_violation(r, 5s) ¦ x=0 y=0 ¦ 3
      dynamics every 1s { x' = x + ago(u, 1s) } require r: G x < 3 output o = time_to_violation(r, 5s) ¦ x=0 u=0; u=1 ¦ 4
      dynamics every 1s { x' = 2 * x } require r: G rate(x) < 3 output o = time_to_violation(r, 5s) ¦ x=1; x=1 ¦ 3
      dynamics every 1s { x' = x + 1 } require r: G count[0, 9s](x > 0) < 3 output o = time_to_violation(r, 5s) ¦ x=0 ¦ 3
      dynamics every 100ms {} require r: G (a -> F[0, 3s] b) output o = time_to_violation(r, 5s) ¦ a=1 b=0; a=0 ¦ 2
      dynamics every 1s { x' = x + 1 } require r: G x' >= x & F x == 2.5 output o = time_to_violation(r, 5s) ¦ x=0 ¦ 3
      dynamics every 1s {} require r: G duration(true) < x output o = time_to_violation(r, 5s) ¦ x=4; x=4 ¦ 3
      dynamics every 1s {} require r: G (if O[3s, inf] true then 9 else 0) < x output o = time_to_violation(r, 5s) ¦ x=4 ¦ 3
      # Draws take their mean.
      dynamics every 1s { x' = x + exponential(0.5) + uniform(-3, 1) } require r: G x < 3 output o = time_to_violation(r, 5s) ¦ x=0 ¦ 3
      dynamics every 1s { x' = x + normal(v, 9 * sqrt(dt)) + uniform(v, -v) } require r: G x < 3 output o = time_to_violation(r, 5s) ¦ x=0 v=1 ¦ 3
      # A draw that is passed to a definition is one draw.
      let zero(w) = w - w dynamics every 1s { x' = zero(normal(0, 1)) } require r: G x == 0 output o = risk(r, 2s) < 0.01 ¦ x=0 ¦ 1
      dynamics every 1s { x' = normal(0, 1) - normal(0, 1) } require r: G x == 0 output o = risk(r, 2s) ¦ x=0 ¦ 1
      # A draw that the requirement does not depend on leaves its risk exact.
      dynamics every 1s { y' = y + normal(0, 1) } require r: G x > 0 output o = risk(r, 2s) ¦ x=1 ¦ 0
      # Of two equally likely states, the worse counts.
      environment e { a { k = 1 } b { k = 12 } } CLOSING require s: G x >= k output o = time_to_violation(s, 5s) ¦ x=15 v=2 ¦ 2
      # Environments with other steps
      HOURLY require r: G (road.dry | a) output o = risk(r, 10s) ¦ a=0 ¦ 0.001
      HOURLY dynamics every 5s {} require r: G (road.dry | a) output o = risk(r, 10s) ¦ a=0 ¦ 0.00099975
      FREEZING dynamics every 2500ms {} require r: G (road.dry | a) output o = risk(r, 2500ms) ¦ a=0 ¦ 0.2305
      FREEZING require r: G (road.dry | a) output o = risk(r, 2500ms) ¦ a=0 ¦ 0.19
      FREEZING environment sky every 2s { clear fog initial clear clear -> fog 0.2 } require r: G (road.dry & sky.clear | a) output o = risk(r, 1s) ¦ a=0 ¦ 0.19
      input m: int modes gear from m { 1 -> 2 } NOISY require s: G (gear.1 & x < 3) output o = risk(s, 1s) ¦ m=1 x=0 u=99 ¦ 1
      # Searches
      PUSHED output o = greatest(u in 0..2: risk(r, 4s) == 0)            ¦ x=26 u=9 ¦ 1
      PUSHED output o = greatest(u in 0..2: risk(r, 4s) == 0)            ¦ x=26     ¦ 1
      PUSHED output o = greatest(u in 0..2: risk(r, 4s) == 0)            ¦ x=26 u=NaN ¦ 1
      PUSHED output o = greatest(u in -.5...5: risk(r, 4s) == 0)         ¦ x=0 u=0  ¦ 0.5
      PUSHED output o = greatest(u in 0..2: risk(r, 4s) == 0)            ¦ x=31 u=0 ¦ 0
      PUSHED output o = greatest(u in 0..u: risk(r, 4s) == 0)            ¦ x=0 u=3  ¦ 3
      PUSHED output o = greatest(u in 0..u: risk(r, 4s) == 0)            ¦ x=0 u=-3 ¦ NaN
      PUSHED output o = least(u in 0..2: time_to_violation(r, 4s) <= 2s) ¦ x=28.001 u=0 ¦ 1
      PUSHED output o = least(u in 0..2: time_to_violation(r, 4s) <= 2s) ¦ x=0 u=0  ¦ 2
      PUSHED output o = greatest(u in 0 m/s .. 7.2 km/h: risk(r, 4s) == 0) ¦ x=0 u=0 ¦ 2
      PUSHED output d = risk(r, 4s) output o = greatest(u in 0..2: d < 0.5) + d ¦ x=26 u=9 ¦ 2
      dynamics every 1s { x' = x + u  u' = 0 } require r: G x <= 30 output o = greatest(u in 0..2: risk(r, 4s) == 0) ¦ x=26 ¦ 1
      FREEZING require r: G (road.dry | u <= 1) output o = greatest(u in 0..2: risk(r, 2) < 0.1) ¦ u=0 ¦ 1
      environment e { a b initial a a -> b 0.5 when u > 1 } require r: G e.a output o = greatest(u in 0..2: risk(r, 2) < 0.1) ¦ u=0 ¦ 1
      output o = greatest(u in 0..4: u - ago(u, 1s) <= 1)                ¦ u=2; u=0 ¦ 3
      output o = greatest(u in 0..4: H x > 0 & u <= x)                   ¦ x=1; x=2 ¦ 2
      output o = greatest(u in 0..4: u <= 1 | u <= x)                    ¦ x=NaN ¦ NaN
      output o = greatest(u in 0..4: u <= 9 | u <= x)                    ¦ x=NaN ¦ 4
      input n: int output o = least(n in -5000 .. 5000: n * 3 > x)       ¦ n=0 x=3000 ¦ 1001
      let most(w, top) = greatest(w in 0..top: w <= x) output o = most(u, 4) ¦ x=3 ¦ 3
      dynamics every 1s { x' = x + (if u > 1 then u else 0) + normal(0, 1e-9) } require r: G x <= 30.0001 output o = greatest(u in 0..4: risk(r, 2s) < 0.1) ¦ x=26 ¦ 2
      dynamics every 1s { x' = x + u } require r: G x - ago(x, 1s) <= 1 output o = greatest(u in 0..2: time_to_violation(r, 2s) > 2) ¦ x=0; x=0 ¦ 1
      # The new words are not reserved, and an output does not hide an input.
      environment dynamics every 1s { a } let least(a) = a output o = least(greatest) + dt + time_to_violation ¦ greatest=1 dt=2 time_to_violation=3 ¦ 6
      output x = 2 * x output o = x                                      ¦ x=1 ¦ 1
      output a = b output b = a output o = a - b                         ¦ a=3 b=1 ¦ 2
      output x = 5 require r: G x > 0 output o = x                       ¦ x=1 ¦ 1
      CLOSING output r = risk(r, 3s) output o = r                        ¦ x=15 v=2 ¦ 1
      """)
  void predicts(String text, String samples, double expected) {
    double value = run(Specification.parse(expand(text)).newMonitor(), samples);
    if (Double.isFinite(expected)) {
      assertThat(value).isCloseTo(expected, within(1e-12));
    } else {
      assertThat(Double.valueOf(value)).isEqualTo(Double.valueOf(expected));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '~',
      textBlock =
          """
      dynamics { x' = x }                                   ¦ needs the length of a step
      dynamics every 0s { x' = x }                          ¦ at least a nanosecond
      dynamics every 1s { x = x + 1 }                       ¦ write x' here
      dynamics every 1s { x' = x  x' = x }                  ¦ 'x' is already defined
      dynamics every 1s {} dynamics every 2s {}             ¦ 'dynamics' is already defined
      dynamics every 1s { gapp' = gap - 1 } require r: G gap > 0 ¦ did you mean 'gap'
      dynamics every 1s { Gap' = Gap - 1 } require r: G gap > 0  ¦ nothing reads an input called 'Gap'
      let x = y dynamics every 1s { x' = 1 }                ¦ 'x' is not an input
      input n: int dynamics every 1s { n' = n / 2 }         ¦ is an int
      input t: text dynamics every 1s { t' = "a" }          ¦ moves reals, ints and Booleans
      dynamics every 1s { x' = x + y' }                     ¦ cannot look ahead
      dynamics every 1s { x' = x + age(x) }                 ¦ cannot read an age
      dynamics every 1s { x' = x + drift(1, 2) }            ¦ each draw in 'dynamics' is fresh
      dynamics every 1s { x' = x + normal(0, -1) }          ¦ must be positive
      dynamics every 1s { x' = x + gamma(x, 1) }            ¦ cannot read an input
      dynamics every 1s { x' = x + ago(normal(0, 1), 1s) }  ¦ a draw has no past
      output o = normal(0, 1)                               ¦ stands only in 'dynamics'
      CLOSING output o = risk(r, 999ms)                     ¦ shorter than one step of the dynamics
      CLOSING output o = risk(r, 10001s)                    ¦ from 0 to 10000
      CLOSING require s: G time_to_violation(r, 1s) > 0     ¦ for outputs and 'on' rules
      CLOSING require s: G u < greatest(u in 0..1: u < x)   ¦ for outputs and 'on' rules
      CLOSING dense hold output o = time_to_violation(r, 1s) ¦ dense time
      CLOSING require s: G age(x) < 1 output o = time_to_violation(s, 1s) ¦ 'time_to_violation' cannot take 's'
      require r: G x > 0 output o = time_to_violation(r, 1s) ¦ needs the length of a step
      output o = greatest(u in 2..0: u < x)                 ¦ ends before it starts
      output o = greatest(u in 0..inf: u < x)               ¦ finite ends
      objects cars by "id" { x } output o = min(c in cars: greatest(u in 0..1: u < c.x)) ¦ for each object
      objects cars by "id" { x } output o = greatest(u in 0..1: forall c in cars: u < c.x) ¦ cannot try other values of 'u'
      output o = greatest(u in 0, 2: u < x)                 ¦ expected '..', but found ','; a search is written
      dynamics car every 1s { x' = x }                      ¦ dynamics are written
      dynamics every 1s { x'' = x }                         ¦ dynamics are written
      output o = greatest(x, y)                             ¦ greatest(u in
      let u = x + 1 output o = greatest(u in 0..1: u < x)   ¦ takes the name of an input
      output o = greatest(u in 0..1: mean[0, 1s](u) < x)    ¦ cannot try other values of 'u' in mean
      output o = greatest(u in 0..1: H u < x)               ¦ cannot try other values of 'u'
      output o = greatest(u in 0..1: ago(u, 0s) < x)        ¦ cannot try other values of 'u'
      output o = greatest(u in 0..1: least(w in 0..1: w > u) < x) ¦ cannot try other values of 'u'
      require r: G u < 1 output o = greatest(u in 0..2: !violated(r)) ¦ cannot try other values of 'u'
      environment e { a b a -> b 0.1 when ago(x, 1s) < 0 } CLOSING require s: G e.a output o = risk(s, 1s) ¦ the triggers of 'e'
      input n: int modes m from n { 1 -> 2 } dynamics every 1s { n' = 2 } require r: G m.1 output o = risk(r, 1s) ¦ the modes 'm'
      """)
  void refuses(String text, String cause) {
    assertThatThrownBy(() -> Specification.parse(expand(text)))
        .isInstanceOf(VergeException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({
    "'output o = greatest(u in 0..1: risk(r, 2s) <= 0.001)'",
    "'on risk(r, 2s) > 0.001: warn'",
    "'output d = risk(r, 2s) on 0.001 < d: warn'"
  })
  void aThresholdMustBeWithinReachOfTheRuns(String use) {
    Specification specification = Specification.parse(expand("NOISY " + use));
    assertThatThrownBy(specification::newMonitor).hasMessageContaining("ask for 5296 runs");
    assertThatThrownBy(() -> specification.newChecker(Options.defaults()))
        .hasMessageContaining("the risk of 'r' is simulated");
    Sampling sampling = Sampling.defaults();
    assertThatThrownBy(
            () ->
                specification.newMonitor(Options.defaults().withSampling(sampling.withRuns(5295))))
        .isInstanceOf(VergeException.class);
    assertThat(specification.newMonitor(Options.defaults().withSampling(sampling.withRuns(5296))))
        .isNotNull();
    assertThat(Specification.parse(expand("PUSHED " + use)).newMonitor()).isNotNull();
  }

  @Test
  void anEquationThatNoPredictionNeedsAsksNothingOfTheLog() {
    assertThat(Specification.parse(expand("CLOSING")).inputs())
        .extracting(Signal::name)
        .containsExactly("x");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '~',
      textBlock =
          """
      output o = greatest(u in 0..1: u < x) on x > least(u in 0..1: u > x): warn ¦ false
      dynamics every 1s { x' = x + u } require r: G x < 9 output o = greatest(u in 0..1: risk(r, 1s) == 0) ¦ false
      dynamics every 1s { x' = x + u } require r: G x < 9 output o = greatest(u in 0..1: risk(r, 1s) == 0) + risk(r, 1s) ¦ true
      dynamics every 1s { x' = x + u } require r: G x < 9 output o = greatest(u in 0..1: u < x) + least(w in 0..1: risk(r, 1s) < w) ¦ true
      dynamics every 1s { x' = x + ago(u, 1s) } require r: G x < 9 output o = greatest(u in 0..1: risk(r, 1s) == 0) ¦ true
      input u output o = greatest(u in 0..1: u < x)              ¦ true
      output o = greatest(u in 0..u: u < x)                      ¦ true
      output o = greatest(u in 0..1: u < ago(u, 1s))             ¦ true
      output o = greatest(u in 0..1: rate(u, 1s) < 1)            ¦ true
      output o = greatest(u in 0..1: u < x) on u > o: limit(o)   ¦ true
      output o = greatest(u in 0..1: u < x) on x > o: limit(u)   ¦ true
      output o = greatest(u in 0..1: u < x) require r: G u < 1   ¦ true
      """)
  void aSearchedNameIsAnInputOnlyIfItsRecordedValueIsRead(String text, boolean input) {
    assertThat(Specification.parse(text).inputs().stream().anyMatch(it -> it.name().equals("u")))
        .isEqualTo(input);
  }

  @Test
  void anExplanationSaysWhatStandsStill() {
    Specification specification =
        Specification.parse(
            expand("NOISY output a = risk(r, 2s) output b = time_to_violation(r, 3s)"));
    assertThat(CompiledSpecification.of(specification).explainer().explain("r").notes())
        .containsExactly(
            "risk(r, 2s) is simulated; it moves x; it holds still u",
            "time_to_violation(r, 3s) follows one future; it moves x; it holds still u");
  }

  @Test
  void aRuleReadsAnOutputByItsName() {
    Monitor monitor =
        Specification.parse(
                expand(
                    "PUSHED output o = greatest(u in 0..2: risk(r, 4s) == 0) on u > o: limit(o)"))
            .newMonitor();
    List<Double> limits = new ArrayList<>();
    monitor.onAction("limit", action -> limits.add(action.arguments().getFirst().value()));
    run(monitor, "x=20 u=2; x=26; x=26 u=1; x=28");
    assertThat(limits).containsExactly(1.0, 0.5);
  }
}
