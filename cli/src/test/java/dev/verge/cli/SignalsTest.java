package dev.verge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class SignalsTest extends CommandTest {
  private static final String DRIVE =
      "Time,Speed [km/h],gear\n08:00:00,1.5,D\n08:00:01,NaN,\033[2J\n08:00:04,30,D\n";

  @Test
  void listsEachSignalOnALine() throws IOException {
    Outcome outcome = verge("signals", file("drive.csv", DRIVE));
    assertThat(outcome.exit()).isZero();
    assertThat(outcome.out().replaceAll(" +", " "))
        .contains(
            "3 samples from 08:00:00 to 08:00:04, timed by Time",
            "Speed [km/h] real km/h 3 1 0.5 Hz 3 s 1.5 to 30",
            "\"D\"")
        .doesNotContain("\033");
  }

  @Test
  void printsJson() throws IOException {
    Outcome outcome = verge("signals", "--json", file("drive.csv", DRIVE));
    assertThat(outcome.json("start").getAsInt()).isEqualTo(8 * 3600);
    assertThat(outcome.json("signals", "Speed [km/h]", "longest_gap").getAsDouble()).isEqualTo(3);
    assertThat(outcome.json("signals", "gear", "min").isJsonNull()).isTrue();
  }

  @Test
  void refusesALogWithNoSamples() throws IOException {
    verge("signals", file("empty.csv", "time,v\n")).assertRefused("empty.csv", "no samples");
  }
}
