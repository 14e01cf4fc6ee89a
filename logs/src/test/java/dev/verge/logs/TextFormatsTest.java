package dev.verge.logs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import dev.verge.Context;
import dev.verge.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class TextFormatsTest extends InFolder {
  private static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  @Test
  void aTraceGivesItsVariablesTypes() {
    Path log = file("log.trace", "x = 0, y = 0, p = true\n\n# a note\nx = 1.5,y=1\ny = -2, z = 3");
    assertThat(Logs.types(log))
        .isEqualTo(Map.of("x", Type.RATIONAL, "y", Type.INT, "z", Type.INT, "p", Type.BOOL));
    assertThat(Read.of("z").and("x", Type.RATIONAL).and("y", Type.INT).samples(log))
        .containsExactly("0 _ 0 0", "1 _ 1.5 1", "2 3 _ -2");
    assertThat(Read.of("x").samples(file("timed.trace", "time = 0.5, x = 1\n")))
        .containsExactly("0.5 1");
    assertRefused(
        Read.of("x"), file("bad.trace", "x = 1\nx = 1,5\n"), "bad.trace:2:", "not an assignment");
    assertRefused(
        Read.of("x"), file("bad.trace", "x = 1\nx = 1, x = 2\n"), "bad.trace:2:", "twice");
    assertThat(Read.of("x").from(file("cut.trace", "x = 1, y = 1\nx = 2, y")).cutShort())
        .isPresent();
    assertThat(Logs.types(csv("t,v\n"))).isEmpty();
  }

  @Test
  void readsCompressedTextAsFarAsItGoes() throws IOException {
    List<String> expected =
        IntStream.range(0, 90_000).mapToObj(row -> row + " " + (100 + row * 31 % 877)).toList();
    byte[] text =
        ("t,v\n" + String.join("\n", expected).replace(' ', ',') + "\n")
            .getBytes(StandardCharsets.UTF_8);
    for (var entry :
        Map.of("log.csv.gz", gzip(text), "log.csv.zst", Zstd.compress(text)).entrySet()) {
      byte[] packed = entry.getValue();
      Read.Result whole = Read.of("v").from(file(entry.getKey(), packed));
      assertThat(whole.samples()).isEqualTo(expected);
      assertThat(whole.cutShort()).isEmpty();
      Read.Result part =
          Read.of("v").from(file(entry.getKey(), Arrays.copyOf(packed, packed.length * 2 / 3)));
      assertThat(part.samples()).isNotEmpty().isEqualTo(expected.subList(0, part.samples().size()));
      assertThat(part.cutShort()).isPresent();
      assertRefused(Read.of("v"), file(entry.getKey(), text), entry.getKey(), "cannot be read");
    }
  }

  @Test
  void refusesEndlessExpansion() throws IOException {
    ByteArrayOutputStream bomb = new ByteArrayOutputStream();
    bomb.write(Zstd.compress("t,v,w\n0,1,\n".getBytes(StandardCharsets.UTF_8)));
    byte[] frame =
        Zstd.compress(
            ("0,1," + "x".repeat(4091) + "\n").repeat(4096).getBytes(StandardCharsets.UTF_8));
    for (int copy = 0; copy < 1_000; copy++) {
      bomb.write(frame);
    }
    assertRefused(Read.of("v"), file("bomb.csv.zst", bomb.toByteArray()), "expands");
  }

  @Test
  void readsContextInAnyOrder() {
    Context context =
        Logs.context(
            csv("Value;Time;tag;location\n0,25;00:00:09;grip;A1\nice;00:00:02;grip;A1\n"),
            LogOptions.defaults());
    assertThat(context.reports("grip", "A1"))
        .isEqualTo(Map.of(2_000_000_000L, "ice", 9_000_000_000L, "0.25"));
    assertThatThrownBy(
            () -> Logs.context(csv("location,tag,value\na,b,1\n"), LogOptions.defaults()))
        .hasMessageContaining("location, tag, time and value");
    assertThatThrownBy(
            () -> Logs.context(csv("location,tag,time,value\na,,1,ice\n"), LogOptions.defaults()))
        .hasMessageContaining("log.csv:2:");
  }
}
