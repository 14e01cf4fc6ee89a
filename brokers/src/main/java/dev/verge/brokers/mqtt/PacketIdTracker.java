package dev.verge.brokers.mqtt;

import dev.verge.brokers.DurableFiles;
import java.util.LinkedHashMap;
import java.util.Map;

/** What the broker's numbers show: messages that it sends again, and messages that it dropped. */
final class PacketIdTracker {
  /** More than lose their acknowledgement at once, and far fewer than there are numbers. */
  private static final int REMEMBERED = 16_384;

  private static final int NUMBERS = 65_535;
  private static final int PROOF = 16;

  private final Map<Integer, Long> recent = new LinkedHashMap<>();
  private int last;
  private boolean trusted;
  // How many numbers have followed on in this connection; negative once one has gone back.
  private long inSequence;

  /** Notes a message, and says whether the one with its number lately was just the same. */
  boolean repeats(ReceivedPacket packet) {
    long print =
        (long) DurableFiles.checksum(packet.payload()) << 32
            ^ Integer.toUnsignedLong(packet.topic().hashCode());
    Long before = recent.remove(packet.id());
    recent.put(packet.id(), print);
    if (recent.size() > REMEMBERED) {
      recent.remove(recent.keySet().iterator().next());
    }
    return before != null && before == print;
  }

  /**
   * How many numbers were left out before this one. Mosquitto numbers a message before it finds the
   * client's queue full, and says nothing else of dropping it.
   */
  int skipped(int id) {
    int gap = last == 0 ? 0 : Math.floorMod(id - last - 1, NUMBERS);
    last = id;
    // Some brokers hand out the lowest free number; those show nothing.
    if (gap > NUMBERS - REMEMBERED) {
      inSequence = Long.MIN_VALUE;
    }
    return inSequence++ >= PROOF || trusted ? gap : 0;
  }

  /** Says that the broker is Mosquitto, whose numbers need no proof that they follow on. */
  void trust() {
    trusted = true;
  }

  /** Starts a connection, and forgets the old session unless the broker has kept it. */
  void reconnect(boolean resumed) {
    last = 0;
    trusted = false;
    inSequence = 0;
    if (!resumed) {
      recent.clear();
    }
  }
}
