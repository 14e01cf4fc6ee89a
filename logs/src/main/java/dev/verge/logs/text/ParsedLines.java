package dev.verge.logs.text;

import dev.verge.VergeException;
import dev.verge.logs.rows.Reading;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.rows.Rows;
import dev.verge.logs.text.BlockParser.Parsed;
import dev.verge.logs.values.Fault;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a text format. A file's blocks are parsed ahead on other threads, each on the guess
 * that it starts with a row. Where a row spans two blocks, the second is parsed again.
 */
public final class ParsedLines implements RowSource {
  /** While a row spans lines, no sample of a stream is judged, so it may not go on for long. */
  private static final int LONGEST_LIVE_ROW = 1 << 18;

  private final Blocks blocks;
  private final BlockParser parser;
  private final Reading reading;
  private final Deque<Job> jobs = new ArrayDeque<>();
  private long lines;
  private boolean hasRows;
  private @Nullable Block unfinished;
  // Errors wait until the rows before them have been handed over.
  private @Nullable VergeException inRow;
  private @Nullable RuntimeException inStream;

  private record Work(BlockParser parser, Block block) implements Callable<Parsed> {
    @Override
    public Parsed call() {
      return parser.parse(block);
    }
  }

  private record Job(Block block, FutureTask<Parsed> task) {}

  /** Starts after this many lines of header. */
  public ParsedLines(Blocks blocks, BlockParser parser, Reading reading, long lines) {
    this.blocks = blocks;
    this.parser = parser;
    this.reading = reading;
    this.lines = lines;
  }

  @Override
  public @Nullable Rows next() {
    if (inRow != null) {
      throw inRow;
    }
    readAhead();
    Job job = jobs.poll();
    if (job == null) {
      end();
      return null;
    }
    Block block = unfinished == null ? job.block : unfinished.join(job.block);
    Parsed parsed = unfinished == null ? await(job) : parser.parse(block);
    unfinished = null;
    Rows rows = parsed.rows();
    rows.setLineBase(lines);
    lines += parsed.lines();
    hasRows |= rows.size() > 0;
    String fault = parsed.fault();
    if (parsed.cut() && hasRows && reading.mode() != Reading.Mode.LIVE) {
      reading.cutShort("line " + (lines + 1) + " breaks off");
    } else if (fault != null) {
      inRow = reading.error(lines + 1, fault);
    } else if (parsed.stop() == block.to()) {
      blocks.recycle(block);
    } else if (block.to() - parsed.stop()
        > (reading.mode() == Reading.Mode.LIVE ? LONGEST_LIVE_ROW : Blocks.LONGEST_ROW)) {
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
    boolean parallel = hasRows && reading.mode() == Reading.Mode.RECORDED;
    int depth = parallel ? Math.min(16, 2 * Runtime.getRuntime().availableProcessors() + 2) : 1;
    try {
      Block block;
      while (inStream == null && jobs.size() < depth && (block = blocks.next()) != null) {
        Job job = new Job(block, new FutureTask<>(new Work(parser, block)));
        if (!jobs.isEmpty()) {
          ForkJoinPool.commonPool().execute(job.task);
        }
        jobs.add(job);
      }
    } catch (Fault | VergeException e) {
      inStream = e;
    }
  }

  /** Parses here if no other thread has begun, and parses later blocks rather than wait. */
  private Parsed await(Job job) {
    job.task.run();
    for (var later = jobs.iterator(); !job.task.isDone() && later.hasNext(); ) {
      later.next().task.run();
    }
    try {
      return job.task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw reading.error("reading was interrupted");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IllegalStateException(e.getCause());
    }
  }

  @Override
  public void close() {
    for (Job job : jobs) {
      job.task.cancel(false);
    }
    blocks.close();
  }
}
