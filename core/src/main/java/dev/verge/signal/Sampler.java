package dev.verge.signal;

/** Does something at each sample. */
@FunctionalInterface
public interface Sampler {
  void sample(long time);
}
