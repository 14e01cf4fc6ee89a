package dev.verge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class WatchStateTest extends CommandTest {
  private static final String SPEC =
      """
      input n: int
      input q: rational
      input gear: text
      input limit from context "limit"
      require settles: G (x > 6 -> F[0,3] x < 2)
      require slow: G (gear == "R" -> H[0,2] x < limit)
      output before = ago(q, 2) + n
      on violated(settles): brake(x)
      """;

  private String state() {
    return "--state=" + folder.resolve("state");
  }

  private static String[] with(List<String> words, String... more) {
    return Stream.concat(words.stream(), Stream.of(more)).toArray(String[]::new);
  }

  private static String log(String header, List<String> rows) {
    return header + "\n" + String.join("\n", rows) + "\n";
  }

  private static List<String> rows(Random random, IntFunction<String> time) {
    return IntStream.range(0, 40)
        .mapToObj(
            row ->
                String.join(
                    ",",
                    time.apply(row),
                    random.nextBoolean() ? "a" : "b",
                    List.of("1", "4", "7", "9", "", "NaN").get(random.nextInt(6)),
                    Integer.toString(row),
                    "0." + row,
                    List.of("R", "D", "").get(random.nextInt(3))))
        .toList();
  }

  private List<String> command() throws IOException {
    String context = file("c.csv", "location,tag,time,value\n,limit,0,8\n,limit,20,5\n");
    return List.of("watch", file("a.verge", SPEC), "--context", context, "--key=car", "--all");
  }

  @Test
  void aStreamInPartsGivesTheLinesOfTheWhole() throws IOException {
    Random random = new Random(1);
    List<IntFunction<String>> clocks =
        List.of(
            row -> Integer.toString(row),
            row -> row < 20 ? "23:59:" + (40 + row) : "00:00:%02d".formatted(row - 20),
            row -> "");
    for (int turn = 0; turn < 6; turn++) {
      String header = (turn % 3 == 2 ? "none" : "time") + ",car,x,n,q,gear";
      List<String> rows = rows(random, clocks.get(turn % 3));
      List<String> words = List.of(with(command(), turn < 3 ? "--json" : "--allow-open"));
      Outcome whole = piped(log(header, rows), with(words));
      int cut = 1 + random.nextInt(38);
      Files.deleteIfExists(folder.resolve("state"));
      String first = piped(log(header, rows.subList(0, cut)), with(words, state())).out();
      Outcome second = piped(log(header, rows.subList(cut, 40)), with(words, state()));
      String lines = turn < 3 ? first : first.substring(0, first.indexOf("\n\n") + 1);
      assertThat(lines + second.out()).isEqualTo(whole.out()).contains("brake");
      assertThat(second.exit()).isEqualTo(whole.exit());
    }
  }

  @Test
  void rowsThatAreHeldForSortingStayHeldThroughAnInterrupt() throws Exception {
    String header = "time,car,x,n,q,gear";
    List<String> rows = new ArrayList<>(rows(new Random(2), row -> row + "0000.5"));
    Collections.swap(rows, 19, 20);
    rows.replaceAll(row -> row.replace(",b,", ",a,"));
    List<String> words = List.of(with(command(), "--json", "--reorder=10h"));
    Session session = new Session(with(words, state()));
    StringBuilder out = new StringBuilder(session.answer(log(header, rows.subList(0, 20))) + "\n");
    while (!out.toString().contains("\"time\":160000.5")) {
      out.append(session.lines.readLine()).append('\n');
    }
    session.interrupt();
    out.append(piped(log(header, rows.subList(20, 40)), with(words, state())).out());
    assertThat(out).hasToString(piped(log(header, rows), with(words)).out());
  }

  @Test
  void rowsThatComeAgainAreSkipped() {
    String[] words = {"watch", "-f", "G x > 0", "--json", "--all", state()};
    assertThat(piped("t,x\n0,1\n1,2\n", words).lines()).hasSize(2);
    for (String again : List.of("0,1\n1,2\n2,3\n", "2,3\n3,4\n", "2,3\n3,4\n4,5\n")) {
      Outcome outcome = piped("t,x\n" + again, words);
      assertThat(outcome.lines()).hasSize(1);
      assertThat(outcome.exit()).isZero();
    }
    assertThat(piped("t,x\n0,1\n1,-2\n2,3\n3,4\n4,5\n5,6\n", words).err())
        .contains("is not the same");
    assertThat(piped("t,x\n0,1\n1,-2\n", words).err()).contains("is not the same");
  }

  @Test
  void afterAnAbruptEndOnlyAnOverlapShowsThatNothingIsMissing() throws Exception {
    String[] words = {"watch", "-f", "G x > 0", "--json", state()};
    piped("t,x\n0,1\n", words);
    Session session = new Session("watch", "-f", "G x > 0", "--json", "--all", state());
    session.answer("t,x\n1,2\n");
    Path killed = Files.copy(folder.resolve("state"), folder.resolve("killed"));
    piped("t,x\n2,2\n", words).assertRefused("another watch");
    session.end();

    Files.copy(killed, folder.resolve("state"), StandardCopyOption.REPLACE_EXISTING);
    assertThat(piped("t,x\n5,1\n", words).exit()).isEqualTo(4);
    Files.copy(killed, folder.resolve("state"), StandardCopyOption.REPLACE_EXISTING);
    assertThat(piped("t,x\n0,1\n1,2\n5,1\n", words).exit()).isZero();
  }

  @Test
  void aStateThatDoesNotFitIsRefusedAndLeftAlone() throws IOException {
    String log = "t,x,car\n0,1,a\n";
    Path path = folder.resolve("state");
    piped(log, "watch", "-f", "G[0,5] x > 0", state());
    byte[] good = Files.readAllBytes(path);
    piped(log, "watch", "-f", "G[0,5] x > 1", state()).assertRefused("another specification");
    piped(log, "watch", "-f", "G[0,5] x > 0", "--key=car", state()).assertRefused("with no key");
    assertThat(path).hasBinaryContent(good);
    for (int at = 0; at < good.length; at += 13) {
      byte[] flipped = good.clone();
      flipped[at] ^= 4;
      for (byte[] bad : List.of(flipped, Arrays.copyOf(good, at))) {
        Files.write(path, bad);
        piped(log, "watch", "-f", "G[0,5] x > 0", state()).assertRefused("left as it is");
        assertThat(path).hasBinaryContent(bad);
      }
    }
  }
}
