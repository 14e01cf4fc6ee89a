package dev.verge.logs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verge.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class OrderTest extends InFolder {
  private static final long SECOND = 1_000_000_000;

  private record Row(int time, String key, String a, String b) {
    boolean agrees(Row other) {
      return time == other.time
          && (a.isEmpty() || other.a.isEmpty() || a.equals(other.a))
          && (b.isEmpty() || other.b.isEmpty() || b.equals(other.b));
    }

    @Override
    public String toString() {
      return time + "," + key + "," + a + "," + b + "\n";
    }
  }

  @Test
  void mergesRowsAtOneTimeThatAgree() {
    assertThat(Read.of("a", "b").samples(csv("t,a,b,c\n0,5,,1\n0,,2,2\n1,1,1,3\n1,1,,4\n1,2,,5\n")))
        .containsExactly("0 5 2", "1 1 1", "1 2 _");
  }

  @Test
  void refusesATimeThatGoesBackTooFar() {
    Path log = csv("t,v\n0,1\n3,1\n1,1\n");
    assertRefused(Read.of("v"), log, "log.csv:4:", "goes back by 2 s", "--reorder");
    assertRefused(Read.of("v").with(o -> o.withReorder(SECOND)), log, "log.csv:4:", "--reorder");
    assertThat(Read.of("v").with(o -> o.withReorder(2 * SECOND)).samples(log))
        .containsExactly("0 1", "1 1", "3 1");
  }

  @Test
  void eachKeyHasItsOwnClock() {
    Read read = Read.of("v").with(o -> o.withKey("car"));
    assertThat(read.samples(csv("t,car,v\n5,a,1\n6,a,2\n0,b,3\n")))
        .containsExactly("a: 5 1", "a: 6 2", "b: 0 3");
    assertThat(read.samples(csv("car,v\na,1\nb,2\na,3\n")))
        .containsExactly("a: 0 1", "a: 1 3", "b: 0 2");
    assertRefused(read, csv("t,car,v\n0,a,1\n1,,2\n"), "log.csv:3:", "key column");
    assertRefused(read, csv("t,cars,v\n0,a,1\n"), "--key", "'cars'");
  }

  @Test
  void joinsLogsByTime() {
    Path speeds = file("speed.csv", "t,v\n0,1\n2,3\n");
    Path gaps = file("gap.jsonl", "{\"t\":1,\"gap\":7}\n{\"t\":2,\"gap\":8}\n");
    assertThat(Read.of("v", "gap").samples(speeds, gaps))
        .containsExactly("0 1 _", "1 _ 7", "2 3 8");
    Path[] units = {file("a.csv", "t,v [m/s]\n0,1\n"), file("b.csv", "t,v [km/h]\n1,36\n")};
    assertThatThrownBy(() -> Read.of("v").from(units))
        .hasMessageContaining("give the input a unit");
    assertThat(Read.of().and("v", Type.REAL, "m/s").samples(units)).containsExactly("0 1", "1 10");
    assertThatThrownBy(() -> Read.of("w").from(speeds, gaps))
        .hasMessageContainingAll("speed.csv", "gap.jsonl", "no column 'w'");
    assertThatThrownBy(() -> Read.of("v").from(speeds, file("day.csv", "t,v\n08:00:00,1\n")))
        .hasMessageContaining("cannot be merged");
    assertThatThrownBy(() -> Read.of("v").from(speeds, file("none.csv", "t,v\n")))
        .hasMessageContaining("none.csv: it has no samples");
  }

  @Test
  void agreesWithSortingEverythingInMemory() {
    Random random = new Random(2);
    for (int trial = 0; trial < 6; trial++) {
      int keys = trial % 3 == 0 ? 1 : 1 + random.nextInt(40);
      int delay = trial % 2 == 0 ? 0 : random.nextInt(50);
      int ties = trial % 4 == 0 ? 5_000 : 2;
      List<Row> rows = new ArrayList<>();
      for (int time = 0; rows.size() < 25_000; time += random.nextInt(ties) == 0 ? 0 : 1) {
        rows.add(
            new Row(
                time - random.nextInt(delay + 1),
                "k" + random.nextInt(keys),
                cell(random),
                cell(random)));
      }
      String text =
          rows.stream().map(Row::toString).collect(Collectors.joining("", "t,key,a,b\n", ""));
      Read read = Read.of("a", "b").with(o -> o.withKey(keys == 1 ? null : "key"));
      List<String> expected = naive(rows, keys > 1, false);
      if (delay > 0) {
        read.with(o -> o.withReorder(delay * SECOND));
        assertThat(byKey(read.live(text)).stream().map(row -> row.replace(" +", "")).toList())
            .isEqualTo(naive(rows, keys > 1, true));
      }
      assertThat(byKey(read.samples(csv(text)))).isEqualTo(expected);
    }
  }

  private static String cell(Random random) {
    return List.of("", "1", "2").get(random.nextInt(3));
  }

  private static List<String> byKey(List<String> samples) {
    return samples.stream()
        .sorted(Comparator.comparing(row -> row.substring(0, Math.max(0, row.indexOf(':')))))
        .toList();
  }

  /** Live, the rows of an instant that follow a disagreement are left for each group to merge. */
  private static List<String> naive(List<Row> rows, boolean keyed, boolean live) {
    List<Row> merged = new ArrayList<>();
    for (Row row :
        rows.stream().sorted(Comparator.comparing(Row::key).thenComparingInt(Row::time)).toList()) {
      Row last = merged.isEmpty() ? null : merged.getLast();
      Row before = merged.size() < 2 ? null : merged.get(merged.size() - 2);
      boolean left =
          live && before != null && before.key.equals(row.key) && before.time == row.time;
      if (last != null && last.key.equals(row.key) && last.agrees(row) && !left) {
        merged.set(
            merged.size() - 1,
            new Row(
                row.time,
                row.key,
                row.a.isEmpty() ? last.a : row.a,
                row.b.isEmpty() ? last.b : row.b));
      } else {
        merged.add(row);
      }
    }
    return merged.stream()
        .map(
            row ->
                (keyed ? row.key + ": " : "")
                    + row.time
                    + " "
                    + (row.a.isEmpty() ? "_" : row.a)
                    + " "
                    + (row.b.isEmpty() ? "_" : row.b))
        .toList();
  }
}
