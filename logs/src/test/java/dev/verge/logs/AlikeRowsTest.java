package dev.verge.logs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Type;
import dev.verge.VergeException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Rows that are alike are read a column at a time, and must give what they give one by one. */
class AlikeRowsTest extends InFolder {
  private static final List<String> CELLS =
      List.of(
          "",
          " ",
          " 7",
          "-",
          ".",
          "1e3",
          "NaN",
          "0x1F",
          "true",
          "\"2\"",
          "\"a,\nb\"",
          "1,2",
          "\t3",
          "12345678901234567",
          "-0",
          "é",
          "\r",
          "#",
          "1.2.3");
  private static final List<String> VALUES =
      List.of(
          "null",
          "true",
          "false",
          "NaN",
          "-Infinity",
          "1e3",
          "1E-2",
          "-0",
          "\"\"",
          "\" 2\"",
          "\"\\u0031\"",
          "\"é\"",
          "12345678901234567",
          " 4",
          "[1]",
          "{}",
          "01",
          "1.",
          "-",
          "1e",
          ".5",
          "+1",
          "nul",
          "truer",
          "1,\"x\":2",
          "\"\t\"",
          "\n5");

  private final Random random = new Random(8);
  private final Read read = Read.of("x").and("n", Type.RATIONAL).and("s", Type.TEXT);

  /** A quoted cell keeps a row from being plain. */
  @Test
  void inATable() {
    int accepted = 0;
    for (int trial = 0; trial < 300; trial++) {
      String end = trial % 3 == 0 ? "\r\n" : "\n";
      StringBuilder text = new StringBuilder("n,t,other,x,s,last" + end);
      for (int row = 0, rows = rows(trial); row < rows; row++) {
        text.append(String.join(",", cells(row, rows, CELLS))).append(",@").append(end);
        text.append(random.nextInt(rows) == 0 ? ",,,,," + end : "");
      }
      Object alike = outcome(csv(text.toString().replace("@", "z")));
      assertThat(alike).isEqualTo(outcome(csv(text.toString().replace("@", "\"z\""))));
      accepted += alike instanceof List<?> ? 1 : 0;
    }
    assertThat(accepted).isBetween(100, 280);
  }

  /** A string with an escape keeps a line from having a layout. */
  @Test
  void inJsonLines() {
    int accepted = 0;
    for (int trial = 0; trial < 300; trial++) {
      String line = "{'n':%s, 't':%s,'o':{'k':[%s]},'x':%s,'s':%s,'last':'@'}".replace('\'', '"');
      StringBuilder text = new StringBuilder();
      for (int row = 0, rows = rows(trial); row < rows; row++) {
        text.append(line.formatted(cells(row, rows, VALUES).toArray()));
        text.append(trial % 3 == 0 ? "\r\n" : random.nextInt(rows) == 0 ? "\n\n" : "\n");
      }
      Object alike = outcome(file("log.jsonl", text.toString().replace("@", "z")));
      assertThat(alike).isEqualTo(outcome(file("log.jsonl", text.toString().replace("@", "\\t"))));
      accepted += alike instanceof List<?> ? 1 : 0;
    }
    assertThat(accepted).isBetween(100, 280);
  }

  @Test
  void inAJsonDocument() {
    List<String> shapes =
        List.of(
            "[|,|]",
            "[\n\t|,\n\t|\n]\n",
            "|\n|",
            "{'samples': [|, // next\r\n|,], 'n': 1}",
            "[|,\n|");
    int accepted = 0;
    for (int trial = 0; trial < 300; trial++) {
      String[] shape =
          shapes.get(random.nextInt(shapes.size())).replace('\'', '"').split("\\|", -1);
      String object =
          "{~'n':%s,~'t':%s,~'o':{'k':[%s]},'x': %s,'s':%s,~'last':'@'~}".replace('\'', '"');
      List<String> objects = new ArrayList<>();
      for (int row = 0, rows = rows(trial) * 2; row < rows; row++) {
        objects.add(
            object
                .replace("~", trial % 4 == 0 ? "\n  " : "")
                .formatted(cells(row, rows, VALUES).toArray()));
      }
      String text = shape[0] + String.join(shape[1], objects) + shape[2];
      Object alike = outcome(file("log.json", text.replace("@", "zz")));
      assertThat(alike).isEqualTo(outcome(file("log.json", text.replace("@", "\\t"))));
      accepted += alike instanceof List<?> ? 1 : 0;
    }
    assertThat(accepted).isBetween(100, 280);
  }

  private int rows(int trial) {
    return trial % 50 == 0 ? 9_000 : 5 + random.nextInt(40);
  }

  /** Five numbers, of which the second is the time. In all the rows, a few are unusual. */
  private List<String> cells(int row, int rows, List<String> unusual) {
    List<String> cells = new ArrayList<>();
    for (int column = 0; column < 5; column++) {
      long digits = column == 1 ? row * 25L : random.nextInt() >> random.nextInt(32);
      String usual = BigDecimal.valueOf(digits, column == 1 ? 2 : random.nextInt(5)).toString();
      boolean odd = row > 0 && random.nextInt(rows * (column == 1 ? 8 : 2)) == 0;
      cells.add(odd ? unusual.get(random.nextInt(unusual.size())) : usual);
    }
    return cells;
  }

  private Object outcome(Path log) {
    try {
      Read.Result result = read.from(log);
      return List.of(result.samples(), result.cutShort());
    } catch (VergeException refusal) {
      return refusal.getMessage();
    }
  }
}
