package dev.verge.engine.signal;

import dev.verge.Context;
import dev.verge.Rational;
import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.term.CellColumns;
import dev.verge.engine.term.Cells;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An input that is the latest context report with a tag, for the location that another input names.
 */
public final class ContextFeed implements ColumnStage {
  private final Context context;
  private final String tag;
  private final long expires;
  private final InputState inputs;
  private final Cells cells;
  private final int cell;
  private final int locationCell;
  private final InputPort port;

  // What the last look-up found stands until one of these changes.
  private long reports = -1;
  private long locationWord;
  private @Nullable Object locationObject;
  private long validUntil;
  private long reportedAt = Long.MIN_VALUE;

  // The text that was read last, and its value. Runs that share a monitor look up at each sample.
  private @Nullable String parsed;
  private long parsedWord;
  private @Nullable Object parsedObject;

  /** {@code locationCell} is -1 if reports from any location count. */
  public ContextFeed(
      Context context, String tag, InputState inputs, Cells cells, int cell, int locationCell) {
    this.context = context;
    this.tag = tag;
    this.inputs = inputs;
    this.cells = cells;
    this.cell = cell;
    this.locationCell = locationCell;
    port = inputs.port(cell);
    expires = port.signal().expires().orElse(Signal.NEVER);
  }

  @Override
  public void sample(long time) {
    boolean moved =
        locationCell >= 0
            && (cells.words[locationCell] != locationWord
                || !Objects.equals(cells.objects[locationCell], locationObject));
    if (moved || time > validUntil || context.size() != reports) {
      lookUp(time);
    }
  }

  @Override
  public int[] writes() {
    return new int[] {cell};
  }

  @Override
  public void sample(CellColumns columns) {
    for (int from = 0, stay = 0, to; from < columns.size(); from = to) {
      if (locationCell < 0) {
        stay = columns.size();
      } else if (from == stay) {
        stay = columns.nextChange(locationCell, from, columns.size());
        columns.load(locationCell, from);
      }
      sample(columns.time(from));
      to = columns.time(stay - 1) <= validUntil ? stay : from + 1;
      while (to < stay && columns.time(to) <= validUntil) {
        to++;
      }
      columns.fill(cell, from, to);
    }
  }

  private void lookUp(long time) {
    reports = context.size();
    validUntil = Long.MAX_VALUE;
    cells.forget(cell);
    String location = null;
    if (locationCell >= 0) {
      locationWord = cells.words[locationCell];
      locationObject = cells.objects[locationCell];
      Object place = cells.exact(locationCell);
      if (place == null) {
        return;
      }
      location =
          place instanceof Double real && real == Math.rint(real)
              ? Long.toString(real.longValue())
              : place.toString();
    }
    NavigableMap<Long, String> timeline = context.reports(tag, location);
    Long next = timeline.higherKey(time);
    validUntil = next == null ? Long.MAX_VALUE : next - 1;
    Map.Entry<Long, String> latest = timeline.floorEntry(time);
    if (latest == null || time - latest.getKey() > expires) {
      return;
    }
    if (expires != Signal.NEVER) {
      validUntil = Math.min(validUntil, latest.getKey() + expires);
    }
    set(latest.getValue());
    if (latest.getKey() != reportedAt) {
      reportedAt = latest.getKey();
      inputs.reported(cell, reportedAt);
    }
  }

  private void set(String text) {
    if (text.equals(parsed)) {
      cells.words[cell] = parsedWord;
      cells.objects[cell] = parsedObject;
    } else {
      parse(text);
      parsed = text;
      parsedWord = cells.words[cell];
      parsedObject = cells.objects[cell];
    }
  }

  private void parse(String text) {
    String word = text.strip().toLowerCase(Locale.ROOT);
    if (port.signal().type() == Type.TEXT) {
      port.set(text);
    } else if (word.equals("true") || word.equals("false")) {
      port.set(word.equals("true"));
    } else if (!word.isEmpty() && !word.equals("nan")) {
      try {
        port.set(Rational.of(new BigDecimal(word)));
      } catch (NumberFormatException e) {
        throw new VergeException(
            "the context report '"
                + tag
                + "' is \""
                + text
                + "\", but the input '"
                + port.signal().name()
                + "' needs a number",
            e);
      }
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    reportedAt = channel.pass(reportedAt);
    reports = -1;
  }
}
