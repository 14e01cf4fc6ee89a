package dev.verge.offline;

import dev.verge.Log;
import dev.verge.Options;
import dev.verge.engine.clock.RecordedRows;
import dev.verge.engine.clock.RecordingClock;
import dev.verge.engine.clock.RecordingPacer;
import dev.verge.engine.dense.CurveSampler;
import dev.verge.engine.dense.LiteralSegments;
import dev.verge.engine.window.CircuitBounds;
import dev.verge.engine.window.CircuitBuilder;
import dev.verge.engine.window.ColumnReader;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.engine.window.WindowCircuit;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Trees;
import dev.verge.offline.SilenceFiller.Samples;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.CurrentSample;
import dev.verge.plan.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Values many formulas side by side, sample by sample. Each is the operand of one requirement of a
 * plan, and all start where the first requirement does. A row waits until its slowest value is
 * final, so memory follows the longest window.
 */
public final class SubformulaTracer {
  private static final int CHUNK = 1024;

  /** Takes keys under the worst and the best reading, by requirement. The arrays are reused. */
  @FunctionalInterface
  public interface Listener {
    void row(long sample, long time, long[] lower, long[] upper);
  }

  private final RecordingClock clock = new RecordingClock();
  private final RecordingPacer pacer;
  private final @Nullable SilenceFiller silence;
  private final CurrentSample present;
  private final WitnessHistory trail;
  private final ChunkBuilder rows;
  private final int[] inputs;
  private final int[] tapped;
  private final int[] headed;
  private final CircuitBounds bounds;
  private final List<Dense> curves = new ArrayList<>();
  private final Listener listener;
  private final long[] lower;
  private final long[] upper;
  private long next = -1;
  private long wanted = Long.MIN_VALUE;

  /**
   * @param once the formulas that are valued at the first sample only, and need no memory
   * @param own picks the plan's samples from a recording's rows. Those of the clock are added
   */
  public SubformulaTracer(
      Plan plan, Options options, BitSet once, Function<RecordedRows, Log> own, Listener listener) {
    this.listener = listener;
    pacer = new RecordingPacer(clock, recorded -> fill(own.apply(recorded)));
    silence =
        plan.sampleRule().silence().isEmpty() ? null : new SilenceFiller(plan, options, clock);
    present = new CurrentSample(plan, options, clock);
    CheckWorkspace workspace = new CheckWorkspace(plan);
    trail = workspace.trail;
    rows = new ChunkBuilder(workspace, present);
    inputs = plan.compiledRequirements().getFirst().inputs();
    List<Formula> formulas =
        plan.compiledRequirements().stream().map(SubformulaTracer::operand).toList();
    BitSet sampled = new BitSet();
    for (int index = 0; index < formulas.size(); index++) {
      CompiledRequirement compiled = plan.compiledRequirements().get(index);
      if (compiled.isDense() && !Trees.isPropositional(formulas.get(index))) {
        curves.add(new Dense(index, once.get(index), compiled, plan));
      } else {
        sampled.set(index);
      }
    }
    headed = sampled.stream().filter(once::get).toArray();
    tapped = sampled.stream().filter(index -> !once.get(index)).toArray();
    bounds =
        new CircuitBounds(
            () -> {
              CircuitBuilder builder = CircuitBuilder.robustness(plan.slots());
              builder.taps(IntStream.of(tapped).mapToObj(formulas::get).toList());
              IntStream.of(headed).forEach(index -> builder.head(formulas.get(index)));
              return builder.build();
            });
    lower = new long[formulas.size()];
    upper = new long[formulas.size()];
  }

  private static Formula operand(CompiledRequirement compiled) {
    return Trees.operands(compiled.formula()).getFirst();
  }

  /** From now on, the listener hears of no row before this time. */
  public void skipTo(long time) {
    wanted = time;
  }

  public void add(RecordedRows recorded) {
    pacer.add(recorded);
  }

