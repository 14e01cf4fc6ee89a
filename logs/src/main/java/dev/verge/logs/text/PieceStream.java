package dev.verge.logs.text;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A stream whose bytes are made a piece at a time. Each read gives no more than one piece. */
public abstract class PieceStream extends InputStream {
  private ByteBuffer piece = ByteBuffer.allocate(0);

  /** The next piece, which may be empty; null at the end. */
  protected abstract @Nullable ByteBuffer nextPiece() throws IOException;

  private boolean fill() throws IOException {
    for (ByteBuffer next; !piece.hasRemaining() && (next = nextPiece()) != null; ) {
      piece = next;
    }
    return piece.hasRemaining();
  }

  @Override
  public final int read() throws IOException {
    return fill() ? piece.get() & 0xFF : -1;
  }

  @Override
  public final int read(byte[] into, int offset, int length) throws IOException {
    int count = fill() ? Math.min(length, piece.remaining()) : -1;
    piece.get(into, offset, Math.max(0, count));
    return count;
  }
}
