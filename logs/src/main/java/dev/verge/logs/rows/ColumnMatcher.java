package dev.verge.logs.rows;

import dev.verge.Signal;
import dev.verge.lang.clock.ClockUse;
import dev.verge.lang.units.MeasureUnit;
import dev.verge.logs.ColumnBinding;
import dev.verge.logs.LogOptions;
import dev.verge.logs.ReadRequest;
import dev.verge.logs.values.ColumnHeading;
import dev.verge.logs.values.DecodedText;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.TimeParser;
import dev.verge.logs.values.UnitConversion;
import dev.verge.logs.values.Units;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides which of one log's columns feeds each slot, and which holds the time. */
public final class ColumnMatcher {
  /** The position of a column that the log does not have. */
  public static final int ABSENT = -1;

  private static final int MOST_NAMES = 20_000;

  private final String log;
  private final ReadRequest request;
  private final List<Signal> signals;
  private final boolean lenient;
  private final List<String> wanted = new ArrayList<>();
  private final List<String> folded = new ArrayList<>();
  private final @Nullable Feed[] feeds;

  /**
   * By slot, the folded name of a JSON null that it lies under, while nothing has been seen there.
   */
  private final Map<Integer, String> presumed = new HashMap<>();

  private final Set<String> names = new LinkedHashSet<>();
  private @Nullable ColumnHeading time;
  private @Nullable TimeParser times;
  private OptionalLong assumedUnit = OptionalLong.empty();

  /**
   * What feeds a slot.
   *
   * @param isTime whether the slot takes each row's time, in seconds, and no cell
   */
  public record Feed(ColumnHeading heading, boolean isTime, @Nullable UnitConversion conversion) {
    /** Gives a cell the row's time, if it takes that, and the input's unit. */
    public void finish(RowBlock rows, int row, int slot) {
      if (isTime) {
        rows.slot(slot).setSeconds(row, rows.time(row));
      }
      if (conversion != null) {
        rows.slot(slot).convert(row, conversion);
      }
    }
  }

  ColumnMatcher(String log, ReadRequest request, List<Signal> signals, boolean lenient) {
    this.signals = signals;
    this.log = log;
    this.request = request;
    this.lenient = lenient;
    for (Signal input : signals) {
      wanted.add(((Signal.Column) input.source()).name());
    }
    if (request.options().key() != null) {
      wanted.add(request.options().key());
    }
    for (String name : wanted) {
      folded.add(ColumnHeading.fold(name));
    }
    feeds = new Feed[wanted.size()];
  }

  /** The name that each slot asks for. */
  public List<String> wanted() {
    return Collections.unmodifiableList(wanted);
  }

  /** The same, each as its {@link ColumnHeading#fold}. */
  public List<String> folded() {
    return Collections.unmodifiableList(folded);
  }

  /** How to read the times; null if the log has none. */
  public @Nullable TimeParser times() {
    return times;
  }

  /** The nanoseconds that 1 stands for in the time column; a second, if that holds no numbers. */
  public long numberUnit() {
    return times != null && times.holdsNumbers() ? times.unit() : TimeParser.SECOND;
  }

  /** Whether the times are numbers, and their heading gives no unit. */
  public boolean hasBareNumbers() {
    return times != null && time != null && times.holdsNumbers() && TimeColumn.unit(time).isEmpty();
  }

  /** Gives the nanoseconds that 1 stands for, should the time column's heading not say. */
  public void assumeUnit(long nanos) {
    assumedUnit = OptionalLong.of(nanos);
  }

  public synchronized @Nullable Feed feed(int slot) {
    if (feeds[slot] == null && presumed.containsKey(slot)) {
      return new Feed(new ColumnHeading(wanted.get(slot), wanted.get(slot), null), false, null);
    }
    return feeds[slot];
  }

  /**
   * Lets a slot count as fed although its parent has only ever been null. Once the parent shows
   * fields, and not this one, the name is more likely misspelt.
   */
  public synchronized void presume(int slot, String parent) {
    if (feeds[slot] == null
        && !presumed.containsKey(slot)
        && names.stream().noneMatch(name -> ColumnHeading.fold(name).startsWith(parent))) {
      presumed.put(slot, parent);
    }
  }

  /** Takes a slot's column away from it. */
  public synchronized void unbind(int slot) {
    feeds[slot] = null;
  }

  /** The names that the log is known to have. */
  public synchronized List<String> names() {
    return List.copyOf(names);
  }

  /** The time column, if the log has one. */
  public Optional<ColumnHeading> time() {
    return Optional.ofNullable(time);
  }

