package dev.verge.logs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verge.Type;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JsonTest extends InFolder {
  private Path lines(String text) {
    return file("log.jsonl", text.replace('\'', '"'));
  }

  private Path document(String text) {
    return file("log.json", text.replace('\'', '"'));
  }

  @Test
  void readsNestedLateAndMissingKeys() {
    Path log =
        lines(
            """
            {'time': 0, 'Speed [km/h]': 36, 'pose': {'x': 1}, 'other': {'deep': [[], {}]}}

            {'ok': true, 'time': '0.5', 'pose': {'x': null}, 'ranges': [4, '5.5']}
            {'time': 1e0, 'Speed [km/h]': NaN, 'gear': 'D'}
            """);
    Read read =
        Read.of("pose.x", "ranges[1]")
            .and("speed", Type.REAL, "m/s")
            .and("ok", Type.BOOL)
            .and("gear", Type.TEXT);
    assertThat(read.samples(log))
        .containsExactly("0 1 _ 10 _ _", "0.5 NaN 5.5 _ 1 _", "1 _ _ NaN _ D");
  }

  @Test
  void namesTheLineAndTheCause() {
    Read read = Read.of("v");
    String good = "{'t':0,'v':1}\n";
    assertRefused(read, lines(good + "{'t':1,'v':'fast'}\n"), "log.jsonl:2:", "'fast'");
    assertRefused(read, lines(good + "{'v':1}\n"), "log.jsonl:2:", "has no 't'");
    assertRefused(read, lines("{'v':1}\n" + good), "log.jsonl:2:", "the first has none");
    assertRefused(read, lines(good + "{'t':1,'v':1\n" + good), "log.jsonl:2:", "not valid JSON");
    assertRefused(read, lines(good + "oops\n" + good), "log.jsonl:2:", "not valid JSON");
    assertRefused(read, lines(good + "{'t':1,'v':1,'v':2}\n"), "log.jsonl:2:", "twice");
    assertRefused(read, lines(good + "{'t':1,'v':[50]}\n"), "log.jsonl:2:", "not a single value");
    assertRefused(read, lines("[" + good + "]\n"), "log.jsonl:1:", ".json");
    assertRefused(read, lines("{'t':0,'V':1}\n{'t':1,'v ':1}\n"), "log.jsonl:2:", "could be");
    assertRefused(
        read, lines("{'t':0,'v':1,'x':" + "[".repeat(5_000) + "\n"), "log.jsonl:1:", "nesting");
    assertRefused(Read.of("vv"), lines(good), "no column 'vv'", "'v'");
    assertRefused(read, lines(""), "no samples");
  }

  @Test
  void objectsMaySpanLinesAndBlocks() {
    List<String> expected =
        IntStream.range(0, 40_000).mapToObj(row -> row + " " + row % 7).toList();
    String text =
        IntStream.range(0, 40_000)
            .mapToObj(row -> "{\n't':" + row + ",\r\n'v':" + row % 7 + "\n}\n")
            .collect(Collectors.joining());
    assertThat(Read.of("v").samples(lines(text))).isEqualTo(expected);
    assertThat(Read.of("v").samples(document(text))).isEqualTo(expected);
    assertRefused(Read.of("v"), lines(text + "{'t':0}\n"), "log.jsonl:160001:", "goes back");
    assertRefused(Read.of("v"), document(text + "{'t':0}\n"), "log.json:160001:", "goes back");
  }

  @Test
  void readsDocuments() {
    String samples = "[{'x': 1}, {'x': 1.5}]";
    for (String text :
        List.of(samples, "{'name': 'run', 'trace': " + samples + ", 'types': {'x': 'rational'}}")) {
      assertThat(Read.of().and("x", Type.RATIONAL).samples(document(text)))
          .containsExactly("0 1", "1 1.5");
    }
    assertThat(Logs.types(folder.resolve("log.json"))).isEqualTo(Map.of("x", Type.RATIONAL));
    assertThatThrownBy(() -> Logs.types(document("{'types': {'x': 'float'}}")))
        .hasMessageContainingAll("log.json:1:", "'float' is not a type");
    assertRefused(Read.of("x"), document("[]"), "no samples");
    assertRefused(Read.of("x"), document(samples + samples), "more JSON follows");
    assertRefused(Read.of("x"), document("{'time': [0, 1], 'x': [1, 2]}"), "not a single value");
  }

  @Test
  void textThatBreaksOffIsJudgedAsFarAsItGoes() {
    for (String end : List.of("{'t':1,'v':1", "{'t':1,'v", "{'t':1,'v':tr", "{'t':1,'v':1.")) {
      for (Path log :
          List.of(lines("{'t':0,'v':10}\n" + end), document("[{'t':0,'v':10},\n" + end))) {
        Read.Result result = Read.of("v").from(log);
        assertThat(result.samples()).containsExactly("0 10");
        assertThat(result.cutShort().orElseThrow()).contains("line 2");
      }
    }
  }
}
