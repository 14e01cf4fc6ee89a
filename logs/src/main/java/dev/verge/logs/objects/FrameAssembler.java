package dev.verge.logs.objects;

import dev.verge.Frame;
import dev.verge.lang.text.Spelling;
import dev.verge.logs.rows.CellConverter;
import dev.verge.logs.rows.ColumnMatcher;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.rows.SetSlots;
import dev.verge.logs.values.Fault;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Joins the rows of one time, in a table with a row for each object, into one row with a frame. A
 * frame is complete when a later time comes for its key, or the input ends.
 */
public final class FrameAssembler {
  /** In a table listed by object, a gap of so many usual steps ends even an object that returns. */
  private static final int LONG_GAP = 10;

  private final ReadSession reading;
  private final boolean alone;
  private final SetSlots[] sets;
  private final int[] partSlots;

  /** The plain inputs that this log must not feed, as their columns are fields of objects. */
  private final int[] ceded;

  private final Map<String, OpenFrame> open = new LinkedHashMap<>();
  private long latest = Long.MIN_VALUE;

  /** One key's row in the making. */
  private final class OpenFrame {
    final RowBlock row = reading.newRows(1);
    final SetSlots.@Nullable Builder[] frames = new SetSlots.Builder[sets.length];
    final SetSlots.@Nullable Builder[] before = new SetSlots.Builder[sets.length];
    long time = Long.MIN_VALUE;
    long timeBefore = Long.MIN_VALUE;
    long heard;
    @Nullable String lastIdentity;
    boolean crowded;
  }

  /** Unless the log is read {@code alone}, its rows are in order of time across all keys. */
  public FrameAssembler(ReadSession reading, boolean alone) {
    this.reading = reading;
    this.alone = alone;
    sets = reading.sets().stream().filter(set -> !set.isArray()).toArray(SetSlots[]::new);
    partSlots = Arrays.stream(sets).flatMapToInt(set -> IntStream.of(set.partSlots())).toArray();
    ceded =
        IntStream.range(0, reading.request().inputs().size())
            .filter(slot -> !alone && reading.set(slot) == null && isField(slot))
            .toArray();
    IntStream.of(ceded).forEach(reading.columns()::unbind);
  }

  private boolean isField(int slot) {
    ColumnMatcher.Feed feed = reading.columns().feed(slot);
    return feed != null
        && !feed.isTime()
        && Arrays.stream(sets)
            .filter(set -> reading.columns().feed(set.slot()) != null)
            .flatMapToInt(set -> IntStream.of(set.partSlots()))
            .mapToObj(reading.columns()::feed)
            .anyMatch(part -> part != null && part.heading().name().equals(feed.heading().name()));
  }

  /** Whether a log is asked for a set that has a row for each object. */
  public static boolean isNeeded(ReadSession reading) {
    return reading.sets().stream().anyMatch(set -> !set.isArray());
  }

  /** A recording's rows, which are in order of time, with its frames put together. */
  public static RowSource of(RowSource source, ReadSession reading, boolean alone) {
    if (!isNeeded(reading)) {
      return source;
    }
    FrameAssembler assembler = new FrameAssembler(reading, alone);
    return new RowSource() {
      private boolean ended;

      @Override
      public @Nullable RowBlock next() {
        if (ended) {
          return null;
        }
        RowBlock rows = source.next();
        ended = rows == null;
        RowBlock done = reading.newRows(16);
        if (rows == null) {
          assembler.release(Long.MAX_VALUE, done);
        } else {
          assembler.add(rows, 0, done);
        }
        return done;
      }
    };
  }

  /** Takes rows that came at a time of some wall clock, and adds those that are complete. */
  public void add(RowBlock rows, long now, RowBlock done) {
    String key = null;
    OpenFrame frame = null;
    for (int row = 0; row < rows.size(); row++) {
      String next = reading.key(rows, row);
      if (frame == null || !next.equals(key)) {
        key = next;
        frame = open.computeIfAbsent(key, unused -> new OpenFrame());
        frame.heard = now;
      }
      if (!alone && rows.time(row) > latest) {
        latest = rows.time(row);
        release(Long.MAX_VALUE, done);
      }
      try {
        add(frame, rows, row, done);
      } catch (Fault fault) {
        boolean sorted = reading.isUnsorted() || reading.options().reorder().isPresent();
        throw sorted
            ? reading.error("at time " + Spelling.seconds(rows.time(row)) + ": " + fault.reason())
            : reading.error(rows.line(row), fault.reason());
      }
    }
  }

  private void add(OpenFrame frame, RowBlock rows, int row, RowBlock done) {
    long time = rows.time(row);
    boolean late = time < frame.time || (time == frame.time && frame.row.size() == 0);
    String identity = sets[0].identity(rows, row);
    if (late) {
      // Part of a frame would make the other objects leave, so only the plain inputs are checked.
      refuseListing(frame, identity);
      clearParts(rows, row);
      done.add(rows, row);
      return;
    }
    if (time > frame.time) {
      close(frame, done);
      frame.time = time;
    }
    frame.lastIdentity = identity;
    boolean framed = false;
    for (int set = 0; set < sets.length; set++) {
      framed |= addObject(frame, set, rows, row);
    }
    clearParts(rows, row);
    if (frame.row.size() == 0) {
      frame.row.add(rows, row);
      return;
    }
    int differing = frame.row.disagreement(rows, row);
    if (differing < 0) {
      frame.row.absorb(rows, row);
    } else if (framed) {
      String input = reading.signals().get(differing).name();
      throw new Fault(
          "'%s' differs between the rows of one frame; if each object has its own, make it a field of '%s'"
              .formatted(input, sets[0].signal().name()));
    } else {
      done.add(frame.row, 0);
      frame.row.dropLast();
      frame.row.add(rows, row);
    }
  }

