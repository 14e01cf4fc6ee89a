package dev.verge.engine.probability.model;

import dev.verge.engine.distribution.RandomStreams;
import dev.verge.engine.signal.InputState;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;

/** One source's present error in each of a fixed number of runs. */
public final class CurrentErrors implements Stateful {
  public final NoiseSource source;
  public final double[] values;

  private final DoubleSupplier sampler;
  private final Consumer<double[]> filler;
  private long readings;
  private long readAt;

  public CurrentErrors(NoiseSource source, int runs, RandomStreams dice) {
    this.source = source;
    values = new double[runs];
    sampler = source.law.sampler(dice);
    filler = source.law.filler(dice);
  }

  /** Draws for the present sample, if the input has had a value. */
  public void follow(InputState inputs) {
    if (inputs.count(source.input) > 0) {
      renew(inputs.now());
    }
  }

  /** Draws for a sample. */
  public void renew(long time) {
    if (readings > 0 && source.noise.perRun()) {
      return;
    }
    double kept = source.drifts() && readings > 0 ? source.correlation(time - readAt) : 0;
    if (kept == 0) {
      filler.accept(values);
    } else {
      drift(kept);
    }
    readings++;
    readAt = time;
  }

  private void drift(double kept) {
    double fresh = Math.sqrt(1 - kept * kept);
    for (int run = 0; run < values.length; run++) {
      values[run] = kept * values[run] + fresh * sampler.getAsDouble();
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    channel.passAll(values);
    readings = channel.pass(readings);
    readAt = channel.pass(readAt);
  }
}
