package dev.verge.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verge.Loader;
import dev.verge.Monitor;
import dev.verge.Options;
import dev.verge.Sampling;
import dev.verge.Specification;
import dev.verge.VergeException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which snapshots a monitor takes, and that it is left as it was by the others. */
class RefusalTest {
  private static final String TEXT =
      "const k = 2\nlet high = x > k\nrequire r: G (high -> F[0, 1s] y > 0)\non high: go(y)";

  private static Monitor run(Specification specification, Options options, int seed) {
    Monitor monitor = specification.newMonitor(options);
    Drive.of(specification, seed, 20).reversed().stream()
        .skip(1)
        .toList()
        .reversed()
        .forEach(call -> call.accept(monitor));
    return monitor;
  }

  private static Monitor run(Specification specification, int seed) {
    return run(specification, Options.defaults(), seed);
  }

  private static void assertRefused(Monitor monitor, byte[] snapshot, String message) {
    byte[] before = monitor.snapshot();
    assertThatThrownBy(() -> monitor.restore(snapshot))
        .isInstanceOf(VergeException.class)
        .hasMessageContaining(message);
    assertThat(monitor.snapshot()).isEqualTo(before);
  }

  private static void assertTaken(Monitor monitor, byte[] snapshot) {
    monitor.restore(snapshot);
    assertThat(monitor.snapshot()).isEqualTo(snapshot);
  }

  @Test
  void wordingDoesNotMatter() {
    String reworded =
        """
        # A comment.
        input x, y
        require r: always (x > 1 + 1
            implies eventually[0, 1000ms] y > 0)
        on x > 2: go(y)
        """;
    assertTaken(
        run(Specification.parse(reworded), 2), run(Specification.parse(TEXT), 1).snapshot());
  }

  @ParameterizedTest
  @CsvSource({"1s, 2s", "k = 2, k = 3", "y > 0, y >= 0", "require r, require s", "go, stop"})
  void meaningDoes(String part, String replacement) {
    Specification other = Specification.parse(TEXT.replace(part, replacement));
    assertRefused(
        run(other, 2), run(Specification.parse(TEXT), 1).snapshot(), "another specification");
  }

  @Test
  void constantsAndImportsCount(@TempDir Path folder) throws IOException {
    byte[] snapshot = run(Specification.parse(TEXT), 1).snapshot();
    assertRefused(run(new Loader().set("k", "3").parse("t", TEXT), 2), snapshot, "constants");
    Path main =
        Files.writeString(
            folder.resolve("main.verge"), TEXT.replace("const k = 2", "import \"k.verge\""));
    Files.writeString(folder.resolve("k.verge"), "const k = 2\nconst unused = 1");
    assertTaken(run(Specification.load(main), 2), snapshot);
    Files.writeString(folder.resolve("k.verge"), "const k = 3");
    assertRefused(run(Specification.load(main), 2), snapshot, "another specification");
  }

  @Test
  void samplingCountsOnlyWhereSomethingIsDrawn() {
    Sampling sampling = Sampling.defaults().withRuns(5);
    Options options = Options.defaults().withSampling(sampling);
    Options reseeded = options.withSampling(sampling.withSeed(1));
    Specification plain = Specification.parse(TEXT);
    assertTaken(run(plain, reseeded, 2), run(plain, options, 1).snapshot());
    for (String kind : List.of("noise", "environments")) {
      Specification drawn = Kinds.compile(kind);
      byte[] snapshot = run(drawn, options, 1).snapshot();
      assertRefused(run(drawn, reseeded, 2), snapshot, "sampling options");
      assertTaken(run(drawn, options.withSampling(sampling.withThreads(3)), 2), snapshot);
    }
  }

  @Test
  void anyDamageIsNoticed() {
    Specification specification = Specification.parse(TEXT);
    byte[] snapshot = run(specification, 1).snapshot();
    Monitor monitor = run(specification, 2);
    for (int index = 0; index < snapshot.length; index++) {
      String message = index < 4 ? "not a snapshot" : "damaged";
      byte[] flipped = snapshot.clone();
      flipped[index] ^= (byte) (1 << index % 8);
      assertRefused(monitor, flipped, message);
      assertRefused(monitor, Arrays.copyOf(snapshot, index), message);
    }
    assertRefused(monitor, Arrays.copyOf(snapshot, snapshot.length + 1), "damaged");
  }

  @Test
  void soAreALaterFormatAndAnotherLayout() {
    Specification specification = Specification.parse(TEXT);
    byte[] snapshot = run(specification, 1).snapshot();
    Monitor monitor = run(specification, 2);
    byte[] later = snapshot.clone();
    later[5]++;
    assertRefused(monitor, sealed(later), "later release");
    // As if a build had passed one value fewer.
    for (int index = 14; index < snapshot.length - 8; index++) {
      byte[] shorter = Arrays.copyOf(snapshot, snapshot.length - 1);
      System.arraycopy(snapshot, index + 1, shorter, index, shorter.length - index);
      shorter[shorter.length - 5]++;
      assertRefused(monitor, sealed(shorter), "lays out its state otherwise");
    }
  }

  private static byte[] sealed(byte[] bytes) {
    CRC32C sum = new CRC32C();
    sum.update(bytes, 0, bytes.length - 4);
    return ByteBuffer.wrap(bytes).putInt(bytes.length - 4, (int) sum.getValue()).array();
  }

  @Test
  void aListenerNeedsItsSeries() {
    Specification specification = Specification.parse("require r: H[0, 1s] x > 0");
    Monitor listening = specification.newMonitor();
    listening.requirement("r").onRobustness((time, robustness) -> {});
    listening.input("x").set(1);
    listening.step(0);
    Monitor deaf = specification.newMonitor();
    deaf.restore(listening.snapshot());
    assertThat(deaf.report().samples()).isOne();
    assertRefused(listening, deaf.snapshot(), "no listener for the robustness of 'r'");
    listening.restore(specification.newMonitor().snapshot());
    assertThat(listening.report().samples()).isZero();
  }
}
