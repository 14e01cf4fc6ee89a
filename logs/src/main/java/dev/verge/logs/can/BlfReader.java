package dev.verge.logs.can;

import dev.verge.lang.text.Spelling;
import dev.verge.logs.dbc.DbcMessage;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.values.Ascii;
import dev.verge.logs.values.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/** Vector's binary logging format: a stream of objects, each with a type and a time. */
public final class BlfReader implements FrameReader {
  private static final int CAN_MESSAGE = 1;
  private static final int CAN_MESSAGE_2 = 86;
  private static final int DRIVER_OVERRUN = 91;
  private static final int CAN_FD_MESSAGE = 100;
  private static final int CAN_FD_MESSAGE_64 = 101;
  private static final int RESTORE_POINT = 115;
  private static final int DATA_LOST = 125;

  private static final int SHORTEST_HEADER = 32;
  private static final int TEN_MICROSECONDS = 1;

  /** The direction of a frame that was only queued for sending. */
  private static final int REQUESTED = 2;

  private final BlfContainers containers;
  private final ReadSession reading;
  // The part of the stream that is at hand, with room for a word after it.
  private byte[] bytes = new byte[Long.BYTES];
  private int position;
  private int limit;

  public BlfReader(Path file, ReadSession reading) throws IOException {
    this.reading = reading;
    containers = new BlfContainers(file, reading);
  }

  @Override
  public boolean next(CanFrame frame) throws IOException {
    for (int padding = 0; has(BlfContainers.BASE_HEADER); ) {
      if (number(position, 4) != BlfContainers.OBJECT) {
        if (padding++ == BlfContainers.MOST_PADDING) {
          throw BlfContainers.noObject();
        }
        position++;
        continue;
      }
      long size = number(position + 8, 4);
      if (size > BlfContainers.LARGEST || size < BlfContainers.BASE_HEADER) {
        throw BlfContainers.wrongSize(size);
      }
      if (!has((int) size)) {
        break;
      }
      int start = position;
      position += (int) size;
      padding = 0;
      if (number(start + 12, 4) != RESTORE_POINT) {
        read(start, frame);
        return true;
      }
    }
    for (; position < limit; position++) {
      if (bytes[position] == 'L') {
        reading.cutShort("its last object breaks off");
      }
    }
    return false;
  }

  /** Whether so many bytes follow the position, which may move in the buffer. */
  private boolean has(int count) throws IOException {
    while (limit - position < count) {
      byte[] more = containers.next();
      if (more == null) {
        return false;
      }
      if (position > 0) {
        System.arraycopy(bytes, position, bytes, 0, limit - position);
        limit -= position;
        position = 0;
      }
      if (limit + more.length + Long.BYTES > bytes.length) {
        bytes = Arrays.copyOf(bytes, 2 * limit + more.length + Long.BYTES);
      }
      System.arraycopy(more, 0, bytes, limit, more.length);
      limit += more.length;
    }
    return true;
  }

  /** The unsigned number in some bytes. */
  private long number(int at, int count) {
    return Ascii.word(bytes, at) & (-1L >>> (Long.SIZE - Byte.SIZE * count));
  }

  private static long time(long flags, long stamp) {
    long unit = flags == TEN_MICROSECONDS ? 10_000 : 1;
    if (stamp < 0 || stamp > Long.MAX_VALUE / unit) {
      throw new Fault("it is damaged: an object's time is out of range");
    }
    return stamp * unit;
  }

  /** Reads the object that lies between an index and the position. */
  private void read(int start, CanFrame frame) {
    int headerSize = (int) number(start + 4, 2);
    if (headerSize < SHORTEST_HEADER || headerSize > position - start) {
      throw new Fault("it is damaged: an object has a header of " + headerSize + " bytes");
    }
    frame.time = time(number(start + 16, 4), number(start + 24, 8));
    frame.hasData = false;
    int type = (int) number(start + 12, 4);
    int body = start + headerSize;
    switch (type) {
      case CAN_MESSAGE, CAN_MESSAGE_2, CAN_FD_MESSAGE -> {
        boolean flexible = type == CAN_FD_MESSAGE;
        int data = body + (flexible ? 20 : 8);
        require(data, frame);
        frame.setChannel((int) number(body, 2));
        frame.hasData = (bytes[body + 2] & 0x80) == 0 && (bytes[body + 2] & 0xF) != REQUESTED;
        copy(body, data, flexible ? number(body + 14, 1) : Math.min(8, number(body + 3, 1)), frame);
      }
      case CAN_FD_MESSAGE_64 -> {
        int data = body + 40;
        require(data, frame);
        frame.setChannel((int) number(body, 1));
        frame.hasData = (bytes[body + 12] & 0x10) == 0 && bytes[body + 34] != REQUESTED;
        // Some writers count more bytes than they store. Those are not known, rather than zero.
        long extension = number(body + 35, 1);
        long end = extension == 0 ? position : Math.min(position, start + extension);
        copy(body, data, Math.clamp(end - data, 0, number(body + 2, 1)), frame);
      }
      case DRIVER_OVERRUN, DATA_LOST ->
          reading.lostData("the logger overflowed at " + Spelling.seconds(frame.time) + " s");
      default -> {}
    }
  }

  private void copy(int body, int data, long length, CanFrame frame) {
    frame.id = (int) number(body + 4, 4) & (DbcMessage.EXTENDED | 0x1FFF_FFFF);
    frame.length = (int) Math.min(length, CanFrame.LONGEST);
    require(data + frame.length, frame);
    System.arraycopy(bytes, data, frame.data, 0, frame.length);
  }

  private void require(int end, CanFrame frame) {
    if (end > position) {
      throw new Fault(
          "the frame at " + Spelling.seconds(frame.time) + " s is damaged: it is too short");
    }
  }

  @Override
  public void close() throws IOException {
    containers.close();
  }
}
