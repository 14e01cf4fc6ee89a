package dev.verge.lang.syntax;

import dev.verge.VergeException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The text of one specification, with every line end as a line feed. */
public final class SourceText {
  /** The largest text that is read, in bytes or characters. */
  public static final int MAX_SIZE = 4 << 20;

  private final String name;
  private final String stored;
  private final String text;
  private final @Nullable Path file;

  private SourceText(String name, String text, @Nullable Path file) {
    if (text.length() > MAX_SIZE) {
      throw tooLarge(name);
    }
    this.name = name;
    stored = text;
    this.text = text.replace("\r\n", "\n").replace('\r', '\n').replace("\uFEFF", "");
    this.file = file;
  }

  /** Text that messages call {@code name}. Its imports are relative to the working directory. */
  public static SourceText of(String name, String text) {
    return new SourceText(name, text, null);
  }

  /** Text that stands for a file of that name in a folder, to which its imports are relative. */
  public static SourceText in(Path folder, String name, String text) {
    return new SourceText(name, text, folder.resolve(name));
  }

  /** A file in UTF-8. Its imports are relative to its folder. */
  public static SourceText read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_SIZE + 1);
      if (bytes.length > MAX_SIZE) {
        throw tooLarge(file.toString());
      }
      String text = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return new SourceText(file.toString(), text, file);
    } catch (NoSuchFileException e) {
      throw new VergeException(file + ": no such file", e);
    } catch (CharacterCodingException e) {
      throw new VergeException(file + ": the file is not in the UTF-8 encoding; save it so", e);
    } catch (IOException e) {
      throw new VergeException(file + ": cannot be read: " + e.getMessage(), e);
    }
  }

  /** A file from among copies of files by their paths or, failing that, read and added to them. */
  public static SourceText read(Path file, Map<String, String> copies) {
    String text = copies.computeIfAbsent(file.toString(), unused -> read(file).stored);
    return new SourceText(file.toString(), text, file);
  }

  public String name() {
    return name;
  }

  public String text() {
    return text;
  }

  /** The text with the line ends and the byte-order mark that it came with. */
  public String stored() {
    return stored;
  }

  /** The file that the text came from, if any. */
  public @Nullable Path file() {
    return file;
  }

  private static VergeException tooLarge(String name) {
    return new VergeException(name + ": larger than the limit of " + (MAX_SIZE >> 20) + " MiB");
  }
}
