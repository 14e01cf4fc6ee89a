package dev.verge.logs.formats;

import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.logs.LogOptions;
import dev.verge.logs.LogSurvey;
import dev.verge.logs.can.AscReader;
import dev.verge.logs.can.BlfReader;
import dev.verge.logs.can.CanBag;
import dev.verge.logs.can.CandumpReader;
import dev.verge.logs.can.CandumpStream;
import dev.verge.logs.can.FrameReader;
import dev.verge.logs.can.MeasurementStart;
import dev.verge.logs.csv.CsvReader;
import dev.verge.logs.excel.Workbook;
import dev.verge.logs.json.JsonFile;
import dev.verge.logs.json.JsonLines;
import dev.verge.logs.mcap.McapBag;
import dev.verge.logs.mdf.MdfBag;
import dev.verge.logs.memory.MemoryReader;
import dev.verge.logs.messages.Bag;
import dev.verge.logs.messages.MessageRows;
import dev.verge.logs.messages.ShiftedBag;
import dev.verge.logs.messages.StampedBag;
import dev.verge.logs.parquet.ParquetReader;
import dev.verge.logs.ros.MsgLibrary;
import dev.verge.logs.ros1.Ros1Bag;
import dev.verge.logs.rosbag.BagFolder;
import dev.verge.logs.rows.CompressedFiles;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.sqlite.SqliteBag;
import dev.verge.logs.survey.BagSurvey;
import dev.verge.logs.survey.TableSurvey;
import dev.verge.logs.text.BlockSplitter;
import dev.verge.logs.trace.TraceReader;
import dev.verge.logs.ulog.UlogBag;
import dev.verge.logs.values.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The formats of recordings. A format's libraries are loaded only when it is read. */
public enum LogFormat {
  TABLE(".csv .tsv"),
  /** A table too, but other things have this extension as well. */
  TEXT(".txt .dat"),
  JSON_LINES(".jsonl .ndjson"),
  JSON(".json"),
  TRACE(".trace"),
  PARQUET(".parquet"),
  WORKBOOK(".xlsx .xlsm"),
  /** One of {@link LogOptions#tables}, which is no file. */
  MEMORY(""),
  MCAP(".mcap"),
  SQLITE(".db3"),
  ROS1(".bag"),
  ULOG(".ulg"),
  CANDUMP(".log"),
  ASC(".asc"),
  BLF(".blf"),
  MDF(".mf4 .mdf"),
  ROSBAG("");

  private final String extensions;

  LogFormat(String extensions) {
    this.extensions = extensions;
  }

  /** The format that a file's extension names, or that of a bag's folder. */
  public static Optional<LogFormat> of(Path path) {
    if (Files.isDirectory(path)) {
      return BagFolder.isBag(path) ? Optional.of(ROSBAG) : Optional.empty();
    }
    // ROS 1's recorder takes this ending off a bag when it has finished.
    String name = CompressedFiles.plainName(path).replace(".bag.active", ".bag");
    for (LogFormat format : values()) {
      if (name.contains(".")
          && (format.extensions + " ").contains(name.substring(name.lastIndexOf('.')) + " ")) {
        return Optional.of(format);
      }
    }
    return Optional.empty();
  }

  /** The format of a path that must be a recording, or one of the options' tables. */
  public static LogFormat required(Path path, LogOptions options) {
    return options.tables().containsKey(path) ? MEMORY : required(path);
  }

  /** The format of a path that must be a recording. */
  public static LogFormat required(Path path) {
    Optional<LogFormat> format = of(path);
    if (format.isPresent()) {
      return format.get();
    }
    if (Files.isDirectory(path)) {
      throw new VergeException(path + ": the folder does not hold a ROS 2 bag");
    }
    String known =
        Stream.of(values())
            .map(each -> each.extensions)
            .filter(it -> !it.isEmpty())
            .collect(Collectors.joining(" "));
    throw new VergeException(
        path
            + (Files.exists(path)
                ? ": its format is not known; a log's name ends in one of " + known
                : ": no such file"));
  }

  /** How many bytes a recording takes on disk. */
  public long size(Path path) {
    return this == ROSBAG ? BagFolder.size(path) : path.toFile().length();
  }

  /** Opens a recording, and binds the columns that its header has. */
  public RowSource open(Path path, ReadSession reading) {
    return open(path, reading, 0);
  }

  /** Likewise. If the recording has a {@link #start}, its times may be made later by a shift. */
  public RowSource open(Path path, ReadSession reading, long shift) {
    try {
      if (this == PARQUET) {
        return ParquetReader.open(path, reading);
      } else if (this == MEMORY) {
        return new MemoryReader(
            Objects.requireNonNull(reading.options().tables().get(path)), reading);
      } else if (this == WORKBOOK) {
        return Workbook.open(path, reading);
      }
      return holdsMessages() ? openMessages(path, reading, shift) : openText(path, reading);
    } catch (Fault | IOException e) {
      throw reading.error(e);
    }
  }

