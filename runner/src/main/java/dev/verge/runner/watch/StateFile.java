package dev.verge.runner.watch;

import dev.verge.VergeException;
import dev.verge.brokers.DurableFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The file of {@code --state}: a magic word, a version, a checksum, and then the state. It is
 * replaced in one step, and one process at a time may use it.
 */
public final class StateFile implements AutoCloseable {
  private static final byte[] MAGIC = "Verge watch\n".getBytes(StandardCharsets.US_ASCII);

  /** Rises whenever what a {@code save} method writes changes. */
  private static final int VERSION = 2;

  private static final int HEAD = MAGIC.length + 2 * Integer.BYTES;

  private final Path path;
  private final Path target;
  private final FileChannel lock;
  private byte @Nullable [] found;

  /** Checks the file, if there is one, before anything is made beside it. */
  public StateFile(Path path) {
    this.path = path;
    try {
      if (Files.exists(path)) {
        requireState();
      }
      target = Files.exists(path) ? path.toRealPath() : path;
      lock = FileChannel.open(beside("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      try {
        if (!DurableFiles.tryLock(lock)) {
          throw refuse("another watch is using it");
        }
        found = Files.exists(path) ? read() : null;
      } catch (IOException | RuntimeException e) {
        lock.close();
        throw e;
      }
    } catch (IOException e) {
      throw DurableFiles.cannot("use", path, e);
    }
  }

  private void requireState() throws IOException {
    if (!Files.isRegularFile(path)) {
      throw refuse("this is not a plain file");
    }
    try (var in = Files.newInputStream(path)) {
      if (!Arrays.equals(in.readNBytes(MAGIC.length), MAGIC)) {
        throw refuse("this is not a state that watch saved");
      }
    }
  }

  private byte[] read() throws IOException {
    try (var in = Files.newInputStream(path)) {
      ByteBuffer head = ByteBuffer.wrap(in.readNBytes(HEAD));
      byte[] state = in.readAllBytes();
      if (head.limit() == HEAD
          && (head.getInt(MAGIC.length) < 1 || head.getInt(MAGIC.length) > VERSION)) {
        throw refuse("the state is from a later release of Verge, or is damaged");
      }
      if (head.limit() < HEAD
          || head.getInt(HEAD - Integer.BYTES) != DurableFiles.checksum(state)) {
        throw refuse("the state is damaged or cut short");
      }
      return state;
    }
  }

  /** The file itself, if its name is a link. */
  public Path target() {
    return target;
  }

  /** The state that the file held at the start, once; null if there was none. */
  byte @Nullable [] takeFound() {
    byte[] state = found;
    found = null;
    return state;
  }

  VergeException refuse(String cause) {
    return new VergeException(path + ": " + cause + "; it is left as it is");
  }

  void write(byte[] state) {
    Path draft = beside("new");
    try {
      try {
        Files.deleteIfExists(draft);
        try (FileChannel out =
            FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
          ByteBuffer head = ByteBuffer.allocate(HEAD).put(MAGIC).putInt(VERSION);
          DurableFiles.write(out, head.putInt(DurableFiles.checksum(state)).array(), state);
        }
        DurableFiles.move(draft, target);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw DurableFiles.cannot("write", path, e);
    }
  }

  private Path beside(String suffix) {
    return target.resolveSibling(target.getFileName() + "." + suffix);
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
