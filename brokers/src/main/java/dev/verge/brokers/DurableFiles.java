package dev.verge.brokers;

import dev.verge.VergeException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.zip.CRC32C;

/** Writing that outlasts a power cut. */
public final class DurableFiles {
  private DurableFiles() {}

  public static void write(FileChannel channel, byte[]... parts) throws IOException {
    for (byte[] bytes : parts) {
      // In pieces, since a channel copies each to memory that it then keeps.
      for (int at = 0; at < bytes.length; ) {
        at += channel.write(ByteBuffer.wrap(bytes, at, Math.min(1 << 18, bytes.length - at)));
      }
    }
    channel.force(false);
  }

  /** Puts one file in another's place, in one step. */
  public static void move(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    syncFolder(to);
  }

  /** Makes a file's name as lasting as its content. */
  public static void syncFolder(Path file) throws IOException {
    Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
    try (FileChannel channel = FileChannel.open(folder)) {
      channel.force(true);
    } catch (AccessDeniedException windows) {
      // There a folder cannot be opened, and need not be.
    }
  }

  /** Whether the file is now locked for this channel alone, within the process too. */
  public static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException inThisProcess) {
      return false;
    }
  }

  public static int checksum(byte[] bytes) {
    CRC32C sum = new CRC32C();
    sum.update(bytes);
    return (int) sum.getValue();
  }

  public static VergeException cannot(String verb, Path file, IOException failure) {
    String cause =
        switch (failure) {
          case NoSuchFileException e -> "no such file or folder";
          case AccessDeniedException e -> "permission denied";
          default -> failure.getMessage();
        };
    return new VergeException("cannot " + verb + " " + file + ": " + cause, failure);
  }
}
