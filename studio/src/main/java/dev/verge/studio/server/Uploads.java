package dev.verge.studio.server;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The latest logs that pages have sent. Of the name that a log came with, only its ending is used.
 */
final class Uploads {
  private static final int KEPT = 16;
  private static final Pattern ENDING = Pattern.compile("(\\.[A-Za-z0-9]{1,8}){1,2}$");

  private final Path folder;
  private final long limit;
  private final LinkedHashMap<String, Path> files = new LinkedHashMap<>(KEPT, 1, true);

  Uploads(Path folder, long limit) {
    this.folder = folder;
    this.limit = limit;
  }

  /** Stores a log, and returns the word by which to ask for it. */
  String add(String name, InputStream content) throws IOException, RequestRefusal {
    String id = UUID.randomUUID().toString();
    Matcher ending = ENDING.matcher(name);
    Path file = folder.resolve(id + (ending.find() ? ending.group() : ""));
    boolean whole = false;
    try (OutputStream out = Files.newOutputStream(file)) {
      byte[] buffer = new byte[1 << 16];
      long size = 0;
      for (int read = content.read(buffer); read >= 0; read = content.read(buffer)) {
        size += read;
        if (size > limit) {
          throw new RequestRefusal(413, "the log is larger than the limit of " + limit + " bytes");
        }
        out.write(buffer, 0, read);
      }
      whole = true;
    } catch (IOException e) {
      throw new RequestRefusal(507, "the log cannot be kept in " + folder + ": " + e.getMessage());
    } finally {
      if (!whole) {
        Files.deleteIfExists(file);
      }
    }
    keep(id, file);
    return id;
  }

  private synchronized void keep(String id, Path file) throws IOException {
    files.put(id, file);
    if (files.size() > KEPT) {
      Files.deleteIfExists(files.pollFirstEntry().getValue());
    }
  }

  synchronized Optional<Path> find(String id) {
    return Optional.ofNullable(files.get(id));
  }
}
