package dev.verge.brokers;

/**
 * Estimates how many messages waited at a broker that does not show what it drops. Pings divide the
 * stream into rounds. A slow round means that reading stood still: the process was paused, checking
 * was held up, or the network is too slow. All that comes from then until a quick, almost empty
 * round may have waited. So may that part of any one round which the sockets could not have held.
 */
public final class BacklogGauge {
  /** Mosquitto queues 1,000 for a client by default, and the Foxglove bridge 1,024. */
  private static final int MOST_WAITING = 900;

  private static final long SLOW_ROUND = 1_000_000_000;
  private static final long SHORTEST_ROUND = 10_000_000;

  /** No more than a broker sends ahead of its acknowledgements. */
  private static final int FEW = 10;

  private static final int QUIET_ROUNDS = 10;

  // In bytes: what the sockets hold at least, what they do in a burst, and what is worth a ping.
  private static final int LEAST_BUFFERED = 64 << 10;
  private static final int BURST_BUFFERED = 256 << 10;
  private static final int LONG_ROUND = 32 << 10;

  /** How a message is sent. */
  public enum Flow {
    /** Its loss would show in another way. */
    COVERED,
    /** It waits in the broker's queue until earlier ones are acknowledged. */
    WINDOWED,
    /** It waits there only if the sockets are full. */
    STREAMED
  }

  private long streamed;
  private boolean hurried;
  private long roundStart;
  private long inRound;
  private long waited;
  private boolean behind;
  private int lastRounds;
  private int quietRounds;
  private long drained;

  public BacklogGauge(long now) {
    roundStart = now;
  }

  /** Counts a message of so many bytes, and says whether a queue may have overflowed with it. */
  public boolean overflows(Flow flow, int size, long now) {
    inRound++;
    behind |= now - roundStart > SLOW_ROUND;
    streamed += flow == Flow.STREAMED ? size : 0;
    boolean queued =
        switch (flow) {
          case COVERED -> false;
          case WINDOWED -> behind;
          case STREAMED -> streamed > (behind ? LEAST_BUFFERED : BURST_BUFFERED);
        };
    return queued && ++waited == MOST_WAITING;
  }

  /** Says once a round that it should end now, lest a fast stream be taken for a backlog. */
  public boolean needsPing() {
    boolean due = !hurried && !behind && streamed > LONG_ROUND;
    hurried |= due;
    return due;
  }

  /** Ends a round, and says how many messages it had. The watch may be {@code ending}. */
  public long endRound(long now, boolean ending) {
    // Two answers may come together, and then say nothing of the time between them.
    boolean quiet = inRound < FEW && now - roundStart > SHORTEST_ROUND;
    // The first such round may have begun before the end.
    if (ending && lastRounds++ > 0) {
      drained += inRound;
      quietRounds = quiet ? quietRounds + 1 : inRound < FEW ? quietRounds : 0;
    }
    long messages = inRound;
    behind = now - roundStart > SLOW_ROUND || (behind && !quiet);
    waited = behind ? waited : 0;
    streamed = behind ? streamed : 0;
    hurried = false;
    roundStart = now;
    inRound = 0;
    return messages;
  }

  /** Whether, since the end, the stream has fallen quiet or brought more than a queue holds. */
  public boolean seemsDrained() {
    return quietRounds >= QUIET_ROUNDS || drained > 2 * MOST_WAITING;
  }

  public boolean isBehind() {
    return behind;
  }
}
