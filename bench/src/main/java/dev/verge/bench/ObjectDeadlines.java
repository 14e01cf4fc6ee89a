package dev.verge.bench;

import dev.verge.Frame;
import dev.verge.Input;
import dev.verge.Monitor;
import dev.verge.Specification;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * A deadline for each of 50 objects, of which one is replaced every 100 frames, with a rule on its
 * failures. The figure is for one object and frame.
 */
final class ObjectDeadlines {
  private static final int OBJECTS = 50;
  private static final int FRAMES = SineSignals.SAMPLES / OBJECTS;
  private static final int REPLACED_EVERY = 100;

  // By frame and then by object. Each object has its own stretch of the signals.
  private final double[] xs = new double[SineSignals.SAMPLES];
  private final double[] ys = new double[SineSignals.SAMPLES];
  private final long[] times;
  private final long[] identities = LongStream.range(0, OBJECTS).toArray();
  private final Monitor monitor;
  private final Input cars;
  private final Frame frame;
  private final Frame.Field x;
  private final Frame.Field y;
  private long next = OBJECTS;
  private long start;
  private long alarms;

  ObjectDeadlines() {
    SineSignals signals = new SineSignals(SineSignals.SAMPLES);
    Arrays.setAll(xs, at -> signals.x[at % OBJECTS * FRAMES + at / OBJECTS]);
    Arrays.setAll(ys, at -> signals.y[at % OBJECTS * FRAMES + at / OBJECTS]);
    times = signals.jittered().times();
    monitor =
        Specification.parse(
                """
                objects cars by "id" { x, y }
                require r: G forall c in cars: c.x > 5 -> F[0, 3] c.y > 0
                on violated(r): alarm()
                """)
            .newMonitor();
    monitor.onAction("alarm", action -> alarms++);
    cars = monitor.input("cars");
    frame = new Frame(cars.signal());
    x = frame.field("x");
    y = frame.field("y");
  }

  long watch() {
    for (int sample = 0; sample < FRAMES; sample++) {
      if (sample % REPLACED_EVERY == 0) {
        identities[(int) (next % OBJECTS)] = next++;
      }
      step(sample);
    }
    start += times[FRAMES - 1];
    return alarms;
  }

  private void step(int sample) {
    frame.clear();
    for (int object = 0; object < OBJECTS; object++) {
      frame.add(identities[object]);
      x.set(xs[sample * OBJECTS + object]);
      y.set(ys[sample * OBJECTS + object]);
    }
    cars.set(frame);
    monitor.step(start + times[sample]);
  }
}