  /** Finds the time among a table's columns, and returns its position or {@link #ABSENT}. */
  public int bindTime(List<ColumnHeading> headings) {
    LogOptions options = request.options();
    String name = options.time();
    int column = name == null ? TimeColumn.find(headings) : match(name, headings);
    if (column != ABSENT) {
      ColumnHeading heading = TimeColumn.withSuffixUnit(headings.get(column));
      if (options.period().isPresent()) {
        throw new Fault(
            "--period is for logs without times, but this one has the column "
                + Fault.quote(heading.name())
                + "; to ignore that, add --time none");
      }
      boolean unitMatters = request.clockUse() != ClockUse.ORDER;
      for (String input : folded) {
        unitMatters |= !lenient && heading.resembles(input);
      }
      requireDecoded(heading);
      String given = options.timeUnit();
      OptionalLong unit =
          given == null ? TimeColumn.unit(heading) : OptionalLong.of(TimeColumn.givenUnit(given));
      bindTime(
          heading,
          new TimeParser(unit.isPresent() ? unit : assumedUnit, unitMatters)
              .inOrder(options.dateOrder()));
    } else if (name != null && !name.equals(TimeColumn.NONE)) {
      throw new Fault(
          noColumn(name, "--time", headings.stream().map(ColumnHeading::name).toList()));
    } else if (options.period().isEmpty() && request.clockUse() == ClockUse.UNITS) {
      throw new Fault(
          "there is no time column, but the specification has a bound with a unit;"
              + " name the column with --time, or give the time between samples with --period");
    }
    return column;
  }

  /** Says that a format stamps its rows itself. Inputs can read the stamps under the heading. */
  public void bindTime(ColumnHeading heading, TimeParser stamps) {
    time = heading;
    times = stamps;
  }

  /** For each slot, the position of its column; {@link #ABSENT} if none is to be read for it. */
  public synchronized int[] bind(List<ColumnHeading> headings) {
    Map<String, List<Integer>> alike = new HashMap<>();
    for (int column = 0; column < headings.size(); column++) {
      ColumnHeading heading = headings.get(column);
      note(heading.name());
      for (String name :
          List.of(ColumnHeading.fold(heading.base()), ColumnHeading.fold(heading.name()))) {
        List<Integer> columns = alike.computeIfAbsent(name, unused -> new ArrayList<>());
        if (columns.isEmpty() || columns.getLast() != column) {
          columns.add(column);
        }
      }
    }
    int[] columns = new int[feeds.length];
    for (int slot = 0; slot < feeds.length; slot++) {
      int column =
          choose(wanted.get(slot), headings, alike.getOrDefault(folded.get(slot), List.of()));
      ColumnHeading heading = column == ABSENT ? null : headings.get(column);
      if (time != null
          && isNumeric(slot)
          && (heading == null
              ? time.resembles(folded.get(slot))
              : heading.name().equals(time.name()))) {
        feeds[slot] = new Feed(time, true, conversion(slot, time, "s"));
        column = ABSENT;
      } else if (heading != null) {
        feeds[slot] = feedFrom(slot, heading);
      }
      columns[slot] = column;
    }
    return columns;
  }

  /** Binds a name that first appears after {@link #bind}, and returns the slots that it feeds. */
  public synchronized int[] bindLate(ColumnHeading heading, boolean[] settled) {
    note(heading.name());
    List<Integer> slots = new ArrayList<>();
    for (int slot = 0; slot < feeds.length; slot++) {
      Feed feed = feeds[slot];
      if (feed != null && !feed.isTime && feed.heading.name().equals(heading.name())) {
        slots.add(slot);
      } else if (!settled[slot] && heading.resembles(folded.get(slot))) {
        if (feed != null) {
          throw ambiguous(wanted.get(slot), feed.heading, heading);
        }
        feeds[slot] = feedFrom(slot, heading);
        slots.add(slot);
      }
    }
    return slots.stream().mapToInt(Integer::intValue).toArray();
  }

  /** Records a name that is not bound, for suggestions. */
  public synchronized void note(String name) {
    String refusal = request.forbidden().get(name);
    if (refusal != null) {
      throw new Fault("there is a column " + Fault.quote(name) + ", so at " + refusal);
    }
    if (!presumed.isEmpty()) {
      presumed.values().removeIf(ColumnHeading.fold(name)::startsWith);
    }
    if (names.size() < MOST_NAMES) {
      names.add(name);
    }
  }

  public synchronized List<ColumnBinding> bindings() {
    List<ColumnBinding> bindings = new ArrayList<>();
    for (int slot = 0; slot < signals.size(); slot++) {
      Signal input = signals.get(slot);
      Feed feed = feed(slot);
      if (feed != null) {
        String unit = feed.isTime ? "s" : feed.heading.unit();
        String target = feed.conversion == null ? null : input.unit();
        bindings.add(new ColumnBinding(input.name(), log, feed.heading.name(), unit, target));
      }
    }
    return bindings;
  }

