package dev.verge.logs.survey;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.lang.clock.ClockUse;
import dev.verge.logs.LogOptions;
import dev.verge.logs.LogSurvey;
import dev.verge.logs.ReadRequest;
import dev.verge.logs.order.RowFinisher;
import dev.verge.logs.rows.ColumnMatcher;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.values.ColumnHeading;
import dev.verge.logs.values.DecodedText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Describes a log that has rows and columns. */
public final class TableSurvey {
  private static final int MOST_COLUMNS = 5_000;

  private TableSurvey() {}

  /** A pass that reads these columns, whatever they hold. */
  static ReadSession reading(String name, List<String> columns, LogOptions options) {
    List<Signal> inputs =
        columns.stream().map(column -> Signal.ofColumn(column, Type.REAL)).toList();
    return new ReadSession(
        name,
        new ReadRequest(inputs, ClockUse.ORDER, options.withKey(null)),
        ReadSession.Mode.SURVEY);
  }

  /** Takes a way to open the log, which is read once for its names and once for its values. */
  public static LogSurvey of(
      String name,
      Function<ReadSession, RowSource> opener,
      Map<String, Type> types,
      LogOptions options,
      Predicate<String> listed) {
    List<String> found =
        names(reading(name, List.of(), options), opener).stream().filter(listed).toList();
    List<String> names = found.subList(0, Math.min(found.size(), MOST_COLUMNS));
    ReadSession reading = reading(name, names, options);
    if (found.size() > MOST_COLUMNS) {
      reading.remark(
          "only its first "
              + MOST_COLUMNS
              + " columns are listed; a pattern after the log's name picks others");
    }
    SignalSummary all = new SignalSummary();
    List<SignalSummary> tallies = Stream.generate(SignalSummary::new).limit(names.size()).toList();
    long backwards = 0;
    try (RowSource reader = opener.apply(reading)) {
      RowSource source = new RowFinisher(reader, reading, false);
      for (RowBlock rows; (rows = source.next()) != null; ) {
        for (int row = 0; row < rows.size(); row++) {
          backwards += rows.time(row) < all.last() ? 1 : 0;
          all.add(rows.time(row));
        }
        for (int slot = 0; slot < names.size(); slot++) {
          tallies.get(slot).add(rows, slot);
        }
      }
    }
    if (all.values() == 0) {
      throw reading.error("it has no samples");
    }
    List<LogSurvey.Entry> signals = new ArrayList<>();
    for (int slot = 0; slot < names.size(); slot++) {
      ColumnMatcher.Feed feed = reading.columns().feed(slot);
      SignalSummary tally = tallies.get(slot);
      Type type = types.getOrDefault(names.get(slot), tally.likelyType());
      LogSurvey.Entry entry =
          tally.entry(
              names.get(slot), type, feed == null ? null : feed.heading().unit(), all.last());
      if (entry.values() > entry.unknown() || !isOnlyAPlace(entry.name(), names)) {
        signals.add(entry);
      }
    }
    if (Stream.concat(names.stream(), signals.stream().flatMap(it -> it.texts().stream()))
        .anyMatch(DecodedText::isGarbled)) {
      reading.remark("it has " + DecodedText.ADVICE);
    }
    List<String> notes = new ArrayList<>(reading.remarks());
    reading.cutShort().ifPresent(notes::add);
    if (backwards > 0 && SetDeclarations.tableIdentity(signals).isEmpty()) {
      notes.add(backwards + " of its rows go back in time; checking it needs --key or --reorder");
    }
    return new LogSurvey(
        reading.timeStyle(),
        reading.columns().time().map(ColumnHeading::name).orElse(null),
        all.values(),
        all.first(),
        all.last(),
        signals,
        notes);
  }

  /**
   * Whether a name with no known value is an element that no list has, or a parent that was null.
   */
  private static boolean isOnlyAPlace(String name, List<String> names) {
    return name.matches(".*\\[[1-9]\\d*].*")
        || names.stream()
            .anyMatch(other -> other.startsWith(name + "/") || other.startsWith(name + "["));
  }

  private static List<String> names(ReadSession reading, Function<ReadSession, RowSource> opener) {
    try (RowSource source = opener.apply(reading)) {
      while (reading.namesComeLate() && source.next() != null) {
        // Each block may add names.
      }
    }
    String time = reading.columns().time().map(ColumnHeading::name).orElse("");
    return reading.columns().names().stream()
        .filter(column -> !column.equals(time) && !column.isBlank())
        .toList();
  }
}
