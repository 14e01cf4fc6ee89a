package dev.verge.engine.clock;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.StateCopy;
import dev.verge.engine.state.Stateful;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The clock of a recording of several topics, which runs on while a requirement's own topics are
 * silent. A run that is one table needs none of this, since each of its rows is a sample.
 *
 * <p>Nodes start and stop apart, so the first and the last second count towards no silence. A live
 * run cannot know its last second until it reports.
 */
public final class RecordingClock implements Stateful {
  /** The length of those first and last stretches, in nanoseconds. */
  public static final long EDGE = 1_000_000_000;

  private boolean known;
  private boolean severalTopics;
  private long start;
  private long end;
  private long messages;
  private long rows;
  private long silenceFrom = Long.MIN_VALUE;
  private long silenceUntil = Long.MAX_VALUE;
  private Set<String> timeInputs = Set.of();

  /** Takes what is known of a recorded log. Its samples must be judged a second behind that end. */
  public void set(RecordingSpan span) {
    known = true;
    severalTopics = span.severalTopics();
    start = span.start();
    end = span.end();
    messages = span.messages();
    timeInputs = span.timeInputs();
    silenceFrom = severalTopics ? start + EDGE : Long.MIN_VALUE;
    silenceUntil = severalTopics ? end - EDGE : Long.MAX_VALUE;
  }

  /** Notes a live row. */
  public void tick(long time) {
    start = rows == 0 && !known ? time : start;
    end = rows++ == 0 ? time : Math.max(end, time);
  }

  /** Takes what a live run knows of its recording before a row. It does not know the end. */
  public void expect(RecordingSpan span) {
    start = rows == 0 && !known ? span.start() : Math.min(start, span.start());
    known = true;
    severalTopics = span.severalTopics();
    messages = span.messages();
    timeInputs = span.timeInputs();
    silenceFrom = severalTopics ? start + EDGE : Long.MIN_VALUE;
  }

  /** How many live rows there have been. */
  public long rows() {
    return rows;
  }

  /** Takes up a live run that was saved without this clock. */
  public void resume(long first, long last, long count) {
    StateCopy.of(new RecordingClock()).restore(this);
    start = first;
    end = last;
    rows = count;
  }

  /** Whether the start and the end are known here. If not, they are those of the samples. */
  public boolean isKnown() {
    return known;
  }

  public boolean hasSeveralTopics() {
    return severalTopics;
  }

  public long start() {
    return start;
  }

  public long end() {
    return end;
  }

  public long messages() {
    return Math.max(messages, rows);
  }

  /** The time from which silence counts. */
  public long silenceFrom() {
    return silenceFrom;
  }

  /** The time up to which silence counts, as far as that is known while samples are judged. */
  public long silenceUntil() {
    return silenceUntil;
  }

  /** Whether an input is the time of the messages, and so no sensor. */
  public boolean isTime(String input) {
    return timeInputs.contains(input);
  }

  @Override
  public void transfer(StateChannel channel) {
    severalTopics = channel.pass(severalTopics);
    known = channel.pass(known);
    start = channel.pass(start);
    end = channel.pass(end);
    messages = channel.pass(messages);
    rows = channel.pass(rows);
    silenceFrom = channel.pass(silenceFrom);
    int count = channel.passCount(timeInputs.size());
    if (count > 0) {
      @Nullable Object[] names = Arrays.copyOf(timeInputs.stream().sorted().toArray(), count);
      channel.passAll(names);
      timeInputs = Arrays.stream(names).map(String::valueOf).collect(Collectors.toSet());
    } else if (!timeInputs.isEmpty()) {
      timeInputs = Set.of();
    }
  }
}