  /** A fault in one slot's cell, with the name of its column. */
  public Fault inSlot(int slot, Fault fault) {
    Feed feed = feed(slot);
    String name = feed == null ? wanted.get(slot) : feed.heading.name();
    return new Fault("column " + Fault.quote(name) + ": " + fault.reason());
  }

  /** Says that no column feeds an input's slot. */
  public String noColumn(int slot) {
    return noColumn(wanted.get(slot), "the input '" + signals.get(slot).name() + "'", names());
  }

  /** That sentence, for each input that nothing has fed so far. */
  public List<String> absences() {
    return IntStream.range(0, request.inputs().size())
        .filter(slot -> feed(slot) == null)
        .mapToObj(this::noColumn)
        .toList();
  }

  /** Says that a name is not among a log's names, and which of those are near it. */
  public static String noColumn(String name, String user, List<String> names) {
    return "no column "
        + Fault.quote(name)
        + " for "
        + user
        + ColumnSuggestions.of(name, names)
        + (names.stream().anyMatch(ColumnMatcher::isUndecoded)
            ? " (its names have " + DecodedText.ADVICE + ")"
            : "");
  }

  /** Read as UTF-8, UTF-16 with no byte-order mark has zeros between its letters. */
  private static boolean isUndecoded(String name) {
    return DecodedText.isGarbled(name) || name.indexOf(0) >= 0;
  }

  private void requireDecoded(ColumnHeading heading) {
    if (!lenient) {
      DecodedText.refuseGarbled(heading.name());
      DecodedText.refuseGarbled(Objects.requireNonNullElse(heading.unit(), ""));
    }
  }

  private int match(String name, List<ColumnHeading> headings) {
    List<Integer> alike = new ArrayList<>();
    for (int column = 0; column < headings.size(); column++) {
      if (headings.get(column).resembles(ColumnHeading.fold(name))) {
        alike.add(column);
      }
    }
    return choose(name, headings, alike);
  }

  /** The one column with exactly this name, else the one that is like it. */
  private int choose(String name, List<ColumnHeading> headings, List<Integer> alike) {
    List<Integer> exact = new ArrayList<>(alike);
    exact.removeIf(column -> !headings.get(column).name().equals(name));
    List<Integer> found = exact.isEmpty() ? alike : exact;
    if (found.size() > 1 && !lenient) {
      throw ambiguous(name, headings.get(found.get(0)), headings.get(found.get(1)));
    }
    return found.isEmpty() ? ABSENT : found.getFirst();
  }

  private static Fault ambiguous(String name, ColumnHeading one, ColumnHeading other) {
    return new Fault(
        Fault.quote(name)
            + " could be the column "
            + Fault.quote(one.name())
            + " or "
            + Fault.quote(other.name())
            + "; give the exact name");
  }

  private boolean isNumeric(int slot) {
    return slot < signals.size() && signals.get(slot).type().isNumeric();
  }

  private Feed feedFrom(int slot, ColumnHeading column) {
    String target = isNumeric(slot) ? signals.get(slot).unit() : null;
    boolean unitMatters =
        target != null || (isNumeric(slot) && request.si().containsKey(signals.get(slot).name()));
    requireDecoded(unitMatters ? column : new ColumnHeading(column.name(), column.base(), null));
    ColumnHeading heading = target == null ? column : column.withSuffixLike(target);
    if (isNumeric(slot) && target == null) {
      requireSi(signals.get(slot).name(), column);
    }
    return new Feed(heading, false, conversion(slot, heading, heading.unit()));
  }

  /** Refuses a column in another unit, if its input must be in SI and so would be misread. */
  private void requireSi(String input, ColumnHeading column) {
    String why = request.si().get(input);
    if (why == null) {
      return;
    }
    ColumnHeading heading = column;
    for (String motion : List.of("m", "m/s", "m/s^2", "rad", "rad/s")) {
      heading = heading.withSuffixLike(motion);
    }
    String unit = heading.unit();
    String si = unit == null ? null : MeasureUnit.siInPlaceOf(unit).orElse(null);
    if (si != null) {
      throw new Fault(
          "column %s has the unit %s, but %s \"%s\""
              .formatted(Fault.quote(column.name()), unit, why, si));
    }
  }

  private @Nullable UnitConversion conversion(
      int slot, ColumnHeading heading, @Nullable String unit) {
    String target = isNumeric(slot) ? signals.get(slot).unit() : null;
    try {
      return unit == null || target == null ? null : Units.conversion(unit, target);
    } catch (Fault fault) {
      throw new Fault("column " + Fault.quote(heading.name()) + ": " + fault.reason());
    }
  }
}
