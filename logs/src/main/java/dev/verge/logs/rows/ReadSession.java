package dev.verge.logs.rows;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.lang.clock.ClockUse;
import dev.verge.logs.LogOptions;
import dev.verge.logs.ReadRequest;
import dev.verge.logs.TimeStyle;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.TimeParser;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One pass over one log: what is asked of it, and what its reader has found out so far. */
public final class ReadSession {
  /** How a log is read. */
  public enum Mode {
    /** A file, for a specification's inputs. */
    RECORDED,
    /** A stream, which must not be read ahead. */
    LIVE,
    /** A file, to describe it: cells may hold numbers or text. */
    SURVEY
  }

  /** A block starts with room for at most this many cells, and grows if it must. */
  private static final int MOST_CELLS_AHEAD = 1 << 20;

  private final String name;
  private final ReadRequest request;
  private final Map<Integer, Set<String>> modes;
  private final Mode mode;
  private final int[] allSlots;
  private final ColumnMatcher columns;
  private final List<Signal> signals;
  private final List<SetSlots> sets;
  private final StringCache spellings = new StringCache();
  private final AtomicLong bytesRead = new AtomicLong();
  private final Set<String> remarks = new LinkedHashSet<>();
  private volatile @Nullable String cutShort;
  private boolean namesComeLate;
  private boolean unsorted;
  private volatile boolean severalTopics;
  private Supplier<Extent> extent = () -> Extent.EMPTY;
  private boolean messages;
  private long listingStep;
  private String lineWord = "";

  public ReadSession(String name, ReadRequest request, Mode mode) {
    this.name = name;
    this.request = request;
    signals = SetSlots.columns(request.inputs());
    modes = modes(request, signals);
    this.mode = mode;
    if (mode == Mode.LIVE
        && (request.options().start() != null || request.options().end() != null)) {
      throw new VergeException("--start and --end are for recorded logs, and not for a stream");
    }
    columns = new ColumnMatcher(name, request, signals, mode == Mode.SURVEY);
    allSlots = IntStream.range(0, slots()).toArray();
    sets = SetSlots.of(this);
  }

  /** A pass that reads no input. */
  public static ReadSession ofNothing(String name) {
    ReadRequest nothing = new ReadRequest(List.of(), ClockUse.ORDER, LogOptions.defaults());
    return new ReadSession(name, nothing, Mode.RECORDED);
  }

  /** Another pass over this log, which reads no input and does not count as progress. */
  public ReadSession aside() {
    return ofNothing(name);
  }

  public String name() {
    return name;
  }

  public ReadRequest request() {
    return request;
  }

  public LogOptions options() {
    return request.options();
  }

  public Mode mode() {
    return mode;
  }

  public ColumnMatcher columns() {
    return columns;
  }

  /**
   * What each slot but the key's holds: the inputs, and then the identities and fields of the sets
   * that have a row for each object.
   */
  public List<Signal> signals() {
    return signals;
  }

  /** The sets of objects among the inputs. */
  public List<SetSlots> sets() {
    return sets;
  }

  /** The set that a slot holds; null if it holds single values. */
  public @Nullable SetSlots set(int slot) {
    for (int index = 0; index < sets.size(); index++) {
      if (sets.get(index).slot() == slot) {
        return sets.get(index);
      }
    }
    return null;
  }

  public int slots() {
    return signals.size() + (options().key() == null ? 0 : 1);
  }

  private static Map<Integer, Set<String>> modes(ReadRequest request, List<Signal> signals) {
    Map<Integer, Set<String>> bySlot = new HashMap<>();
    for (int slot = 0; slot < signals.size(); slot++) {
      List<String> names = request.modes().get(signals.get(slot).name());
      if (names != null) {
        bySlot.put(slot, new LinkedHashSet<>(names));
      }
    }
    return bySlot;
  }

  public Type type(int slot) {
    return slot < signals.size() ? signals.get(slot).type() : Type.TEXT;
  }

  public RowBlock newRows(int expected) {
    return newRows(allSlots, expected);
  }

  /** A block that has only some of the slots, in this order. */
  public RowBlock newRows(int[] chosen, int expected) {
    CellConverter[] slots = new CellConverter[chosen.length];
    int capacity = Math.min(expected, MOST_CELLS_AHEAD / (slots.length + 1));
    for (int index = 0; index < slots.length; index++) {
      int slot = chosen[index];
      slots[index] =
          new CellConverter(type(slot), mode == Mode.SURVEY, modes.get(slot), spellings, capacity);
      SetSlots set = set(slot);
      if (set != null) {
        slots[index].holdFrames(set.isArray());
      }
    }
    return new RowBlock(slots, capacity);
  }

