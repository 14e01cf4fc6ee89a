package dev.verge.lang.resolve;

import static dev.verge.lang.resolve.Specs.error;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.lang.text.NameSuggestions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorsTest {
  @Test
  void showsThePlaceTheLineAndACaret() {
    assertThat(error("# 🚗\nrequire `🚗`: G (v < )"))
        .isEqualTo(
            """
            spec:2:21: expected a term or a formula, but found ')'
              require `🚗`: G (v < )
                                  ^""");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '§',
      textBlock =
          """
      G x > 0                              ¦ 1:1  ¦ 'require NAME: FORMULA'
      require G x > 0                      ¦ 1:13 ¦ 'require NAME: FORMULA'
      require r: a xor b                   ¦ 1:14 ¦ (a) != (b)
      require r: rise(a)                   ¦ 1:12 ¦ 'import patterns'
      require r: log(x) > 0                ¦ 1:12 ¦ 'ln' or 'log10'
      require r: pow(x, 2) > 0             ¦ 1:12 ¦ '^'
      requre r: p                          ¦ 1:1  ¦ did you mean 'require'?
      require r: x >⏎require s: p          ¦ 1:15 ¦ expected a term or a formula after '>'
      require r: G (p                      ¦ 1:14 ¦ never closed
      require r: G(5, 5] p                 ¦ 1:14 ¦ window is empty
      require r: x = 3                     ¦ 1:14 ¦ equality is '=='
      require r: GF x > 0                  ¦ 1:15 ¦ space between operator letters
      require r: (p AND q)                 ¦ 1:15 ¦ lower case
      require r: G (/odom/x < 5)           ¦ 1:15 ¦ slash needs backticks
      // a remark                          ¦ 1:1  ¦ starts with '#'
      require r: a[0] < 5                  ¦ 1:15 ¦ index needs backticks
      require r: x - prev(x) < 5           ¦ 1:16 ¦ ago(x, 1s)
      require r: never(p)                  ¦ 1:12 ¦ 'G !(...)'
      require r: G p⏎G q                   ¦ 2:1  ¦ 'require NAME: FORMULA'
      require r: x > 5kg                    ¦ 1:16 ¦ no unit of time
      require r: x > 1e99999               ¦ 1:16 ¦ too large
      require r: g == 'R'                  ¦ 1:17 ¦ double quotes
      require r: g == "R                   ¦ 1:17 ¦ no closing quote
      require r: noise > 3                 ¦ 1:12 ¦ backticks
      require r: X[0,1] p                  ¦ 1:13 ¦ takes no window
      require r: F[2,1] p                  ¦ 1:14 ¦ ends before it starts
      require r: F[0,wiat] p const wait=1  ¦ 1:16 ¦ did you mean 'wait'?
      require r: Y - X > 0 & Y > 0         ¦ 1:12 ¦ backticks
      require r: sqr(x) > 0                ¦ 1:12 ¦ did you mean 'sqrt'?
      require r: x + 1                     ¦ 1:12 ¦ expected a formula
      require r: x > 2 & x                 ¦ 1:20 ¦ but as a number at spec:1:12
      input x require r: G x               ¦ 1:22 ¦ input x: bool
      input x: float                       ¦ 1:10 ¦ unknown type
      input x, x                           ¦ 1:10 ¦ already defined
      let a = b let b = a                  ¦ 1:5  ¦ a -> b -> a
      let f(a) = a require r: f(p, q)      ¦ 1:25 ¦ takes 1 argument (a), but is given 2
      const k = x                          ¦ 1:11 ¦ cannot read an input
      const k = 2^16000 * 2^16000          ¦ 1:11 ¦ 16384 bits
      output o = F p                       ¦ 1:12 ¦ an output cannot look ahead
      on x' > 0: act()                     ¦ 1:4  ¦ rule cannot look ahead
      require r: duration(X p) > 0         ¦ 1:21 ¦ 'duration' cannot look ahead
      require r: violated(r)               ¦ 1:12 ¦ outputs and 'on' rules
      require safe: p on unknown(saef): a  ¦ 1:28 ¦ did you mean 'safe'?
      output o = interp(x, 1: 0, 1: 2)     ¦ 1:28 ¦ must rise
      import drivin                        ¦ 1:8  ¦ did you mean 'driving'?
      import road require r: road.icy      ¦ 1:29 ¦ did you mean 'ice'?
      dynamics every 1s {} require r: p output o = risk(r, 1ms) ¦ 1:54 ¦ shorter than one step
      require r: p output o = risk(r, 2s)  ¦ 1:33 ¦ 'every'
      environment e { a { k = 1 } b }      ¦ 1:29 ¦ no value to 'k'
      environment e { a b initial a 0.5 }  ¦ 1:29 ¦ add up to 0.5
      environment e { a when e.a }         ¦ 1:24 ¦ cannot mention an environment
      dense hold require r: Y p            ¦ 1:23 ¦ dense time
      dense linear require r: x' > 0       ¦ 1:25 ¦ dense time
      noise x + normal(0, -1)              ¦ 1:21 ¦ negative
      noise x + drift(1, 2s) per run       ¦ 1:11 ¦ 'per run'
      noise x + normal(0, 1) require r: P>0.5 (y > 0)   ¦ 1:35 ¦ nothing under this P is random
      noise x + normal(0, 1) require r: P>1.5 (x > 0)   ¦ 1:37 ¦ 1.5
      noise x + normal(0, 1) require r: G P>0.5 (x > 0) ¦ 1:37 ¦ only at the top
      input m: int modes l from m { a -> b }            ¦ 1:31 ¦ cannot hold the mode
      machine m { a -> b }                              ¦ 1:9  ¦ 'initial'
      machine m { initial a a -> late error lat }       ¦ 1:39 ¦ did you mean 'late'?
      machine m { initial a } require m: p              ¦ 1:33 ¦ already defined
      machine m { var n = 0 initial a a -> a { n = x } } ¦ 1:46 ¦ var n: real
      machine m { initial a state a { exit { raise e after 1 } } } ¦ 1:46 ¦ exit action
      machine m { initial a a -> a { raise e } } require r: G !e   ¦ 1:58 ¦ only machines see
      machine m { region { initial a a -> b } region { initial b } } ¦ 1:32 ¦ parallel regions
      """)
  void namesThePlaceAndTheCause(String text, String place, String cause) {
    assertThat(error(text)).startsWith("spec:" + place + ": ").contains(cause);
  }

  @Test
  void aFaultInsideALibraryNamesTheUse() {
    assertThat(error("import patterns\nrequire r: response(p, q, -1)"))
        .contains("as used at spec:2:12");
  }

  @Test
  void suggestsOnlyNamesThatAreClose() {
    assertThat(NameSuggestions.nearest("sped", List.of("gap", "Speed [km/h]", "Speed"), 3))
        .containsExactly("Speed");
    assertThat(NameSuggestions.suggestion("x", List.of("y"))).isEmpty();
  }
}
