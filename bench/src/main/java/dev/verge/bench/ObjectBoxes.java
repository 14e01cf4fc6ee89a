package dev.verge.bench;

import dev.verge.Frame;
import dev.verge.Input;
import dev.verge.Monitor;
import dev.verge.Requirement;
import dev.verge.Signal;
import dev.verge.Specification;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * Rules on boxes that drive about a square. A figure is for one binding of the rule's variables.
 */
final class ObjectBoxes {
  private static final List<String> FIELDS =
      List.of("x", "y", "heading", "speed", "length", "width");

  /** The time to collision of each ordered pair. */
  private static final String PAIRS =
      "forall a in cars: forall b in cars: a != b -> time_to_collision(a, b) > 1.5";

  /** A rule with a memory, for each object. */
  private static final String EACH =
      "forall c in cars: c.speed > 12 -> O[0, 1s] c.x > c.length + c.y * c.width * c.heading";

  private static final int FRAMES = 20;
  private static final long PERIOD = 100_000_000;

  private final Frame[] frames = new Frame[FRAMES];
  private final Monitor monitor;
  private final Input cars;
  private final Requirement rule;
  private long time;

  private ObjectBoxes(int objects, String formula) {
    monitor =
        Specification.parse(
                "import traffic\nobjects cars by \"id\" { %s }\nrequire r: G %s"
                    .formatted(String.join(", ", FIELDS), formula))
            .newMonitor();
    cars = monitor.input("cars");
    rule = monitor.requirement("r");
    Arrays.setAll(frames, index -> frame(cars.signal(), objects, index * PERIOD / 1e9));
  }

  /** The boxes are as dense however many there are, and each turns a little in every frame. */
  private static Frame frame(Signal set, int objects, double seconds) {
    Frame frame = new Frame(set);
    Random random = new Random(1);
    double side = 30 * Math.sqrt(objects);
    for (int object = 0; object < objects; object++) {
      double heading = random.nextDouble(-Math.PI, Math.PI) + 0.05 * seconds;
      double speed = random.nextDouble(15);
      frame.add(object);
      frame.field("x").set(random.nextDouble(side) + speed * seconds * Math.cos(heading));
      frame.field("y").set(random.nextDouble(side) + speed * seconds * Math.sin(heading));
      frame.field("heading").set(heading);
      frame.field("speed").set(speed);
      frame.field("length").set(random.nextDouble(4, 6));
      frame.field("width").set(random.nextDouble(1.6, 2.2));
    }
    return frame;
  }

  static void register(Workloads all) {
    all.put(
        "objects-bytes", all.time("objects-deadline", () -> new ObjectDeadlines()::watch)::bytes);
    all.put(
        "objects-ttc", all.task(FRAMES * 50 * 49, () -> new ObjectBoxes(50, PAIRS)::watch)::nanos);
    growth(all, "objects-growth", EACH);
    growth(all, "objects-growth-pairs", PAIRS);
  }

  /** The time for a frame of 500 objects, over that for one of 50. */
  private static void growth(Workloads all, String name, String formula) {
    all.ratio(
        name,
        all.task(FRAMES, () -> new ObjectBoxes(500, formula)::watch),
        all.task(FRAMES, () -> new ObjectBoxes(50, formula)::watch));
  }

  private double watch() {
    double sum = 0;
    for (Frame frame : frames) {
      cars.set(frame);
      monitor.step(time += PERIOD);
      sum += rule.margin();
    }
    return sum;
  }
}
