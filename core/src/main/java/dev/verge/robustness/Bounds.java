package dev.verge.robustness;

import dev.verge.state.Channel;
import dev.verge.state.Stateful;
import dev.verge.state.Twin;
import java.util.function.Supplier;

/** A circuit under the worst and the best reading of missing data. */
public final class Bounds implements Stateful {
  private final Twin<Circuit> twin;

  public Bounds(Supplier<Circuit> factory) {
    twin = new Twin<>(factory);
  }

  public Circuit lower() {
    return twin.lower();
  }

  public Circuit upper() {
    return twin.upper();
  }

  /** Adds a sample. The two arrays are the same one where nothing is missing. */
  public void add(long time, long closed, long[] lower, long[] upper) {
    if (twin.forkIf(Keys.mayDiffer(lower, upper) && lower().tellsApart(lower, upper))) {
      upper().add(time, closed, upper);
    }
    lower().add(time, closed, lower);
  }

  /** Adds a chunk from a row on. */
  public void add(Chunk chunk, int row) {
    if (twin.isForked() || twin.forkIf(lower().tellsApart(chunk, row))) {
      upper().add(chunk, row, true);
    }
    lower().add(chunk, row, false);
  }

  public void advance(long closed) {
    lower().advance(closed);
    upper().advance(closed);
  }

  public void finish() {
    lower().finish();
    upper().finish();
  }

  /** Takes rows from one tap of both circuits. */
  public void take(int tap, int rows) {
    lower().tap(tap).take(rows);
    if (twin.isForked()) {
      upper().tap(tap).take(rows);
    }
  }

  @Override
  public void transfer(Channel channel) {
    twin.transfer(channel);
  }
}
