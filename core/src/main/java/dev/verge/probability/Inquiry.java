package dev.verge.probability;

import dev.verge.Options;
import dev.verge.plan.Present;
import dev.verge.plan.RunPlan;

/** A requirement with {@code P} on a recorded log. It sees every sample as the plan takes it. */
public interface Inquiry {
  static Inquiry of(RunPlan plan, Present present, Options options) {
    Experiment experiment = Experiment.of(plan);
    Shape shape = experiment.shape;
    return shape != null && options.sampling().exact()
        ? new Calculated(experiment, present, new Exact(experiment, shape, present, options, true))
        : new Sampled(new Recording(experiment, present, options), options);
  }

  void sample(long time);

  /** Ends the log, in which the requirement must have started. */
  Finding finish();

  /** In constant memory. */
  final class Calculated implements Inquiry {
    private final int[] inputs;
    private final Present present;
    private final ChanceJudge judge;
    private boolean started;
    private long last;

    private Calculated(Experiment experiment, Present present, Exact exact) {
      this.present = present;
      inputs = experiment.plan.duty().inputs();
      judge = new ChanceJudge(experiment.goal, exact);
    }

    @Override
    public void sample(long time) {
      if (started && time > last) {
        judge.advance(last);
      }
      started = started || present.inputs.have(inputs);
      last = time;
      if (started) {
        judge.sample(time, time - 1);
      } else {
        judge.await(time);
      }
    }

    @Override
    public Finding finish() {
      judge.advance(last);
      return new Finding(judge.verdict(), judge.decidedAt(), judge.estimate());
    }
  }

  /** From a recording of the rows that the formula reads. */
  final class Sampled implements Inquiry {
    private final Recording recording;
    private final Options options;

    private Sampled(Recording recording, Options options) {
      this.recording = recording;
      this.options = options;
    }

    @Override
    public void sample(long time) {
      recording.sample(time);
    }

    @Override
    public Finding finish() {
      try {
        return new Estimator(new Survey(recording), options.sampling()).estimate();
      } catch (OutOfMemoryError e) {
        throw recording.outOfMemory();
      }
    }
  }
}
