package dev.verge.engine.state;

import dev.verge.VergeException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * State as bytes that another process can restore: a magic number, the format's version, whose
 * state it is, the values as {@link SnapshotWords}, a hash of their layout, and a checksum of all
 * that.
 */
public final class Snapshot {
  /** Rises whenever what a {@code transfer} method passes changes; see docs/development.md. */
  public static final int VERSION = 2;

  private static final int MAGIC = 0x8956_5247;
  private static final int HEAD = Integer.BYTES + Short.BYTES + Long.BYTES;
  private static final int TAIL = 2 * Integer.BYTES;

  /** What a {@code transfer} method throws to refuse a snapshot for a reason of its own. */
  public static final class Refusal extends VergeException {
    private static final long serialVersionUID = 1;

    public Refusal(String message) {
      super(message);
    }
  }

  private Snapshot() {}

  /** Saves state, for whatever has the same {@code identity}. */
  public static byte[] save(Stateful source, long identity) {
    StateChannel channel = new StateChannel(StateChannel.Purpose.SNAPSHOT);
    channel.save(source);
    return encode(channel.words, channel.size, channel.layout(), identity);
  }

  /** The snapshot of the first so many words. */
  static byte[] encode(long[] words, int size, int layout, long identity) {
    byte[] bytes = SnapshotWords.encode(words, size, HEAD, TAIL);
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    buffer.putInt(MAGIC).putShort((short) VERSION).putLong(identity);
    buffer.position(bytes.length - TAIL).putInt(layout).putInt(checksum(bytes));
    return bytes;
  }

  /**
   * Restores what {@link #save} gave.
   *
   * @throws VergeException if it is refused; the target is then as it was
   */
  public static void restore(byte[] bytes, Stateful target, long identity) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    if (bytes.length < Integer.BYTES || buffer.getInt() != MAGIC) {
      throw new VergeException("this is not a snapshot of a monitor");
    }
    if (bytes.length < HEAD + TAIL
        || buffer.getInt(bytes.length - Integer.BYTES) != checksum(bytes)) {
      throw new VergeException("the snapshot is damaged or cut short: its checksum is wrong");
    }
    int version = Short.toUnsignedInt(buffer.getShort());
    if (version > VERSION) {
      throw new VergeException(
          "the snapshot is from a later release of Verge: its format is "
              + version
              + ", and this release reads up to "
              + VERSION);
    }
    if (buffer.getLong() != identity) {
      throw new VergeException(
          "the snapshot is of another specification, or of this one with other constants or"
              + " sampling options");
    }
    StateChannel channel = new StateChannel(StateChannel.Purpose.SNAPSHOT);
    long[] words = SnapshotWords.decode(bytes, HEAD, bytes.length - TAIL);
    channel.load(words, words.length);
    restoreOrRefuse(
        channel,
        version,
        buffer.getInt(bytes.length - TAIL),
        target,
        "the snapshot is of this specification, but was saved by a build of Verge that lays out its"
            + " state otherwise");
  }

  /** Restores values if they have that layout, and else leaves the target as it was. */
  static void restoreOrRefuse(
      StateChannel channel, int version, int layout, Stateful target, String refusal) {
    StateCopy before = StateCopy.of(target);
    try {
      channel.restore(target, version);
      StateChannel.require(channel.layout() == layout);
    } catch (RuntimeException e) {
      before.restore(target);
      throw e instanceof Refusal ? e : new VergeException(refusal, e);
    }
  }

  /** Whether some bytes claim to be a snapshot of version 1. */
  public static boolean isOfFirstRelease(byte[] bytes) {
    return bytes.length >= HEAD && ByteBuffer.wrap(bytes).getShort(Integer.BYTES) == 1;
  }

  /** The first value in a snapshot of that identity; -1 if the bytes are none. */
  public static long firstValue(byte[] bytes, long identity) {
    boolean fits =
        bytes.length > HEAD + TAIL && ByteBuffer.wrap(bytes).getLong(HEAD - Long.BYTES) == identity;
    return fits ? SnapshotWords.decode(bytes, HEAD, HEAD + 1)[0] : -1;
  }

  private static int checksum(byte[] bytes) {
    CRC32C sum = new CRC32C();
    sum.update(bytes, 0, bytes.length - Integer.BYTES);
    return (int) sum.getValue();
  }
}