  /** A row's key; empty if there is no key column, or the row has no value in it. */
  public String key(RowBlock rows, int row) {
    String key = options().key() == null ? null : rows.slot(slots() - 1).text(row);
    return key == null ? "" : key;
  }

  public TimeStyle timeStyle() {
    TimeParser times = columns.times();
    if (times != null) {
      return times.style();
    }
    return options().period().isPresent() ? TimeStyle.SECONDS : TimeStyle.INDEX;
  }

  public long bytesRead() {
    return bytesRead.get();
  }

  /** Counts progress through a file, and so is where an interrupt stops any reader of one. */
  public void addBytesRead(long count) {
    if (Thread.currentThread().isInterrupted()) {
      throw error("reading was interrupted");
    }
    bytesRead.addAndGet(count);
  }

  public Optional<String> cutShort() {
    return Optional.ofNullable(cutShort);
  }

  /** Records that the log stops too soon. The first report stands. */
  public void cutShort(String where) {
    if (cutShort == null) {
      cutShort = name + " is cut short: " + where;
    }
  }

  /** Records that part of the log is missing or damaged, which counts as its being cut short. */
  public void lostData(String where) {
    if (cutShort == null) {
      cutShort = name + " has lost data: " + where;
    }
  }

  /** What a survey should tell its user. */
  public Set<String> remarks() {
    return Collections.unmodifiableSet(remarks);
  }

  public void remark(String remark) {
    remarks.add(remark);
  }

  /** Whether columns may first appear anywhere in the log, and not only in its header. */
  public boolean namesComeLate() {
    return namesComeLate;
  }

  public void expectLateNames() {
    namesComeLate = true;
  }

  /** Whether the format stores rows out of order, and marks blocks with {@link RowBlock#settle}. */
  public boolean isUnsorted() {
    return unsorted;
  }

  public void expectUnsorted() {
    unsorted = true;
  }

  /** Whether the rows are messages, each of which says nothing of the other topics. */
  public boolean holdsMessages() {
    return messages || unsorted;
  }

  public void expectMessages() {
    messages = true;
  }

  /** For a table that lists one object after another, the usual time between frames; else 0. */
  public long listingStep() {
    return listingStep;
  }

  public void expectListing(long step) {
    listingStep = step;
  }

  /** Says how far the recording is known to reach on all its topics. */
  public void expectExtent(Supplier<Extent> soFar) {
    extent = soFar;
  }

  public void expectSeveralTopics() {
    severalTopics = true;
  }

  /** Empty for a table, whose rows tell all. */
  public Extent extent() {
    return extent.get();
  }

  public boolean hasSeveralTopics() {
    return severalTopics;
  }

  /** Whether a slot reads the rows' time, which every topic and table has. */
  public boolean isTime(int slot) {
    ColumnMatcher.Feed feed = columns.feed(slot);
    return feed != null && feed.isTime();
  }

  /** Those of some slots that tell one topic from another. */
  public int[] withoutTime(int[] slots) {
    return IntStream.of(slots).filter(slot -> !isTime(slot)).toArray();
  }

  /** The slots that have found a column so far, or whose fields have. */
  public BitSet boundSlots() {
    BitSet bound = new BitSet();
    IntStream.range(0, slots()).filter(slot -> columns.feed(slot) != null).forEach(bound::set);
    return bound;
  }

  /** Names what the format has in place of lines, such as "row". */
  public void countIn(String word) {
    lineWord = " " + word + " ";
  }

  public VergeException error(String cause) {
    return new VergeException(name + ": " + cause);
  }

  public VergeException error(long line, String cause) {
    return new VergeException(name + ":" + lineWord + line + ": " + cause);
  }

  /** Closes what reads this log. */
  public void close(Closeable reader) {
    try {
      reader.close();
    } catch (IOException e) {
      throw error(e);
    }
  }

  /** Names the log in a {@link Fault} or an {@link IOException}. */
  public VergeException error(Exception e) {
    String cause =
        switch (e) {
          case Fault fault -> fault.reason();
          case NoSuchFileException missing ->
              name.equals(missing.getFile()) ? "no such file" : "no file " + missing.getFile();
          case EOFException early -> "it ends before its first sample";
          case AccessDeniedException denied -> "permission denied";
          default -> "cannot be read: " + e.getMessage();
        };
    return new VergeException(name + ": " + cause, e);
  }
}
