package dev.verge.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Specification;
import dev.verge.codegen.Workshop.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs that the replay program must not pass, each beside one that it must. */
class OutcomeTest {
  @TempDir Path folder;

  private Workshop workshop;

  private Path build(String text) throws IOException {
    workshop = workshop == null ? new Workshop(folder) : workshop;
    GeneratorOptions settings =
        new GeneratorOptions("m", OptionalLong.of(Dice.PERIOD), OptionalInt.empty());
    return workshop.build(GeneratedC.of(Specification.parse(text), settings));
  }

  /** Ten seconds at 10 Hz. */
  private static String log(String header, IntFunction<String> cells) {
    return IntStream.range(0, 100)
        .mapToObj(row -> row / 10.0 + "," + cells.apply(row))
        .collect(Collectors.joining("\n", "time," + header + "\n", "\n"));
  }

  private static void assertExit(Path built, String log, int exit, String reason)
      throws IOException {
    Outcome outcome = Workshop.replay(built, log);
    assertThat(outcome.exit()).as(outcome.err()).isEqualTo(exit);
    assertThat(outcome.err()).contains(reason);
  }

  @Test
  void aDropoutAtTheStartInTheMiddleOrAtTheEndDoesNotPass() throws IOException {
    Path built = build("input z expires never\nrequire r: G x + z > 0");
    for (int from : new int[] {0, 40, 80}) {
      String log = log("x,z", row -> (row >= from && row < from + 20 ? "" : "1") + ",1");
      assertExit(built, log, 4, "longer silence): x");
    }
    assertExit(built, log("x,z", row -> (row < 3 ? "1" : "") + ",1"), 4, "longer silence): x");
    assertExit(
        built, log("x,z", row -> (row % 15 == 0 ? "1," : ",") + (row < 9 ? "1" : "")), 0, "");
    assertExit(built, log("x,z", row -> "1,1") + "70.5,1,1\n", 4, "longer silence): x");
  }

  @Test
  void aDeadlineDoesNotSlideToALateInput() throws IOException {
    Path built = build("require r: F[0, 2s] x > 5");
    assertExit(built, "time,x\n0.5,\n50,6\n", 4, "longer silence): x");
    assertExit(built, "time,x\n0.5,\n1,6\n", 0, "");
  }

  @Test
  void aRunThatEndsTooSoonIsOpen() throws IOException {
    Path built =
        build(
            """
            input e: event
            machine m { initial a  a -> b when e  b -> late after 5s  error late }
            require settles: G (x > 1 -> F[0, 2s] G[0, 3s] x > 0)
            require rises: G x - ago(x, 9s) < 5""");
    assertExit(built, log("x,e", row -> (row == 5 ? "2" : "1") + ","), 0, "");
    assertExit(built, log("x,e", row -> "1," + (row == 90 ? "1" : "")), 3, "soon to settle m");
    assertExit(built, log("x,e", row -> (row == 90 ? "2" : "1") + ","), 3, "settle settles");
    assertExit(built, "time,x,e\n0,1,\n0.1,1,\n", 3, "soon to settle rises");
  }

  @Test
  void aTextInAnotherCaseDoesNotPass() throws IOException {
    Path built = build("require r: G (mode == \"auto\" | mode == \"Ünï\" -> x < 5)");
    assertExit(built, "time,mode,x\n0,AUTO,9\n", 4, "around it: auto");
    assertExit(built, "time,mode,x\n0,üNÏ,9\n", 4, "around it: Ünï");
    assertExit(built, "time,mode,x\n0,AUTO,9\n0.1,auto,1\n", 0, "");
    assertExit(built, "time,mode,x\n0,autos,9\n0.1,aut,9\n0.2,Ü,9\n", 0, "");
  }

  @Test
  void aCertainFailureBeforeTheStartCounts() throws IOException {
    String[] bodies = {"x < 5 & y < 5", "F[0, 1s] x < 5 & y < 5", "x < 5 & F y < 5"};
    for (String body : bodies) {
      Path built = build("require r: G (" + body + ")");
      assertExit(built, "time,x,y\n0,99,\n1.5,1,1\n", 1, "violated: r");
      assertExit(built, "time,x,y\n0,1,\n1.5,1,1\n", 0, "");
    }
  }

  @Test
  void wholeTimesThatMayNotBeSecondsNeedTheirUnit() throws IOException {
    Path built = build("require r: G[0, 2s] x < 5");
    String log = "time,x\n0,1\n100,9\n200,1\n";
    assertExit(built, log, 2, "--time-unit");
    assertThat(Workshop.replay(built, log, "--time-unit", "ms").exit()).isEqualTo(1);
    assertThat(Workshop.replay(built, log, "--time-unit").exit()).isEqualTo(2);
  }

  @Test
  void aFaultRaisesTheFallback() throws IOException {
    Path built =
        build("input n: int\nrequire r: G n * n > 0\non unknown(r): stop(n)\non n > 5: other()");
    assertThat(Workshop.replay(built, "time,n\n0,2\n1,4000000000\n").out())
        .endsWith("\taction\tstop\tnan\n");
  }

  /** A requirement that counts samples gets none in a silence until that ends. */
  @Test
  void theEndOfASilenceIsJudgedOrReported() throws IOException {
    Path built = build("require r: G (age(x) < 0.5 & WX x > 0)");
    Files.writeString(
        built.resolve("main.c"),
        """
        #include "m_monitor.h"
        static m_monitor m;
        int main(void) {
          m_init(&m, 0);
          m_set_x(&m, 1);
          m_step(&m, 0);
          const int before = m_assess(&m, 0);
          m_advance(&m, 2000000000);
          m_monitor resumed = m;
          m_set_x(&resumed, 1);
          m_step(&resumed, 2000000001);
          return 100 * before + 10 * m_assess(&resumed, 0) + m_assess(&m, 0);
        }
        """);
    Workshop.compile(built, "gcc", "-std=c99", "main.c", "m_monitor.c", "-lm", "-o", "main");
    assertThat(Workshop.run(built, "./main").exit()).isEqualTo(41);
  }

  @Test
  void aWindowStopsAtItsRequirementsFirstSample() throws IOException {
    Path built = build("require r: G (max[0, 9s](x) <= y & mean[0, 9s](x) <= y & max(x) < 50)");
    assertExit(built, "time,x,y\n0,9,\n1.5,1,3\n2.5,2,3\n", 0, "");
    assertExit(built, "time,x,y\n0,1,\n1.5,4,3\n2.5,2,3\n", 1, "violated: r");
    assertExit(built, "time,x,y\n0,99,\n1.5,1,3\n2.5,2,3\n", 1, "violated: r");
  }
}
