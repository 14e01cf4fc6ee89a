package dev.verge.logs;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verge.VergeException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/** A test that writes its own logs. */
public abstract class InFolder {
  @TempDir protected Path folder;

  protected Path file(String name, byte[] content) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      return Files.write(folder.resolve(name), content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  protected Path file(String name, String content) {
    return file(name, content.getBytes(StandardCharsets.UTF_8));
  }

  protected Path csv(String content) {
    return file("log.csv", content);
  }

  protected static void assertRefused(Read read, Path log, String... parts) {
    assertThatThrownBy(() -> read.from(log))
        .isInstanceOf(VergeException.class)
        .hasMessageContainingAll(parts);
  }
}
