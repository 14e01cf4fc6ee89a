package dev.verge.engine.probability.prediction;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import java.util.stream.IntStream;

/** The numbers of a few different runs that did worst lately, the very worst first. */
final class WorstRuns implements Stateful {
  final int[] runs;

  WorstRuns(int count) {
    runs = IntStream.range(0, count).toArray();
  }

  /** Puts a run that has failed first. */
  void promote(int run) {
    int place = 0;
    while (place < runs.length - 1 && runs[place] != run) {
      place++;
    }
    if (runs.length > 0) {
      System.arraycopy(runs, 0, runs, 1, place);
      runs[0] = run;
    }
  }

  /** Keeps those with the least margins. */
  void rank(double[] margins) {
    int kept = 0;
    double bar = Double.POSITIVE_INFINITY;
    for (int run = 0; run < margins.length && runs.length > 0; run++) {
      if (kept < runs.length || margins[run] < bar) {
        int place = Math.min(kept, runs.length - 1);
        for (; place > 0 && margins[run] < margins[runs[place - 1]]; place--) {
          runs[place] = runs[place - 1];
        }
        runs[place] = run;
        kept = Math.min(kept + 1, runs.length);
        bar = margins[runs[kept - 1]];
      }
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    for (int place = 0; place < runs.length; place++) {
      runs[place] = channel.pass(runs[place]);
    }
  }
}
