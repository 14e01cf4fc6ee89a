package dev.verge;

/**
 * Settings for one run.
 *
 * @param series whether a check keeps each requirement's robustness at every sample
 * @param context the reports that {@code from context} inputs read
 */
public record Options(boolean series, Context context) {
  public static Options defaults() {
    return new Options(false, new Context());
  }

  public Options withSeries(boolean series) {
    return new Options(series, context);
  }

  public Options withContext(Context context) {
    return new Options(series, context);
  }
}
