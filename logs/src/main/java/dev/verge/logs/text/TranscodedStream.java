package dev.verge.logs.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Text in another encoding, as UTF-8. Each read gives what has arrived, and waits for no more.
 * Bytes that the encoding does not have become U+FFFD, which is refused in a name or cell in use.
 */
final class TranscodedStream extends PieceStream {
  private final Reader reader;
  private final char[] characters = new char[1 << 14];

  TranscodedStream(InputStream in, Charset encoding) {
    reader = new InputStreamReader(in, encoding);
  }

  @Override
  protected @Nullable ByteBuffer nextPiece() throws IOException {
    int count = reader.read(characters);
    return count < 0 ? null : StandardCharsets.UTF_8.encode(CharBuffer.wrap(characters, 0, count));
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
