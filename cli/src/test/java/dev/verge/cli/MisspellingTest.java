package dev.verge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** A name that is neither defined nor in the log is blamed on whichever it is nearer to. */
class MisspellingTest extends CommandTest {
  private static final String ROWS = "time,gap,limits\n0,1,2\n";

  private String rules(String name) throws IOException {
    return file("a.verge", "const safe_gap = 2\nconst limb = 1\nrequire r: G gap >= " + name);
  }

  @Test
  void aMisspeltDefinitionIsShownInItsLine() throws IOException {
    String[] words = {"a.verge:3:21: 'safe_gpa' is not defined", "did you mean 'safe_gap'?"};
    verge("check", rules("safe_gpa"), file("a.csv", ROWS)).assertRefused(words);
    piped(ROWS, "watch", rules("safe_gpa")).assertRefused(words);
  }

  @Test
  void aMisspeltColumnIsStillSoughtInTheLog() throws IOException {
    Outcome outcome = verge("check", rules("limit"), file("a.csv", ROWS));
    outcome.assertRefused("a.csv: no column 'limit'", "did you mean 'limits'?");
    assertThat(outcome.err()).doesNotContain("limb");
  }
}
