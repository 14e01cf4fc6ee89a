package dev.verge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MineCommandTest extends CommandTest {
  private static final String RAMP = "time,x,a,b⏎0,1,1,0⏎1,2.5,0,0⏎2,7.25,0,0⏎3,4,0,1⏎4,3,0,0";
  private static final String RESPONSE = "G (a -> F[0, k] b)";

  private Outcome mine(String formula, String log, String... options) throws IOException {
    List<String> words = new ArrayList<>(List.of("mine"));
    words.add(file("s.verge", "const k = 1 const j = 1\nrequire r: " + formula));
    words.add(file("log.csv", log.replace('⏎', '\n') + "\n"));
    words.addAll(List.of(options));
    return verge(words.toArray(String[]::new));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          G x <= k                       ~ k=0..10       ~ 7.25    ~ 2
          G x < k                        ~ k=0..10       ~ 7.2501  ~ 2
          G x > k                        ~ k=-5..5       ~ 0.9999  ~ 0
          G x * k <= 1                   ~ k=0..0.5      ~ 0.13793 ~ 2
          G (x > k -> !b)                ~ k=0..10       ~ 4       ~ 3
          G (a -> F[0, k] b)             ~ k=0..4        ~ 3       ~ 0
          G (a -> F[0, k] b)             ~ k=1..3500ms   ~ 3       ~ 0
          G[0, k] x < 5                  ~ k=0..100      ~ 1.9999  ~ 2
          G count[0, 9](x > 2) <= k      ~ k=0..10       ~ 4       ~ 4
          G (k <= x <= k + 7)            ~ k=0.5..3      ~ 1       ~ 0
          G x <= k                       ~ k=10..50km/h  ~ 7.25    ~ 2
          G x <= k                       ~ k=8..10       ~ 8       ~
          G (a -> F[0, k] b)             ~ k=3.5..9      ~ 3.5     ~
          G x > 0 machine m { initial s  error e  s -> t when b  s -> e after k } ~ k=1..4 ~ 3 ~ 2.9999
          G x > 0 machine m { initial s  error e  s -> t when b  s -> e after k } ~ k=0..4 ~ 3 ~ 2.9999
          """)
  void findsTheDirectionTheValueAndTheMoment(
      String formula, String range, String value, Double time) throws IOException {
    Outcome outcome = mine(formula, RAMP, "--find", range, "--json");
    assertThat(outcome.exit()).as(outcome.err()).isZero();
    assertThat(outcome.json("found", "k").getAsString()).isEqualTo(value);
    JsonElement setBy = outcome.json("set_by");
    assertThat(setBy.isJsonNull() ? null : at(setBy, "time").getAsDouble()).isEqualTo(time);
  }

  /** The least ratio and the longest wait of random logs, each worked out in a plain loop. */
  @Test
  void agreesWithTheDefinitionsOnRandomLogs() throws IOException {
    String spec =
        file(
            "s.verge",
            "const h = 0 const d = 99\nrequire r: G gap >= h * v\nrequire s: G (v > 20 -> F[0, d] v < 10)");
    for (int seed = 0; seed < 5; seed++) {
      Random random = new Random(seed);
      double least = Double.POSITIVE_INFINITY;
      String leastIn = "";
      int longest = 0;
      for (int log = 0; log < 4; log++) {
        StringBuilder rows = new StringBuilder("time [ms],gap,v\n");
        String name = seed + "/" + log + ".csv";
        int since = -1;
        for (int row = 0, time = 0; row <= 60; row++, time += 90 + random.nextInt(20)) {
          double gap = 5 + 50 * random.nextDouble();
          double v = row == 60 ? 1 : 1 + 29 * random.nextDouble();
          rows.append(time).append(',').append(gap).append(',').append(v).append('\n');
          leastIn = gap / v < least ? name : leastIn;
          least = Math.min(least, gap / v);
          longest = v < 10 && since >= 0 ? Math.max(longest, time - since) : longest;
          since = v < 10 ? -1 : v > 20 && since < 0 ? time : since;
        }
        file(name, rows.toString());
      }
      String logs = folder.resolve("" + seed).toString();
      Outcome headway = verge("mine", spec, logs, "--find", "h=0..5", "--json");
      assertThat(headway.json("found", "h").getAsDouble()).isBetween(least - 1e-4, least);
      assertThat(headway.json("set_by", "log").getAsString()).endsWith(leastIn);
      Outcome deadline = verge("mine", spec, logs, "--find", "d=0..10s", "--json");
      assertThat(deadline.json("found", "d").getAsDouble()).isEqualTo(longest / 1000.0);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          G |x - k| < 4
          G |x - k| < 3.126
          G |x - k| > 0.001
          G x != k
          G x > k require s: G x < k + 7
          G (a -> F[k, k + 0.2] b) require s: true
          G x < 8 * sin(3 * k)
          """)
  void refusesAConstantWithoutADirection(String formula) throws IOException {
    mine(formula, RAMP, "--find", "k=0..10").assertRefused("not monotone in 'k'", "log.csv");
  }

  @Test
  void aRangeInWhichNothingPassesHasNoValue() throws IOException {
    Outcome outcome = mine("G x <= k", RAMP, "--find", "k=0..5", "--json");
    assertThat(outcome.exit()).isEqualTo(1);
    assertThat(outcome.json("found").isJsonNull()).isTrue();
    assertThat(mine("G x <= k require other: G !b", RAMP, "--find", "k=0..9").out())
        .contains("No value of k", "Even at 9, other is violated", "at 3 s");
  }

  @Test
  void aValueAtWhichTheDataDoesNotTellIsNotFound() throws IOException {
    Outcome outcome = mine("G x <= k", "time,x⏎0,2⏎1,nan⏎2,1", "--find", "k=0..5", "--json");
    assertThat(outcome.exit()).isEqualTo(4);
    assertThat(outcome.json("found").isJsonNull()).isTrue();
    assertThat(outcome.json("inconclusive_from", "k").getAsDouble()).isEqualTo(2);

    StringBuilder silent = new StringBuilder("time,x,y⏎0,2,0");
    for (int time = 1; time < 30; time++) {
      silent.append('⏎').append(time).append(",,0");
    }
    outcome = mine("G x + y <= k", silent.toString(), "--find", "k=0..5");
    assertThat(outcome.exit()).isEqualTo(4);
    assertThat(outcome.out()).startsWith("No value of k is shown to pass");
  }

  @Test
  void aDeadlineReachesPastWhatIsUnknown() throws IOException {
    String log = "time,a,b⏎0,1,0⏎1,0,nan⏎2,0,0⏎3,0,1⏎4,0,0";
    Outcome outcome = mine(RESPONSE, log, "--find", "k=0..4");
    assertThat(outcome.exit()).isZero();
    assertThat(outcome.out()).contains("k = 3 is the lowest", "does not settle r");
  }

  @Test
  void anOpenDeadlineIsNoPass() throws IOException {
    String log = RAMP + "⏎5,1,1,0⏎6,1,0,0";
    Outcome outcome = mine(RESPONSE, log, "--find", "k=0..9");
    assertThat(outcome.exit()).isEqualTo(3);
    assertThat(outcome.out()).contains("k = 3 ", "ends too soon");
    assertThat(mine(RESPONSE, log, "--find", "k=0..9", "--allow-open").exit()).isZero();
    // Nor does a window that outlasts the log show anything.
    assertThat(mine("G[0, k] x < 9", RAMP, "--find", "k=0..9").out()).startsWith("k = 4");
  }

  @Test
  void aValueThatDemandsNothingIsCalledUntested() throws IOException {
    String formula = "G (x > k -> b)";
    assertThat(mine(formula, RAMP, "--find", "k=0..9").out()).contains("k = 7.25", "Untested");
    assertThat(mine(formula, RAMP, "--find", "k=0..9", "--require-tested").exit()).isEqualTo(4);
  }

  @Test
  void theTimeOfExpiresCanBeMined() throws IOException {
    String log = "time,x,y⏎0,1,0⏎1,,0⏎2,,0⏎3,1,0⏎4,1,0";
    assertThat(mine("G x > y input x expires k", log, "--find", "k=0.5..9").out())
        .startsWith("k = 3 ");
  }

  @Test
  void bareNumbersDoNotSilenceADoubtAboutTheClock() throws IOException {
    String spec = file("s.verge", "const k = 2s\nrequire r: " + RESPONSE);
    verge(
            "mine",
            spec,
            file("log.csv", "time,a,b\n0,1,0\n100,0,0\n200,0,1\n"),
            "--find",
            "k=0..900")
        .assertRefused("--time-unit");
  }

  @Test
  void aLogThatCannotBeReadIsNotLeftOut() throws IOException {
    mine("G x <= k", RAMP, file("bad.csv", "time,x\n0,9\n1,oops\n"), "--find", "k=0..10")
        .assertRefused("bad.csv:3");
  }

  @Test
  void eachKeyIsARun() throws IOException {
    Outcome outcome =
        mine(
            "G x <= k",
            "time,car,x⏎0,a,1⏎0,b,2⏎1,a,1⏎1,b,3",
            "--find",
            "k=0..9",
            "--key",
            "car",
            "--json");
    assertThat(outcome.json("set_by", "key").getAsString()).isEqualTo("b");
  }

  @Test
  void aCurveLeavesOutATimerOfZero() throws IOException {
    String machine = "G x <= j machine m { initial s  error e  s -> t when b  s -> e after k }";
    Outcome outcome =
        mine(machine, RAMP, "--find", "k=0..8", "--find", "j=0..9", "--points", "3", "--json");
    assertThat(outcome.json("curve").getAsJsonArray().asList())
        .map(point -> at(point, "given", "k") + " " + at(point, "found"))
        .containsExactly("0.0001 null", "4 {\"j\":7.25}", "8 {\"j\":7.25}");
  }

  @Test
  void twoConstantsGiveACurve() throws IOException {
    String[] options = {"--find", "j=0..8", "--find", "k=0..6", "--points", "5", "--json"};
    Outcome outcome = mine("G x <= j + k", RAMP, options);
    assertThat(outcome.exit()).isZero();
    assertThat(outcome.json("curve").getAsJsonArray().asList())
        .map(point -> at(point, "given") + " " + at(point, "found"))
        .containsExactly(
            "{\"j\":0} null",
            "{\"j\":2} {\"k\":5.25}",
            "{\"j\":4} {\"k\":3.25}",
            "{\"j\":6} {\"k\":1.25}",
            "{\"j\":8} {\"k\":0}");
    mine("G |x - j| <= k", RAMP, options).assertRefused("not monotone in 'j'");
  }

  @Test
  void precisionRoundsToThePassingSide() throws IOException {
    assertThat(mine("G x <= k", RAMP, "--find", "k=0..10", "--precision", "1").out())
        .startsWith("k = 8 ");
    assertThat(mine("G x <= k", RAMP, "--find", "k=0..50km/h").out())
        .startsWith("k = 7.25m/s (26.1km/h) ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          k           ~ NAME=LOW..HIGH
          k=1...5     ~ NAME=LOW..HIGH
          k=5..1      ~ must rise
          k=1s..5m    ~ one kind of unit
          k=0..1,5    ~ not a number
          k=0..inf    ~ not a number
          k=0..5parsec ~ parsec
          k=0..1e99   ~ --precision
          k=-1..5     ~ with k = -1
          kk=0..5     ~ no such const
          j=0..5      ~ no verdict or margin changes with 'j'
          """)
  void badRangesAreRefused(String range, String message) throws IOException {
    mine("G (a -> F[0, k + 0] b) | true", RAMP, "--find", range).assertRefused(message);
  }
}