  /**
   * If a recording counts time from the start of its measurement and says when that was, the
   * nanoseconds since 1970 in local time.
   */
  public OptionalLong start(Path path, LogOptions options) {
    if (this != ASC && this != BLF && this != MDF) {
      return OptionalLong.empty();
    }
    ReadSession reading = ReadSession.ofNothing(path.toString());
    try (InputStream in =
        this == ASC ? text(path, options, reading) : CompressedFiles.open(path, reading)) {
      return switch (this) {
        case ASC -> MeasurementStart.ofAsc(in);
        case BLF -> MeasurementStart.ofBlf(in);
        default -> MdfBag.start(path, reading);
      };
    } catch (Fault | IOException e) {
      throw reading.error(e);
    }
  }

  public LogSurvey survey(Path path, LogOptions options, Predicate<String> listed) {
    if (!holdsMessages()) {
      return TableSurvey.of(
          path.toString(), reading -> open(path, reading), types(path, options), options, listed);
    }
    ReadSession reading = ReadSession.ofNothing(path.toString());
    try (Bag bag = bag(path, new MsgLibrary(options.messagePaths()), options, reading)) {
      return BagSurvey.of(bag, reading, listed);
    } catch (Fault | IOException e) {
      throw reading.error(e);
    }
  }

  /** The types that a recording gives its variables. */
  public Map<String, Type> types(Path path, LogOptions options) {
    if (this != JSON && this != TRACE) {
      return Map.of();
    }
    ReadSession reading = ReadSession.ofNothing(path.toString());
    try (InputStream in = text(path, options, reading)) {
      return this == JSON
          ? JsonFile.types(in, reading)
          : TraceReader.types(new BlockSplitter(in, reading), reading);
    } catch (IOException e) {
      throw reading.error(e);
    }
  }

  /** Opens a live stream: candump's, JSON Lines if it starts with a brace, else a table. */
  public static RowSource follow(InputStream stream, ReadSession reading) {
    try {
      BlockSplitter blocks =
          new BlockSplitter(BlockSplitter.decode(stream, reading.options().encoding()), reading);
      if (!reading.options().databases().isEmpty() || CandumpStream.isCandump(blocks)) {
        return new CandumpStream(stream, blocks, reading);
      }
      return blocks.firstCharacter() == '{'
          ? JsonLines.open(blocks, reading)
          : CsvReader.open(blocks, reading);
    } catch (Fault fault) {
      throw reading.error(1, fault.reason());
    } catch (IOException e) {
      throw reading.error(e);
    }
  }

  private boolean holdsMessages() {
    return compareTo(MCAP) >= 0;
  }

  private RowSource openMessages(Path path, ReadSession reading, long shift) throws IOException {
    LogOptions options = reading.options();
    MsgLibrary library = new MsgLibrary(options.messagePaths());
    Bag bag = bag(path, library, options, reading);
    if (options.time() != null
        && (this == MCAP || this == SQLITE || this == ROS1 || this == ROSBAG)) {
      bag = new StampedBag(bag, () -> bag(path, library, options, reading.aside()), options.time());
    }
    try {
      return new MessageRows(shift == 0 ? bag : new ShiftedBag(bag, shift), reading);
    } catch (IOException | RuntimeException e) {
      bag.close();
      throw e;
    }
  }

  private Bag bag(Path path, MsgLibrary library, LogOptions options, ReadSession reading)
      throws IOException {
    return switch (this) {
      case MCAP -> new McapBag(path, library, reading);
      case SQLITE -> new SqliteBag(path, library, reading);
      case ROS1 -> new Ros1Bag(path, library, reading);
      case ULOG -> new UlogBag(path, reading);
      case CANDUMP, ASC, BLF -> new CanBag(pass -> frames(path, options, pass), options, reading);
      case MDF -> new MdfBag(path, options, reading);
      case ROSBAG ->
          BagFolder.open(
              path, part -> required(part).bag(part, library, options, reading), reading);
      default -> throw new Fault("it is not a file of a bag");
    };
  }

  private FrameReader frames(Path path, LogOptions options, ReadSession pass) throws IOException {
    if (this == BLF) {
      return new BlfReader(path, pass);
    }
    BlockSplitter lines = new BlockSplitter(text(path, options, pass), pass);
    return this == ASC ? new AscReader(lines, pass) : new CandumpReader(lines, pass);
  }

  private RowSource openText(Path path, ReadSession reading) throws IOException {
    InputStream in = text(path, reading.options(), reading);
    try {
      return switch (this) {
        case JSON_LINES -> JsonLines.open(new BlockSplitter(in, reading), reading);
        case JSON ->
            new JsonFile(() -> text(path, reading.options(), reading.aside()), in, reading);
        case TRACE ->
            TraceReader.open(
                new BlockSplitter(in, reading), types(path, reading.options()).keySet(), reading);
        default -> CsvReader.open(new BlockSplitter(in, reading), reading);
      };
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  private static InputStream text(Path path, LogOptions options, ReadSession reading)
      throws IOException {
    InputStream in = CompressedFiles.open(path, reading);
    try {
      return BlockSplitter.decode(in, options.encoding());
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }
}
