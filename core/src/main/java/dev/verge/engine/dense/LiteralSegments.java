package dev.verge.engine.dense;

import dev.verge.VergeException;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.window.Chunk;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.lang.logic.Formula;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * Turns each sample into one segment for each literal, which says how it went since the sample
 * before, in {@link #WORDS} longs. Times count from the first sample. A sample that is not later
 * than the one before is put a nanosecond after it, so that its value is seen too.
 */
public final class LiteralSegments implements Stateful {
  /** The robustness just after the sample before. */
  static final int FROM = 0;

  /** The robustness just before this sample. */
  static final int TO = 1;

  /** The robustness at this sample. */
  static final int AT = 2;

  /** Where a literal that is not interpolated has {@link #FROM} for the last time. */
  static final int TURN = 3;

  static final int WORDS = 4;

  /** About 73 years, which leaves room to count half nanoseconds and add a window. */
  private static final long LONGEST = 1L << 61;

  private final DenseLiteral[] literals;
  private final Map<Formula, Integer> indexes = new HashMap<>();
  private final int[] slots;
  private final int[] freshnessSlots;
  private final long[] lower;
  private final long[] upper;
  private final long[] knownUntil;
  private long origin;
  private long clock = -1;
  private long sampled = -1;
  private boolean doubtful;

  public LiteralSegments(List<DenseLiteral> literals, ToIntFunction<Formula> slots) {
    this.literals = literals.toArray(DenseLiteral[]::new);
    literals.forEach(literal -> indexes.put(literal.formula(), indexes.size()));
    this.slots = literals.stream().map(DenseLiteral::formula).mapToInt(slots).toArray();
    freshnessSlots =
        literals.stream()
            .mapToInt(literal -> literal.freshness().map(slots::applyAsInt).orElse(-1))
            .toArray();
    lower = new long[WORDS * literals.size()];
    upper = new long[lower.length];
    knownUntil = new long[literals.size()];
    Arrays.fill(knownUntil, Long.MAX_VALUE);
  }

  int size() {
    return literals.length;
  }

  boolean interpolates() {
    return Arrays.stream(literals).anyMatch(DenseLiteral::isInterpolated);
  }

  DenseLiteral literal(int index) {
    return literals[index];
  }

  int indexOf(Formula literal) {
    return Objects.requireNonNull(indexes.get(literal));
  }

  /** The slots that {@link #sample} reads. */
  public int[] slots() {
    return IntStream.concat(Arrays.stream(slots), Arrays.stream(freshnessSlots))
        .filter(slot -> slot >= 0)
        .distinct()
        .toArray();
  }

  /** The time of the first sample, on the log's clock. */
  public long origin() {
    return origin;
  }

  /** How far the run has come; -1 before it starts. */
  public long clock() {
    return clock;
  }

  /** The cell of that instant. */
  public long cell() {
    return 2 * clock;
  }

  /** The lower bounds of the segments. */
  public long[] lower() {
    return lower;
  }

  /** The upper bounds; the very array of {@link #lower} unless they are doubtful. */
  public long[] upper() {
    return doubtful ? upper : lower;
  }

  boolean isDoubtful() {
    return doubtful;
  }

  /** Takes a sample, with the bounds of its robustness values by slot. */
  public void sample(long time, long[] lowerKeys, long[] upperKeys) {
    if (clock < 0) {
      origin = time;
    }
    clock = Math.max(elapsed(time), clock + 1);
    boolean differ = false;
    for (int index = 0; index < literals.length; index++) {
      int place = WORDS * index;
      long worst = lowerKeys[slots[index]];
      long best = upperKeys[slots[index]];
      boolean same = worst == best && lower[place + AT] == upper[place + AT];
      if (draw(index, lower, worst, RobustnessBits.FALSE) && same) {
        System.arraycopy(lower, place, upper, place, WORDS);
      } else {
        draw(index, upper, best, RobustnessBits.TRUE);
        differ = true;
      }
      if (freshnessSlots[index] >= 0) {
        double seconds = Math.max(0, RobustnessBits.robustness(lowerKeys[freshnessSlots[index]]));
        knownUntil[index] = clock + Math.round(seconds * 1e9);
      }
    }
    doubtful = differ;
    sampled = clock;
  }

  /** Writes one stretch. Returns false if it had to use the bound for what is not known. */
  private boolean draw(int index, long[] words, long key, long unknown) {
    int place = WORDS * index;
    DenseLiteral literal = literals[index];
    long from = literal.after(words[place + AT]);
    boolean known = knownUntil[index] >= clock;
    long to = known ? from : unknown;
    if (literal.isInterpolated() && clock - sampled > 1) {
      to = key;
      if (isInfinite(from) || isInfinite(key) || !known) {
        known &= from != ~key;
        from = !known ? unknown : isInfinite(from) ? from : key;
        to = from;
      }
    } else if (literal.isInterpolated()) {
      from = to;
    }
    words[place + FROM] = from;
    words[place + TO] = to;
    words[place + AT] = key;
    words[place + TURN] = knownUntil[index];
    return known;
  }

  private static boolean isInfinite(long key) {
    return key == RobustnessBits.TRUE || key == RobustnessBits.FALSE;
  }

  /**
   * Takes a chunk's rows after the one just taken, all at once, if each stretch among them simply
   * joins two known values. Returns whether it did; the caller then draws them from the chunk.
   */
  boolean skip(Chunk chunk, int taken) {
    long[] times = chunk.times();
    int last = chunk.size() - 1;
    long narrow = 0;
    for (int at = chunk.offset() + taken; at < chunk.offset() + last; at++) {
      narrow |= times[at + 1] - times[at] - 2;
    }
    if (narrow < 0
        || clock != elapsed(chunk.time(taken))
        || !IntStream.range(0, size()).allMatch(index -> isPlain(index, chunk))) {
      return false;
    }
    clock = elapsed(chunk.time(last));
    sampled = clock;
    for (int index = 0; index < literals.length; index++) {
      lower[WORDS * index + AT] = keys(index, chunk)[last];
      upper[WORDS * index + AT] = keys(index, chunk)[last];
    }
    return true;
  }

  private boolean isPlain(int index, Chunk chunk) {
    long[] keys = keys(index, chunk);
    long highest = 0;
    for (int row = 0; literals[index].isInterpolated() && row < chunk.size(); row++) {
      highest = Math.max(highest, Math.max(keys[row], ~keys[row]));
    }
    return !isInfinite(highest)
        && freshnessSlots[index] < 0
        && !RobustnessBits.mayDiffer(keys, chunk.upper(slots[index]));
  }

  /** The lower bounds of a literal's robustness in a chunk. */
  long[] keys(int index, Chunk chunk) {
    return chunk.lower(slots[index]);
  }

  /** Lets time pass without a sample. Returns whether that moved the clock. */
  public boolean advance(long time) {
    long before = clock;
    clock = Math.max(elapsed(time), clock);
    return clock > before;
  }

  private long elapsed(long time) {
    long elapsed = time - origin;
    if (elapsed < 0 || elapsed > LONGEST) {
      throw new VergeException(
          "a run in dense time can last 73 years at most, but this one starts at time "
              + origin / 1_000_000_000
              + " and reaches "
              + time / 1_000_000_000);
    }
    return elapsed;
  }

  @Override
  public void transfer(StateChannel channel) {
    channel.passAll(lower);
    channel.passAll(upper);
    channel.passAll(knownUntil);
    origin = channel.pass(origin);
    clock = channel.pass(clock);
    sampled = channel.pass(sampled);
    doubtful = channel.pass(doubtful);
  }
}
