package dev.verge.probability;

import java.util.stream.IntStream;

/** One source's draws among the rows that runs go through: one for each row, or one for all. */
final class Readings {
  final Source source;
  final Bands bands;

  /** The row at which each starts to hold, and after them the end. */
  final int[] rows;

  /** For a drift: the time of each, and its correlation with the one before. */
  final long[] times;

  final double[] correlations;

  Readings(Recording recording, int index, int from, int end) {
    source = recording.experiment.sources.get(index);
    bands = source.bands();
    IntStream later = source.noise.perRun() ? IntStream.empty() : IntStream.range(from + 1, end);
    rows =
        IntStream.concat(IntStream.concat(IntStream.of(from), later), IntStream.of(end)).toArray();
    times = new long[source.drifts() ? count() : 0];
    correlations = new double[times.length];
    for (int reading = 0; reading < times.length; reading++) {
      times[reading] = recording.times[rows[reading]];
      correlations[reading] =
          reading == 0 ? 0 : source.correlation(times[reading] - times[reading - 1]);
    }
  }

  int count() {
    return rows.length - 1;
  }

  /** A level for each reading: the least that any of its rows has. */
  short[] least(short[] byRow) {
    short[] levels = new short[count()];
    for (int reading = 0; reading < levels.length; reading++) {
      levels[reading] = Bands.ALL;
      for (int row = rows[reading]; row < rows[reading + 1]; row++) {
        levels[reading] = (short) Math.min(levels[reading], byRow[row]);
      }
    }
    return levels;
  }
}
