package dev.verge.logs;

import dev.verge.Type;
import dev.verge.logs.survey.SignalEnvelope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a recording holds. Times are in nanoseconds.
 *
 * @param timeColumn the name of the column that gives the times, if a column does
 * @param samples how many rows or messages there are
 * @param notes what could not be read, and whether the recording is cut short
 */
public record LogSurvey(
    TimeStyle timeStyle,
    @Nullable String timeColumn,
    long samples,
    long start,
    long end,
    List<Entry> signals,
    List<String> notes) {
  /**
   * One signal.
   *
   * @param name what a specification calls it
   * @param values how many values it has, the unknown ones included
   * @param unknown how many of them are NaN or the like
   * @param rate values a second, from its first to its last; NaN if those are at one time
   * @param longestGap the longest time between two of its values, or from its last to the end
   * @param min its least number; NaN if it has none
   * @param max its greatest number; NaN if it has none
   * @param texts the first few different texts that it has
   */
  public record Entry(
      String name,
      Type type,
      @Nullable String unit,
      long values,
      long unknown,
      double rate,
      long longestGap,
      double min,
      double max,
      List<String> texts,
      SignalEnvelope envelope) {}
}
