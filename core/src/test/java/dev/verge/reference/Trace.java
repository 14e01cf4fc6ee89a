package dev.verge.reference;

import dev.verge.Log;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** A random log of the signals of {@link Stl}, with times in milliseconds. */
@SuppressWarnings("ArrayRecordComponent")
public record Trace(int[] times, Map<String, double[]> signals) {
  /** Stretches of even and uneven steps, values that linger or jump, and sometimes ties and NaN. */
  public static Trace random(Random random, int size) {
    int[] times = new int[size];
    int unevenness = random.nextInt(3);
    int step = 100;
    times[0] = random.nextInt(2000) - 1000;
    for (int i = 1; i < size; i++) {
      if (unevenness == 2 || (unevenness == 1 && random.nextInt(15) == 0)) {
        step = 50 * random.nextInt(unevenness == 2 ? 6 : 4);
      }
      times[i] = times[i - 1] + step;
    }
    Map<String, double[]> signals = new LinkedHashMap<>();
    boolean gaps = random.nextInt(3) == 0;
    for (String name : Stl.SIGNALS) {
      double[] values = new double[size];
      int linger = 1 + random.nextInt(2) * random.nextInt(12);
      for (int i = 0; i < size; i++) {
        values[i] =
            i > 0 && random.nextInt(linger) > 0
                ? values[i - 1]
                : gaps && random.nextInt(15) == 0 ? Double.NaN : random.nextInt(17) / 2.0 - 4;
      }
      signals.put(name, values);
    }
    return new Trace(times, signals);
  }

  public int size() {
    return times.length;
  }

  public long nanos(int sample) {
    return times[sample] * 1_000_000L;
  }

  /** Whether another sample follows at the same instant. */
  public boolean isTied(int sample) {
    return sample + 1 < size() && times[sample + 1] == times[sample];
  }

  public Log log(int from, int to) {
    Log log = Log.of(IntStream.range(from, to).mapToLong(this::nanos).toArray());
    for (String name : Stl.SIGNALS) {
      log = log.with(name, Arrays.copyOfRange(signals.get(name), from, to));
    }
    return log;
  }
}
