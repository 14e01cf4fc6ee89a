package dev.verge;

/** Judges one recorded run that arrives in pieces, so that it need not fit in memory. */
public interface Checker {
  /** Adds the next samples. Their arrays must not change afterwards. */
  void add(Log samples);

  /** Ends the run. */
  Report finish();
}
