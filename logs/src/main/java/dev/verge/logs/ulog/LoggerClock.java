package dev.verge.logs.ulog;

import dev.verge.lang.text.Spelling;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.TimeParser;
import java.util.BitSet;
import java.util.stream.Stream;

/**
 * Gives each message its time, in one pass over a file. That is its own stamp, unless the stamp is
 * outside the file's span or has stopped advancing. Such a message gets the time at which it was
 * written: the latest good stamp before it in the file.
 */
final class LoggerClock {
  /** How far behind the clock a stamp may be that does not advance on its topic's last. */
  private static final long MOST_LAG = TimeParser.SECOND / 10;

  /** So many messages of one topic at one borrowed time mean that nothing keeps the time. */
  private static final int MOST_AT_ONCE = 20;

  private final OwnSpan.Range span;
  private final BitSet leftOver;
  private final ReadSession reading;
  private final Track[] tracks;
  private long now;

  private static final class Track {
    long stamp = -1;
    long borrowed = -1;
    int atOnce;
  }

  /** Takes the topics whose first stamp is from an earlier boot, although it is in the span. */
  LoggerClock(OwnSpan.Range span, int topics, BitSet leftOver, ReadSession reading) {
    this.span = span;
    this.leftOver = leftOver;
    this.reading = reading;
    tracks = Stream.generate(Track::new).limit(topics).toArray(Track[]::new);
    now = span.from();
  }

  long now() {
    return now;
  }

  long time(UlogTopic topic, long stamp, boolean inUse) {
    Track track = tracks[topic.index()];
    long previous = track.stamp;
    boolean stale = leftOver.get(topic.index()) && (previous < 0 || stamp == previous);
    track.stamp = stamp;
    if (stamp >= span.from()
        && stamp <= span.to()
        && !(stale && stamp > now)
        && (stamp > previous || (stamp > 0 && now - stamp <= MOST_LAG))) {
      now = Math.max(now, stamp);
      return stamp;
    }
    track.atOnce = track.borrowed == now ? track.atOnce + 1 : 0;
    track.borrowed = now;
    if (track.atOnce == MOST_AT_ONCE && inUse) {
      reading.lostData(
          "the timestamps of "
              + Fault.quote(topic.name())
              + " are wrong, and no other topic tells the time after "
              + Spelling.seconds(now)
              + " s");
    }
    return now;
  }
}
