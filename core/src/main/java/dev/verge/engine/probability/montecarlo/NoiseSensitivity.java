package dev.verge.engine.probability.montecarlo;

import dev.verge.engine.probability.model.BackwardSampler;
import dev.verge.engine.probability.model.ErrorBands;
import dev.verge.engine.probability.model.NeededRows;
import dev.verge.engine.probability.model.ProbabilityProblem;
import dev.verge.engine.probability.model.SharedRows;
import dev.verge.engine.probability.model.WholeLogEvaluator;
import dev.verge.engine.threevalued.AssumedFuture;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Where on a recorded log noise can matter, and how large it must be there. */
public final class NoiseSensitivity {
  /** In rows. A thread keeps 64 errors for each row that a delay looks back. */
  private static final int LONGEST_DELAY = 1 << 17;

  public final SharedRows recording;
  public final ProbabilityProblem experiment;
  public final NeededRows spans;

  /** Runs go through the rows from this one to the end. */
  public final int from;

  public final int end;
  public final List<NoisyReadings> readings;

  /** By literal and row, as {@link ErrorRadii} gives them. */
  public final long[][] radii;

  /** The formula's own radius: it keeps its value while every error stays within that. */
  public final long radius;

  /** By source and reading, the level within which no leaf changes; -1 if there is none. */
  final short[][] calm;

  /** The rows at which every run must be evaluated. */
  final BitSet dense = new BitSet();

  final DelayedRows[] delayed;

  /** Whether the runs can be the rows of columns, with no stages of their own. */
  final boolean fitsColumns;

  private final WholeLogEvaluator sweep;

  public NoiseSensitivity(SharedRows recording) {
    this.recording = recording;
    experiment = recording.experiment;
    spans = recording.spans();
    from = experiment.remembers() ? 0 : spans.from();
    end = spans.end();
    readings =
        IntStream.range(0, experiment.sources.size())
            .mapToObj(index -> new NoisyReadings(recording, index, from, end))
            .toList();
    delayed = DelayedRows.of(recording, end);
    fitsColumns =
        (!experiment.remembers() || delayed.length > 0)
            && Arrays.stream(delayed).allMatch(it -> it.reach <= LONGEST_DELAY)
            && recording.ancestries.stream().noneMatch(BackwardSampler::isDoubtful)
            && experiment.literals.stream().allMatch(it -> it.routine().fitsColumns());
    radii =
        experiment.literals.stream()
            .map(literal -> ErrorRadii.of(literal, recording, spans, delayed))
            .toArray(long[][]::new);
    sweep = WholeLogEvaluator.ofKeys(spans, experiment::slot);
    // An empty window gives the greatest or the least long, which is no firmer than a certainty.
    radius =
        Math.clamp(
            sweep.evaluate(radii, spans.size, AssumedFuture.NONE),
            -ErrorBands.ALL - 1,
            ErrorBands.ALL + 1);
    calm = levels(Long.MIN_VALUE, Long.MAX_VALUE);
    if (needsEveryRow()) {
      dense.set(from, end);
      Arrays.stream(calm).forEach(levels -> Arrays.fill(levels, (short) -1));
    }
  }

  /**
   * By source and reading, the levels within which the formula keeps its value: those of the leaves
   * that are at least as firm as it is. The radius must not be 0.
   */
  short[][] cover() {
    sweep.evaluate(radii, spans.size, AssumedFuture.NONE);
    return radius > 0 ? levels(radius, Long.MAX_VALUE) : levels(Long.MIN_VALUE, radius);
  }

  /**
   * Whether within the {@link #cover} the first so many rows give the formula its value for good.
   */
  public boolean isCoveredForGood(int size) {
    return radius > 0
        ? sweep.evaluate(radii, size, AssumedFuture.WORST) >= radius
        : sweep.evaluate(radii, size, AssumedFuture.BEST) <= radius;
  }

  /** The levels that hold still all leaves whose radius is in a range. */
  private short[][] levels(long least, long greatest) {
    short[][] byRow = new short[readings.size()][end];
    Arrays.stream(byRow).forEach(levels -> Arrays.fill(levels, (short) ErrorBands.ALL));
    for (Formula leaf : Trees.leaves(experiment.formula)) {
      NeededRows.Node node = spans.node(leaf);
      long[] values = sweep.values(node);
      int[] sources = experiment.sourcesOf(leaf).stream().mapToInt(index -> index).toArray();
      List<DelayedRows> delays = delaysOf(leaf);
      for (int row = node.from; row < node.to; row++) {
        if (values[row] == 0) {
          dense.set(row);
        }
        if (values[row] >= least && values[row] <= greatest) {
          for (int source : sources) {
            short[] levels = byRow[source];
            levels[row] = (short) Math.min(levels[row], Math.abs(values[row]) - 1);
            for (DelayedRows each : delays) {
              int earlier = each.earlier[row];
              if (earlier >= 0 && each.reads(readings.get(source))) {
                levels[earlier] = (short) Math.min(levels[earlier], Math.abs(values[row]) - 1);
              }
            }
          }
        }
      }
    }
    return IntStream.range(0, byRow.length)
        .mapToObj(source -> readings.get(source).least(byRow[source]))
        .toArray(short[][]::new);
  }

  private boolean needsEveryRow() {
    return experiment.remembers() && !fitsColumns;
  }

  /** The delays that a leaf reads. */
  private List<DelayedRows> delaysOf(Formula leaf) {
    Set<Term> terms = new HashSet<>();
    Trees.visit(
        leaf, unused -> {}, part -> terms.add(part instanceof Term.Rate it ? it.ago() : part));
    return Arrays.stream(delayed).filter(it -> terms.contains(it.delay.term())).toList();
  }

  /** Roughly how many evaluations of a row one run takes. */
  double cost() {
    double cost = 1 + dense.cardinality() + (end - from) / 32.0;
    for (int source = 0; source < calm.length; source++) {
      NoisyReadings each = readings.get(source);
      for (int reading = 0; reading < each.count(); reading++) {
        int level = calm[source][reading];
        double share =
            level < 0 || each.source.drifts() ? 1 : Math.min(1, 16 * each.bands.outside[level]);
        cost += share * (each.rows[reading + 1] - each.rows[reading]);
      }
    }
    return needsEveryRow() ? 2 * cost * experiment.plan.steps().size() : cost;
  }
}
