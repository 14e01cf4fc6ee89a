package dev.verge.inspect;

/** Looks for one sample among the rows of a pass. */
interface Search {
  /** It needs no row before this time. */
  long from();

  /** Returns whether it is over. */
  boolean offer(Row row);

  /** There are no more rows. */
  void end();
}