  private void fill(Log log) {
    trace(log, silence == null ? new Samples(log.times(), null) : silence.fill(log));
  }

  private void trace(Log log, Samples samples) {
    int size = samples.times().length;
    rows.open(log, samples, present.inputs.samples() + size > 2L * CHUNK);
    for (int from = 0; from < size; from += rows.size()) {
      long first = present.inputs.samples();
      rows.read(from, Math.min(CHUNK, size - from));
      trail.dropBefore(present.inputs.samples());
      long sample = Math.max(first, present.inputs.start(inputs));
      if (sample < present.inputs.samples()) {
        next = next < 0 ? sample : next;
        bounds.add(rows, (int) (sample - first));
        curves.forEach(curve -> curve.add(rows, (int) (sample - first)));
        deliver(false);
      }
    }
  }

  /** Ends the log, and writes the keys of the formulas that are valued once into the arrays. */
  public void finish(long[] worst, long[] best) {
    pacer.finish();
    if (silence != null) {
      Samples last = silence.finish(clock.isKnown() ? clock.end() : present.inputs.now());
      trace(Log.of(last.times()), last);
    }
    if (next < 0) {
      return;
    }
    bounds.finish();
    deliver(true);
    for (Dense curve : curves) {
      if (curve.once && curve.readout.ready(true) > 0) {
        curve.take(worst, best);
      }
    }
    for (int head = 0; head < headed.length; head++) {
      worst[headed[head]] = bounds.lower().head(head).key();
      best[headed[head]] = bounds.upper().head(head).key();
    }
  }

  private void deliver(boolean ended) {
    int ready = Integer.MAX_VALUE;
    for (int tap = 0; tap < tapped.length; tap++) {
      ready = Math.min(ready, bounds.lower().tap(tap).available());
      ready = Math.min(ready, bounds.upper().tap(tap).available());
    }
    for (Dense curve : curves) {
      ready = curve.once ? ready : Math.min(ready, curve.readout.ready(ended));
    }
    ColumnReader[] worst = taps(bounds.lower());
    ColumnReader[] best = taps(bounds.upper());
    for (int row = 0; row < ready; row++, next++) {
      for (int curve = 0; curve < curves.size(); curve++) {
        if (!curves.get(curve).once) {
          curves.get(curve).take(lower, upper);
        }
      }
      if (worst[0].time(row) >= wanted) {
        for (int tap = 0; tap < tapped.length; tap++) {
          lower[tapped[tap]] = worst[tap].peek(row);
          upper[tapped[tap]] = best[tap].peek(row);
        }
        listener.row(next, worst[0].time(row), lower, upper);
      }
    }
    for (int tap = 0; tap < tapped.length; tap++) {
      bounds.take(tap, ready);
    }
  }

  private ColumnReader[] taps(WindowCircuit circuit) {
    ColumnReader[] taps = new ColumnReader[tapped.length];
    Arrays.setAll(taps, circuit::tap);
    return taps;
  }

  /** A temporal formula in dense time, where a robustness of zero does not tell its truth. */
  private static final class Dense {
    final int index;
    final boolean once;
    final CurveSampler readout;
    private final double[] value = new double[1];

    Dense(int index, boolean once, CompiledRequirement compiled, Plan plan) {
      this.index = index;
      this.once = once;
      readout =
          new CurveSampler(
              operand(compiled), new LiteralSegments(compiled.literals(), plan.slots()), once);
    }

    void add(ChunkBuilder rows, int from) {
      if (!once || readout.ready(false) == 0) {
        readout.add(rows, from);
      }
    }

    void take(long[] lower, long[] upper) {
      readout.take(1, value, 0);
      long key = RobustnessBits.of(value[0]);
      boolean unknown = Double.isNaN(value[0]);
      lower[index] = unknown ? RobustnessBits.FALSE : key == 0 ? ~key : key;
      upper[index] = unknown ? RobustnessBits.TRUE : key;
    }
  }
}
