package dev.verge.logs.rows;

/**
 * How far a whole recording reaches, on all its topics, whether they are read or not.
 *
 * @param first the time of the earliest message; {@code Long.MAX_VALUE} if there is none
 * @param last the time of the latest message; {@code Long.MIN_VALUE} if there is none
 */
public record Extent(long first, long last, long messages) {
  public static final Extent EMPTY = new Extent(Long.MAX_VALUE, Long.MIN_VALUE, 0);

  /** The extent of this recording and another together. */
  public Extent plus(Extent other) {
    return new Extent(
        Math.min(first, other.first), Math.max(last, other.last), messages + other.messages);
  }

  /** Works out an extent from one message's time after another. */
  public static final class Counter {
    private long first = Long.MAX_VALUE;
    private long last = Long.MIN_VALUE;
    private long messages;

    public void add(long time) {
      first = Math.min(first, time);
      last = Math.max(last, time);
      messages++;
    }

    /** Lets something that is no message show how far the recording goes, once it has begun. */
    public void reach(long time) {
      last = messages > 0 ? Math.max(last, time) : last;
    }

    public Extent extent() {
      return new Extent(first, last, messages);
    }
  }
}
