package dev.verge.judge;

/**
 * How long a judge keeps the particulars of what stays unsettled. Neither figure bears on verdicts.
 *
 * @param merging every so many samples, what has been unsettled since the last time is archived
 * @param tracing for at least so many samples, an open obligation is told apart from its like
 */
record Recall(long merging, long tracing) {
  /** For a monitor's episodes and open obligations. */
  static final Recall LIVE = new Recall(256, 16_384);

  /** Where only the verdict and the failures are read. */
  static final Recall BRIEF = new Recall(256, 256);

  /** For a check, which lists everything. */
  static final Recall TOTAL = new Recall(Long.MAX_VALUE / 2, Long.MAX_VALUE / 2);
}
