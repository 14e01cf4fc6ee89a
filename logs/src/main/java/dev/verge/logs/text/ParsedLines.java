package dev.verge.logs.text;

import dev.verge.VergeException;
import dev.verge.logs.rows.ReadAheadQueue;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.text.BlockParser.Parsed;
import dev.verge.logs.values.Fault;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a text format. A file's blocks are parsed ahead on other threads, each on the guess
 * that it starts with a row. Where a row spans two blocks, the second is parsed again.
 */
public final class ParsedLines implements RowSource {
  /** While a row spans lines, no sample of a stream is checked, so it may not go on for long. */
  private static final int LONGEST_LIVE_ROW = 1 << 18;

  private final BlockSplitter blocks;
  private final BlockParser parser;
  private final ReadSession reading;
  private final ReadAheadQueue<TextBlock, Parsed> jobs;
  private long lines;
  private boolean hasRows;
  private @Nullable TextBlock unfinished;
  // Errors wait until the rows before them have been handed over.
  private @Nullable VergeException inRow;
  private @Nullable RuntimeException inStream;

  /** Starts after this many lines of header. */
  public ParsedLines(BlockSplitter blocks, BlockParser parser, ReadSession reading, long lines) {
    this.blocks = blocks;
    this.parser = parser;
    this.reading = reading;
    this.lines = lines;
    jobs = new ReadAheadQueue<>(parser::parse);
  }

  @Override
  public @Nullable RowBlock next() {
    if (inRow != null) {
      throw inRow;
    }
    readAhead();
    if (jobs.size() == 0) {
      end();
      return null;
    }
    TextBlock block = unfinished == null ? jobs.peek() : unfinished.join(jobs.peek());
    Parsed parsed = parse(block);
    unfinished = null;
    RowBlock rows = parsed.rows();
    rows.setLineBase(lines);
    lines += parsed.lines();
    hasRows |= rows.size() > 0;
    String fault = parsed.fault();
    if (parsed.cut() && hasRows && reading.mode() != ReadSession.Mode.LIVE) {
      reading.cutShort("line " + (lines + 1) + " breaks off");
    } else if (fault != null) {
      inRow = reading.error(lines + 1, fault);
    } else if (parsed.stop() == block.to()) {
      blocks.recycle(block);
    } else if (block.to() - parsed.stop()
        > (reading.mode() == ReadSession.Mode.LIVE
            ? LONGEST_LIVE_ROW
            : BlockSplitter.LONGEST_ROW)) {
      inRow = reading.error(lines + 1, parser.neverEnds());
    } else {
      unfinished = block.after(parsed.stop());
    }
    return rows;
  }

  private void end() {
    if (inStream != null) {
      throw inStream instanceof Fault fault ? reading.error(lines + 1, fault.reason()) : inStream;
    }
    if (unfinished != null && reading.cutShort().isEmpty()) {
      throw reading.error(lines + 1, parser.neverEnds());
    }
  }

  private void readAhead() {
    boolean parallel = hasRows && reading.mode() == ReadSession.Mode.RECORDED;
    int depth = parallel ? Math.min(16, 2 * Runtime.getRuntime().availableProcessors() + 2) : 1;
    try {
      TextBlock block;
      while (inStream == null && jobs.size() < depth && (block = blocks.next()) != null) {
        jobs.add(block);
      }
    } catch (Fault | VergeException e) {
      inStream = e;
    }
  }

  private Parsed parse(TextBlock block) {
    if (unfinished != null) {
      jobs.drop();
      return parser.parse(block);
    }
    try {
      return jobs.take();
    } catch (Fault interrupted) {
      throw reading.error(interrupted.reason());
    }
  }

  @Override
  public void close() {
    jobs.dropAll();
    blocks.close();
  }
}
