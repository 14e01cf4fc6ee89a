package dev.verge.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On logs, {@code fleet} says exactly what {@code check --key} does. */
class RecordedTest {
  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private static Command agree(Path specification, Path logs, Object... options) throws Exception {
    Command check = Command.run("check", specification, logs, "--key car", List.of(options));
    Command fleet =
        Command.run(
            "fleet", specification, "--from", logs, "--key car --parallelism 3", List.of(options));
    assertThat(fleet.err()).isEqualTo(check.err());
    assertThat(fleet.out()).isEqualTo(check.out());
    assertThat(fleet.exit()).isEqualTo(check.exit());
    return fleet;
  }

  @Test
  void manyCarsOnSharedRoads() throws Exception {
    new Traffic(40, 200, 1).check(folder);
    Command fleet =
        agree(
            Traffic.specification(folder),
            folder.resolve("cars.jsonl"),
            "--json --context",
            folder.resolve("roads.jsonl"));
    assertThat(fleet.out()).contains("\"car-39\"", "\"shortfall\"", "\"worst_at\"");
  }

  @Test
  void everyKindOfResultAndOfFaultInAFolderOfLogs() throws Exception {
    file("lib/limits.verge", "const limit = 3\nnoise v + empirical(\"errors.txt\")");
    file("lib/errors.txt", "-0.5\n0.5\n");
    Path specification =
        file(
            "all.verge",
            """
            import "lib/limits.verge"
            input n: int
            input r: rational
            input colour: text
            modes light from colour { green -> red when v > 2   red -> green when v < 1 }
            environment road { dry when n < 5 { mu = 1 }  wet when n >= 5 { mu = 2 }  initial dry }
            machine answers { initial idle  idle -> busy when n == 2  busy -> late after 5s  error late }
            require plain: G (v < limit * mu & r < 0.75 & n * n >= 0)
            require hybrid: G light.green
            require likely: P>=0.4 (G v < limit)
            require open: G (v > 1 -> F[0, 9s] v < 0)
            """);
    String head = "time,car,v,n,r,colour\n";
    file(
        "logs/good.csv",
        head + "0,b,1,1,0.5,green\n0,a,4.25,2,0.8,green\n1,a,NaN,7,,red\n2,b,2,1,0.1,\n");
    file("logs/overflow.csv", head + "0,a,1,1,0,red\n1,b,1,9000000000000000000,0,red\n");
    file("logs/backwards.csv", head + "1,a,1,1,0,red\n0,a,1,1,0,red\n");
    file("logs/empty.csv", head);
    Command fleet =
        agree(specification, folder.resolve("logs"), "--json --set limit=4 --seed 7 --runs 200");
    assertThat(fleet.exit()).isEqualTo(2);
    assertThat(fleet.out())
        .contains(
            "\"hops\"",
            "\"probability\"",
            "\"deadline\"",
            "\"environment\"",
            "goes back",
            "overflow",
            "no samples");
  }

  @Test
  void aReportLargerThanFlinkHandsOverAtOnce() throws Exception {
    StringBuilder log = new StringBuilder("time,car,v\n");
    for (int row = 0; row < 80_000; row++) {
      log.append(row).append(",a,").append(row % 2).append('\n');
    }
    Command fleet =
        agree(file("r.verge", "require r: G v < 1"), file("long.csv", log.toString()), "--all");
    assertThat(fleet.out()).contains("40,000 episodes");
  }
}
