package dev.verge;

/**
 * Settings for one run.
 *
 * @param series whether a check keeps each requirement's robustness at every sample
 * @param context the reports that {@code from context} inputs read
 * @param sampling for {@code P}, and for a {@code risk} that is found by simulation
 */
public record Options(boolean series, Context context, Sampling sampling) {
  public static Options defaults() {
    return new Options(false, new Context(), Sampling.defaults());
  }

  public Options withSeries(boolean series) {
    return new Options(series, context, sampling);
  }

  public Options withContext(Context context) {
    return new Options(series, context, sampling);
  }

  public Options withSampling(Sampling sampling) {
    return new Options(series, context, sampling);
  }
}
