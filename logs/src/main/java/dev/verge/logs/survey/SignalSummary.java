package dev.verge.logs.survey;

import dev.verge.Type;
import dev.verge.logs.LogSurvey;
import dev.verge.logs.rows.CellConverter;
import dev.verge.logs.rows.RowBlock;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A running summary of one signal. */
final class SignalSummary {
  private static final int LISTED_TEXTS = 8;
  private static final int LONGEST_TEXT = 100;
  private static final Set<String> TRUTHS = Set.of("true", "false", "yes", "no", "on", "off");

  private final Set<String> texts = new LinkedHashSet<>();
  private final SignalEnvelope envelope = new SignalEnvelope();
  private long values;
  private long unknown;
  private long first = Long.MAX_VALUE;
  private long last = Long.MIN_VALUE;
  private long longestGap;
  private double min = Double.NaN;
  private double max = Double.NaN;
  private boolean whole = true;

  /** Counts a value that has only its time. */
  void add(long time) {
    longestGap = values++ > 0 && time > last ? Math.max(longestGap, time - last) : longestGap;
    first = Math.min(first, time);
    last = Math.max(last, time);
  }

  void add(RowBlock rows, int slot) {
    CellConverter cells = rows.slot(slot);
    for (int row = 0; row < rows.size(); row++) {
      if (cells.has(row)) {
        add(rows.time(row));
        String text = cells.text(row);
        double value = cells.real(row);
        if (text != null && texts.size() < LISTED_TEXTS) {
          texts.add(text.substring(0, Math.min(text.length(), LONGEST_TEXT)));
        }
        if (text != null && !cells.isLabelled()) {
          continue;
        }
        if (Double.isNaN(value)) {
          unknown++;
        } else {
          envelope.add(rows.time(row), value);
          min = min <= value ? min : value;
          max = max >= value ? max : value;
          whole &= value == Math.rint(value) && Double.isFinite(value);
        }
      }
    }
  }

  long values() {
    return values;
  }

  long first() {
    return first;
  }

  long last() {
    return last;
  }

  /** The type that the values suggest. One whole number alone does not make an {@code int}. */
  Type likelyType() {
    if (texts.isEmpty()) {
      return whole && min < max ? Type.INT : Type.REAL;
    }
    return texts.stream().allMatch(text -> TRUTHS.contains(text.toLowerCase(Locale.ROOT)))
        ? Type.BOOL
        : Type.TEXT;
  }

  LogSurvey.Entry entry(String name, Type type, @Nullable String unit, long end) {
    double rate =
        last > first ? (double) (values - 1) * 1e9 / ((double) last - (double) first) : Double.NaN;
    long gap = values == 0 ? 0 : Math.max(longestGap, end - last);
    return new LogSurvey.Entry(
        name, type, unit, values, unknown, rate, gap, min, max, List.copyOf(texts), envelope);
  }
}
