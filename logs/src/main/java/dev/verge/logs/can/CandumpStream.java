package dev.verge.logs.can;

import dev.verge.logs.messages.MessageRows;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.rows.RowSource;
import dev.verge.logs.text.BlockSplitter;
import dev.verge.logs.text.TextBlock;
import dev.verge.logs.values.Ascii;
import dev.verge.logs.values.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The live output of candump. Each block has the rows of one instant, as drivers give frames that
 * came together one time. Frames that are not in use move the clock: they give blocks with no rows,
 * which are {@linkplain RowBlock#settled settled} up to a time.
 */
public final class CandumpStream implements RowSource {
  /** How long to wait for another frame of the same instant, in nanoseconds. */
  private static final long PATIENCE = 2_000_000;

  /** How far the clock stays behind, so that it does not overtake the frames of another bus. */
  private static final long CLOCK_LAG = 100_000_000;

  private static final long CLOCK_STEP = 10_000_000;

  private final InputStream stream;
  private final ReadSession reading;
  private final CandumpReader lines;
  private final CanBag bag;
  private final MessageRows messages;
  private long clock;
  private boolean ended;
  // An error waits until the rows before it have been handed over.
  private @Nullable RuntimeException error;

  /** Takes the stream, and its lines. */
  public CandumpStream(InputStream stream, BlockSplitter blocks, ReadSession reading)
      throws IOException {
    this.stream = stream;
    this.reading = reading;
    lines = new CandumpReader(blocks, reading);
    bag = new CanBag(pass -> lines, reading.options(), reading);
    messages = new MessageRows(bag, reading);
  }

  /** Whether a stream starts as candump's output does. Its lines are left unread. */
  public static boolean isCandump(BlockSplitter blocks) {
    TextBlock first = blocks.firstCharacter() == '(' ? blocks.next() : null;
    if (first == null) {
      return false;
    }
    blocks.putBack(first);
    return Ascii.text(first.bytes(), first.from(), first.lineEnd(first.from()))
        .matches("\\([0-9.]++\\) ++\\S++ ++\\p{XDigit}++#.*");
  }

  @Override
  public @Nullable RowBlock next() {
    if (error != null) {
      throw error;
    }
    RowBlock rows = reading.newRows(1);
    try {
      fill(rows);
    } catch (Fault | IOException e) {
      error = reading.error(e);
    } catch (RuntimeException e) {
      error = e;
    }
    return rows.size() == 0 && ended && error == null ? null : rows;
  }

  private void fill(RowBlock rows) throws IOException {
    while (!ended
        && (rows.size() == 0 || (bag.time() == rows.time(0) && rows.size() < RowBlock.BLOCK))) {
      if (bag.hasMessage()) {
        RowBlock one = Objects.requireNonNull(messages.next());
        rows.setLineBase(one.line(0) - 1 - rows.size());
        rows.add(one, 0);
      } else if (rows.size() > 0 && !moreIsComing()) {
        return;
      } else if (rows.size() == 0 && Math.abs(bag.time() - clock) >= CLOCK_STEP) {
        clock = bag.time();
        rows.settle(clock - CLOCK_LAG - reading.options().reorder().orElse(0));
        return;
      } else {
        ended = !bag.readFrame();
      }
    }
  }

  private boolean moreIsComing() throws IOException {
    long start = System.nanoTime();
    while (!lines.hasMore() && stream.available() == 0) {
      if (System.nanoTime() - start > PATIENCE) {
        return false;
      }
      LockSupport.parkNanos(PATIENCE / 10);
    }
    return true;
  }

  @Override
  public void close() {
    messages.close();
  }
}