  /** Returns whether the row is part of a frame of the set. */
  private boolean addObject(OpenFrame frame, int index, RowBlock rows, int row) {
    SetSlots set = sets[index];
    boolean empty = set.identity(rows, row) == null;
    if (empty
        && (reading.holdsMessages() || (!alone && reading.columns().feed(set.slot()) == null))) {
      return false;
    }
    SetSlots.Builder builder = frame.frames[index];
    if (builder == null) {
      if (reading.columns().times() == null && !reading.holdsMessages()) {
        throw new Fault("a table of objects needs a time column, to tell its frames apart");
      }
      SetSlots.Builder before = frame.before[index];
      builder = set.new Builder(before == null ? 1 : before.frame().size());
      builder.frame().setSparse(reading.listingStep() > 0);
      frame.frames[index] = builder;
    }
    if (!empty) {
      builder.add(rows, row);
      frame.crowded |= builder.frame().size() > 1;
    }
    return true;
  }

  private void clearParts(RowBlock rows, int row) {
    for (int slot : partSlots) {
      rows.slot(slot).clear(row);
    }
    for (int slot : ceded) {
      rows.slot(slot).clear(row);
    }
  }

  private void refuseListing(OpenFrame frame, @Nullable String identity) {
    if (!frame.crowded
        && !reading.holdsMessages()
        && !Objects.equals(identity, frame.lastIdentity)) {
      throw new Fault(
          "the time goes back at a new object, so the table seems to list one object after another;"
              + " 'verge check' reads such a table, but a stream must be in order of time");
    }
  }

  private void close(OpenFrame frame, RowBlock done) {
    if (frame.row.size() == 0) {
      return;
    }
    if (followsGap(frame)) {
      int row = done.add(done.size() + 1);
      done.setTime(row, frame.timeBefore + reading.listingStep());
      for (int set = 0; set < sets.length; set++) {
        if (frame.frames[set] != null) {
          Frame empty = new Frame(sets[set].signal());
          empty.setSparse(true);
          done.slot(sets[set].slot()).setFrame(row, empty);
        }
      }
      if (reading.options().key() != null) {
        done.slot(reading.slots() - 1).set(row, reading.key(frame.row, 0));
      }
    }
    copy(frame, done);
    frame.row.dropLast();
    frame.timeBefore = frame.time;
    System.arraycopy(frame.frames, 0, frame.before, 0, sets.length);
    Arrays.fill(frame.frames, null);
  }

  /** A table that is listed by object has no rows while there is no object. */
  private boolean followsGap(OpenFrame frame) {
    long step = reading.listingStep();
    SetSlots.Builder before = frame.before[0];
    SetSlots.Builder after = frame.frames[0];
    if (step == 0
        || before == null
        || after == null
        || (!alone && reading.options().key() != null)) {
      return false;
    }
    long gap = frame.time - frame.timeBefore;
    return gap - step > step / 2 && (gap / LONG_GAP > step || !before.overlaps(after));
  }

  private void copy(OpenFrame frame, RowBlock into) {
    into.add(frame.row, 0);
    for (int set = 0; set < sets.length; set++) {
      SetSlots.Builder builder = frame.frames[set];
      if (builder != null) {
        into.slot(sets[set].slot()).setFrame(into.size() - 1, builder.frame());
      }
    }
  }

  /** Completes the frames whose last row came no later than a time of the wall clock. */
  public void release(long heardBy, RowBlock done) {
    for (OpenFrame frame : open.values()) {
      if (frame.heard <= heardBy) {
        close(frame, done);
      }
    }
  }

  /** The frames that are not complete, a row each. */
  public RowBlock unfinished() {
    RowBlock rows = reading.newRows(open.size());
    for (OpenFrame frame : open.values()) {
      if (frame.row.size() > 0) {
        copy(frame, rows);
      }
    }
    return rows;
  }

  /** Goes on with what {@link #unfinished} gave, as if it had just come. */
  public void resume(RowBlock rows, long now) {
    for (int row = 0; row < rows.size(); row++) {
      OpenFrame frame = new OpenFrame();
      open.put(reading.key(rows, row), frame);
      frame.time = rows.time(row);
      frame.heard = now;
      frame.crowded = true;
      for (int set = 0; set < sets.length; set++) {
        CellConverter cells = rows.slot(sets[set].slot());
        Frame begun = cells.frame(row);
        if (begun != null) {
          SetSlots.Builder builder = sets[set].new Builder(begun.size());
          builder.resume(begun);
          frame.frames[set] = builder;
          cells.clear(row);
        }
      }
      frame.row.add(rows, row);
    }
  }
}
