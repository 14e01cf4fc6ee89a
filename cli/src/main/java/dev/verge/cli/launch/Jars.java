package dev.verge.cli.launch;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;

/** Edits the launcher's own copies of jars. */
final class Jars {
  private Jars() {}

  /** Replaces the chosen class files of each jar. */
  static void rewrite(
      String[] jars, Predicate<ClassReader> chosen, Function<ClassReader, byte[]> rewritten)
      throws IOException {
    for (String archive : jars) {
      try (FileSystem jar = FileSystems.newFileSystem(Path.of(archive));
          Stream<Path> files = Files.walk(jar.getPath("/"))) {
        for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
          ClassReader reader = new ClassReader(Files.readAllBytes(file));
          if (chosen.test(reader)) {
            Files.write(file, rewritten.apply(reader));
          }
        }
      }
    }
  }
}
