package dev.verge.logs.can;

import dev.verge.logs.rows.ReadSession;
import java.io.Closeable;
import java.io.IOException;

/** One pass over a log's frames, in the order stored. */
public interface FrameReader extends Closeable {
  /** Reads the next event into a frame; false at the end. */
  boolean next(CanFrame frame) throws IOException;

  /** The line of the last event; 0 in a binary file. */
  default long line() {
    return 0;
  }

  /** Starts passes over one log. */
  interface Opener {
    FrameReader open(ReadSession pass) throws IOException;
  }
}
