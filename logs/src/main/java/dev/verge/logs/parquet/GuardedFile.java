package dev.verge.logs.parquet;

import dev.hardwood.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/** Stops the library where it would read nothing for ever: in a page that outruns its column. */
final class GuardedFile implements InputFile {
  private static final int MOST_EMPTY_READS = 100_000;

  private final InputFile file;
  private final AtomicInteger emptyReads = new AtomicInteger();

  GuardedFile(Path path) {
    file = InputFile.of(path);
  }

  @Override
  public void open() throws IOException {
    file.open();
  }

  @Override
  public ByteBuffer readRange(long offset, int length) throws IOException {
    if (length <= 0 && emptyReads.incrementAndGet() > MOST_EMPTY_READS) {
      throw new IOException("a page claims more bytes than its column has");
    }
    return file.readRange(offset, length);
  }

  @Override
  public long length() throws IOException {
    return file.length();
  }

  @Override
  public String name() {
    return file.name();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
