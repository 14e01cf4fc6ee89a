package dev.verge.probability;

import dev.verge.distribution.Dice;
import dev.verge.signal.Inputs;
import dev.verge.state.Channel;
import dev.verge.state.Stateful;
import java.util.function.DoubleSupplier;

/** One source's present error in each of a fixed number of runs. */
final class Errors implements Stateful {
  final Source source;
  final double[] values;

  private final DoubleSupplier sampler;
  private long readings;
  private long readAt;

  Errors(Source source, int runs, Dice dice) {
    this.source = source;
    values = new double[runs];
    sampler = source.law.sampler(dice);
  }

  /** Draws for the present sample, if the input has had a value. */
  void follow(Inputs inputs) {
    if (inputs.count(source.input) > 0) {
      renew(inputs.now());
    }
  }

  /** Draws for a sample. */
  void renew(long time) {
    if (readings > 0 && source.noise.perRun()) {
      return;
    }
    double kept = source.drifts() && readings > 0 ? source.correlation(time - readAt) : 0;
    double fresh = Math.sqrt(1 - kept * kept);
    for (int run = 0; run < values.length; run++) {
      values[run] = (kept == 0 ? 0 : kept * values[run]) + fresh * sampler.getAsDouble();
    }
    readings++;
    readAt = time;
  }

  @Override
  public void transfer(Channel channel) {
    channel.passAll(values);
    readings = channel.pass(readings);
    readAt = channel.pass(readAt);
  }
}
