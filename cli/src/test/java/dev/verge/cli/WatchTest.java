package dev.verge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class WatchTest extends CommandTest {
  @Test
  void answersARowBeforeTheNextArrives() throws Exception {
    String spec = file("a.verge", "require r: G v < 10\non violated(r): brake(v - 10)");
    Session session = new Session("watch", spec, "--json");
    assertThat(session.answer("time,v\n0,1\n")).contains("currently_satisfied");
    assertThat(session.answer("1,12\n")).contains("{\"name\":\"brake\",\"arguments\":[2.0]}");
    assertThat(session.answer("2,3\n")).contains("\"start\":1,\"end\":1,\"robustness\":-2.0");
    assertThat(session.end()).isEqualTo(1);
  }

  @Test
  void theWallClockMissesADeadlineInSilence() throws Exception {
    Session session =
        new Session("watch", "-f", "F[0, 20ms] v > 1", "--clock", "wall", "--latency", "0");
    assertThat(session.answer("time,v\n100,0\n")).contains("is waiting");
    assertThat(session.lines.readLine()).contains("violated", "in silence");
    assertThat(session.end()).isEqualTo(1);
  }

  @Test
  void aWatchdogFiresOnAStreamThatHasGoneSilent() throws Exception {
    String watchdog = "../examples/watchdog/watchdog.verge";
    Session session = new Session("watch", watchdog, "--json", "--clock", "wall", "--latency", "0");
    assertThat(session.answer("time,heartbeat\n100,1\n")).contains("currently_satisfied");
    String news = session.lines.readLine();
    news += news.contains("violated") ? "" : session.lines.readLine();
    assertThat(news).containsSubsequence("slow_down", "emergency_stop").contains("violated");
    assertThat(session.end()).isEqualTo(1);
  }

  @Test
  void reorderingDoesNotHoldTheLastRowForEver() throws Exception {
    Session session = new Session("watch", "-f", "G v < 10", "--reorder", "10ms");
    assertThat(session.answer("time,v\n0,12\n")).contains("violated");
    assertThat(session.end()).isEqualTo(1);
  }

  @Test
  void anInterruptGetsAReportAndIsNoPass() throws Exception {
    Session session = new Session("watch", "-f", "G v < 10");
    assertThat(session.answer("time,v\n0,1\n")).contains("holds so far");
    assertThat(session.interrupt()).isEqualTo(4);
    assertThat(session.lines.lines().anyMatch(line -> line.contains("interrupted"))).isTrue();
  }

  @Test
  void textShowsTheValuesAtAFailure() {
    String log = "time,gear,v\n0,R,1\n1,,5.5\n2,D,\n";
    assertThat(piped(log, "watch", "-f", "G (gear == \"R\" -> v < 3)").out())
        .contains("1 s  formula violated; gear R  v 5.5\n", "failed from 1 s to 1 s");
  }

  @Test
  void printsOnlyChangesUnlessAskedForAll() {
    String log = "time,v\n0,1\n1,2\n2,3\n";
    assertThat(piped(log, "watch", "-f", "G v < 10", "--json").lines()).hasSize(1);
    assertThat(piped(log, "watch", "-f", "G v < 10", "--json", "--all").lines()).hasSize(3);
  }

  @Test
  void aLateRowIsNoPassUnlessItIsWaitedFor() {
    String log = "time,v\n0,1\n2,1\n1,1\n";
    Outcome late = piped(log, "watch", "-f", "G v < 10", "--json", "--all");
    assertThat(at(late.lines().get(2), "late").getAsBoolean()).isTrue();
    assertThat(late.err()).contains("1 sample came late");
    assertThat(late.exit()).isEqualTo(4);

    Outcome sorted = piped(log, "watch", "-f", "G v < 10", "--json", "--all", "--reorder", "1s");
    assertThat(sorted.lines()).map(line -> at(line, "time").getAsInt()).containsExactly(0, 1, 2);
    assertThat(sorted.exit()).isZero();
  }

  /** The rows disagree in z, which is no concern of r. */
  @Test
  void reorderedRowsOfOneTimeMergeByEachRequirementsOwnColumns() throws Exception {
    String specification = file("r.verge", "require r: G x < y\nrequire q: G z < 9");
    String[] watch = {"watch", specification, "--reorder", "1s"};
    String start = "time,x,y,z\n0,0,1,0\n";
    // One sample, in which x is 5 and y is 6.
    assertThat(piped(start + "1,5,,1\n1,,,2\n1,,6,3\n", watch).exit()).isZero();
    // Two: y is 0 already while x is still 0, although the last two rows agree in all columns.
    assertThat(piped(start + "1,0,,1\n1,,0,2\n1,-1,,2\n", watch).exit()).isEqualTo(1);
  }

  @Test
  void eachKeyHasAMonitor() {
    String log = "time,car,v\n0,a,1\n0,b,12\n1,a,3\n";
    Outcome outcome = piped(log, "watch", "-f", "G v < 10", "--json", "--all", "--key", "car");
    assertThat(outcome.lines())
        .map(line -> at(line, "verdicts", "formula"))
        .map(JsonElement::getAsString)
        .containsExactly("currently_satisfied", "violated", "currently_satisfied");
    assertThat(outcome.exit()).isEqualTo(1);
  }

  @Test
  void rowsBeforeABadOneAreStillReported() {
    Outcome outcome = piped("time,v\n0,12\n1,fast\n", "watch", "-f", "G v < 10", "--json");
    assertThat(outcome.out()).contains("\"violated\"");
    assertThat(outcome.err()).contains("3", "fast");
    assertThat(outcome.exit()).isEqualTo(2);
  }

  /** The failure at 1 s could still turn out to start at 0 s, so it waits for the end. */
  @Test
  void printsTheEpisodesBehindAnOpenObligation() {
    String log = "time,a,b,x\n0,1,0,1\n1,0,0,-1\n2,0,0,1\n3,0,0,-1\n4,0,0,1\n5,0,0,-1\n";
    assertThat(piped(log, "watch", "-f", "G ((a -> F b) & x > 0)").out())
        .contains("4 s  formula recovered: it failed from 3 s to 3 s")
        .contains("5 s  formula violated since 1 s; formula recovered: it failed from 1 s to 1 s")
        .doesNotContain("from 5 s to 5 s");
  }
}
