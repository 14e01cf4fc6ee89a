package dev.verge.engine.threevalued;

import dev.verge.engine.state.StateChannel;

/**
 * Dense time. Even positions are instants, each odd one is all the instants between two of them,
 * and a position is its own time.
 */
final class DenseTimeline extends SampleTimeline {
  private long size;
  private long samples;

  @Override
  boolean isDense() {
    return true;
  }

  @Override
  long size() {
    return size;
  }

  @Override
  long samples() {
    return samples;
  }

  @Override
  long time(long position) {
    return position;
  }

  @Override
  long reaching(long time) {
    return Math.clamp(time, 0, size);
  }

  @Override
  long reaching(long time, long guess) {
    return reaching(time);
  }

  @Override
  void add(long time) {
    size = time + 1;
    samples++;
  }

  @Override
  void pass(long time) {
    size = time + 1;
  }

  @Override
  public void transfer(StateChannel channel) {
    super.transfer(channel);
    size = channel.pass(size);
    samples = channel.pass(samples);
  }
}
