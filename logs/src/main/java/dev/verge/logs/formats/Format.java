package dev.verge.logs.formats;

import dev.verge.Specification.ClockUse;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.logs.LogOptions;
import dev.verge.logs.Request;
import dev.verge.logs.csv.Csv;
import dev.verge.logs.json.JsonFile;
import dev.verge.logs.json.JsonLines;
import dev.verge.logs.rows.Compressed;
import dev.verge.logs.rows.Reading;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.text.Block;
import dev.verge.logs.text.Blocks;
import dev.verge.logs.trace.Trace;
import dev.verge.logs.values.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The formats of recordings. A format's classes are loaded only when it is read. */
public enum Format {
  TABLE(".csv", ".tsv"),
  JSON_LINES(".jsonl", ".ndjson"),
  JSON(".json"),
  TRACE(".trace");

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> extensions;

  Format(String... extensions) {
    this.extensions = List.of(extensions);
  }

  /** The format that a path's extension names, if any. */
  public static Optional<Format> of(Path path) {
    String name = Compressed.plainName(path);
    for (Format format : values()) {
      if (format.extensions.contains(name.substring(Math.max(0, name.lastIndexOf('.'))))) {
        return Optional.of(format);
      }
    }
    return Optional.empty();
  }

  /** The format of a path that must be a recording. */
  public static Format required(Path path) {
    Optional<Format> format = of(path);
    if (format.isPresent()) {
      return format.get();
    }
    String known =
        Stream.of(values())
            .flatMap(each -> each.extensions.stream())
            .collect(Collectors.joining(" "));
    throw new VergeException(
        path
            + (Files.exists(path)
                ? ": its format is not known; a log's name ends in one of " + known
                : ": no such file"));
  }

  /** Opens a recording, and binds the columns that its header has. */
  public RowSource open(Path path, Reading reading) {
    try {
      InputStream in = text(path, reading);
      try {
        return switch (this) {
          case TABLE -> Csv.open(new Blocks(in, reading), reading);
          case JSON_LINES -> JsonLines.open(new Blocks(in, reading), reading);
          case JSON -> new JsonFile(() -> text(path, aside(path)), in, reading);
          case TRACE -> Trace.open(new Blocks(in, reading), types(path).keySet(), reading);
        };
      } catch (IOException | RuntimeException e) {
        in.close();
        throw e;
      }
    } catch (Fault fault) {
      throw reading.error(fault.reason());
    } catch (IOException e) {
      throw reading.error(e);
    }
  }

  /** The types that a recording gives its variables. */
  public Map<String, Type> types(Path path) {
    if (this != JSON && this != TRACE) {
      return Map.of();
    }
    Reading reading = aside(path);
    try (InputStream in = text(path, reading)) {
      return this == JSON
          ? JsonFile.types(in, reading)
          : Trace.types(new Blocks(in, reading), reading);
    } catch (IOException e) {
      throw reading.error(e);
    }
  }

  /** Opens a live stream: JSON Lines if it starts with a brace, else a table. */
  public static RowSource follow(InputStream stream, Reading reading) {
    try {
      Blocks blocks = new Blocks(Blocks.decode(stream), reading);
      Block top = blocks.next();
      for (Block more;
          top != null
              && top.firstCharacter() < 0
              && top.length() < 1 << 16
              && (more = blocks.next()) != null; ) {
        top = top.join(more);
      }
      if (top != null) {
        blocks.putBack(top);
      }
      return top != null && top.firstCharacter() == '{'
          ? JsonLines.open(blocks, reading)
          : Csv.open(blocks, reading);
    } catch (Fault fault) {
      throw reading.error(1, fault.reason());
    } catch (IOException e) {
      throw reading.error(e);
    }
  }

  private static InputStream text(Path path, Reading reading) throws IOException {
    InputStream in = Compressed.open(path, reading);
    try {
      return Blocks.decode(in);
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  /** A pass that reads no input, and does not count as progress. */
  private static Reading aside(Path path) {
    Request nothing = new Request(List.of(), ClockUse.ORDER, LogOptions.defaults());
    return new Reading(path.toString(), nothing, Reading.Mode.RECORDED);
  }
}
