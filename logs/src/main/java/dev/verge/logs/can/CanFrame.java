package dev.verge.logs.can;

import java.util.stream.IntStream;

/** One event on a bus. A reader fills the same object again for each. */
public final class CanFrame {
  /** The most bytes in a CAN FD frame. */
  public static final int LONGEST = 64;

  /** The usual channels' names, so that a frame makes no string. */
  private static final String[] CHANNELS =
      IntStream.range(0, 256).mapToObj(Integer::toString).toArray(String[]::new);

  public long time;

  /** False for error frames, remote frames and all else, of which only the time is set. */
  public boolean hasData;

  /** An interface such as {@code can0}, or a channel's number. */
  public String bus = "";

  /** As in {@link dev.verge.logs.dbc.DbcMessage#id}. */
  public int id;

  public final byte[] data;
  public int length;

  public CanFrame() {
    this(LONGEST);
  }

  CanFrame(int capacity) {
    data = new byte[capacity];
  }

  /** Sets the bus to a numbered channel. */
  public void setChannel(int channel) {
    bus = channel >= 0 && channel < CHANNELS.length ? CHANNELS[channel] : "" + channel;
  }
}
