package dev.verge.logs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The stated limits that are cheap to reach, just under and just over. */
class LimitsTest extends InFolder {
  private final Read read = Read.of("x");

  private static String repeat(int count, String text) {
    return IntStream.range(0, count).mapToObj(text::formatted).collect(Collectors.joining());
  }

  @Test
  void theCellsOfARow() {
    IntFunction<Path> log =
        cells -> csv("title\nx" + ",c".repeat(cells - 1) + "\n1" + ",".repeat(cells - 1) + "\n");
    assertThat(read.samples(log.apply(100_000))).containsExactly("0 1");
    assertRefused(read, log.apply(100_001), "log.csv:2:", "more than 100000 cells");
  }

  @Test
  void theCharactersOfANumber() {
    IntFunction<Path> log = length -> csv("x\n1." + "0".repeat(length - 2) + "\n");
    assertThat(read.samples(log.apply(2_000))).containsExactly("0 1");
    assertRefused(read, log.apply(2_001), "log.csv:2:", "2000 characters");
  }

  @Test
  void theDepthOfAnObject() {
    IntFunction<Path> log =
        depth ->
            file(
                "log.jsonl",
                "{\"x\":1,\"a\":" + "[".repeat(depth - 1) + "]".repeat(depth - 1) + "}\n");
    assertThat(read.samples(log.apply(100))).containsExactly("0 1");
    assertRefused(read, log.apply(101), "log.jsonl:1:", "(100)");
  }

  @Test
  void theVariablesOfATrace() {
    IntFunction<Path> log = count -> file("log.trace", "x = 1" + repeat(count - 1, ", v%s = 1"));
    assertThat(read.samples(log.apply(20_000))).containsExactly("0 1");
    assertRefused(read, log.apply(20_001), "log.trace:1:", "20000 variables");
  }

  /** The line shows that the keys before it were taken. */
  @Test
  void theValuesOfAKey() {
    assertRefused(
        read.with(options -> options.withKey("k")),
        csv("time,x,k\n" + repeat(100_010, "0,1,k%s\n")),
        "log.csv:100002:",
        "100,000 different values");
  }
}
