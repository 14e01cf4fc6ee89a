package dev.verge.cli.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;

/** A class gives the same answers after linking as the JVM's own generated code does. */
class EarlyLinkingTest {
  /** It has a field of each kind, and cases that overlap and have guards. */
  public record Sample(
      boolean z, byte b, char c, short s, int i, long j, float f, double d, String text)
      implements Supplier<List<Object>> {
    public Sample() {
      this(false, (byte) 0, 'a', (short) 0, 0, 0, 0, Double.NaN, null);
    }

    @Override
    public List<Object> get() {
      List<Object> values =
          Arrays.asList(
              this,
              new Sample(),
              new Sample(true, b, c, s, i, j, f, d, text),
              new Sample(z, (byte) -1, c, s, i, j, f, d, text),
              new Sample(z, b, 'b', s, i, j, f, d, text),
              new Sample(z, b, c, (short) -1, i, j, f, d, text),
              new Sample(z, b, c, s, 7, j, f, d, text),
              new Sample(z, b, c, s, i, 1L << 40, f, d, text),
              new Sample(z, b, c, s, i, j, -0f, d, text),
              new Sample(z, b, c, s, i, j, f, 0.5, text),
              new Sample(z, b, c, s, i, j, f, d, "text"),
              new Sample(z, b, c, s, i, j, f, d, "tex".concat("t")),
              null,
              "",
              "text",
              1,
              -1,
              0.5,
              CharBuffer.allocate(1),
              List.of());
      List<Object> answers = new ArrayList<>();
      for (Object value : values) {
        answers.add(kind(value));
        if (value instanceof Sample sample) {
          answers.add(sample.hashCode());
          values.forEach(other -> answers.add(sample.equals(other)));
        }
      }
      return answers;
    }

    private static String kind(Object value) {
      return switch (value) {
        case null -> "null";
        case String word when word.isEmpty() -> "empty";
        case Integer whole when whole > 0 -> "positive";
        case CharSequence letters -> "letters";
        case Number number -> "number";
        case Sample sample -> "sample";
        default -> "other";
      };
    }
  }

  @Test
  void switchesAndRecordsBehaveAsBefore() throws Exception {
    byte[] linked;
    try (InputStream in = getClass().getResourceAsStream("EarlyLinkingTest$Sample.class")) {
      linked = EarlyLinking.linked(new ClassReader(in));
    }
    var loader =
        new ClassLoader(null) {
          Class<?> sample() {
            return defineClass(null, linked, 0, linked.length);
          }
        };
    Supplier<?> sample = (Supplier<?>) loader.sample().getConstructor().newInstance();

    assertThat(new String(linked, ISO_8859_1))
        .doesNotContain("SwitchBootstraps")
        .contains("equals$linked", "hashCode$linked");
    assertThat(sample.get()).isEqualTo(new Sample().get());
  }
}
