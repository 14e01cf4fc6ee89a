package dev.verge.runner.evidence;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file that a check read.
 *
 * @param role what it served as, such as "context"
 * @param sha256 as {@code sha256sum} prints it; null for a pipe, or a file that cannot be read
 */
public record HashedFile(String role, String name, @Nullable String sha256) {
  static HashedFile of(String role, String name, byte[] content) {
    return new HashedFile(role, name, HexFormat.of().formatHex(newDigest().digest(content)));
  }

  /** A file, or each file in a folder such as a ROS 2 bag. */
  public static List<HashedFile> read(String role, Path path) {
    try (Stream<Path> files = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(file -> !Files.isDirectory(file))
          .sorted()
          .map(file -> new HashedFile(role, file.toString(), hash(file)))
          .toList();
    } catch (IOException | UncheckedIOException e) {
      return List.of(new HashedFile(role, path.toString(), null));
    }
  }

  private static @Nullable String hash(Path file) {
    if (!Files.isRegularFile(file)) {
      return null;
    }
    MessageDigest digest = newDigest();
    try (InputStream in = Files.newInputStream(file)) {
      in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
      return HexFormat.of().formatHex(digest.digest());
    } catch (IOException e) {
      return null; // The check itself reports a file that it cannot read.
    }
  }

  private static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }
}
