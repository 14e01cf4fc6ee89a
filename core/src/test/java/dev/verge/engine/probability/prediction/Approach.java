package dev.verge.engine.probability.prediction;

import dev.verge.Monitor;
import dev.verge.Specification;
import dev.verge.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/**
 * A random model of a car that closes a gap on a hidden road, as text and as its definition: every
 * path of the road and of the draws is enumerated, and shown to a monitor that predicts nothing.
 *
 * @param formula it may read {@code before}, which is the gap a second earlier
 * @param every the road's step in milliseconds; 0 for one step a sample
 * @param step that of the dynamics
 * @param slides whether the road limits the braking
 * @param draws whether the speed is jolted by 1 either way at each step
 */
record Approach(String formula, int every, int step, boolean slides, boolean draws) {
  static final int STEPS = 3;
  static final long MILLI = 1_000_000;

  /** Its samples come a second apart. */
  record Sample(long time, double gap, double v, double u, double cold, double grip) {}

  private record Point(Sample sample, boolean icy) {}

  static Approach random(Random random, String formula, boolean slides, boolean draws) {
    int every = List.of(0, 400, 1000, 3000).get(random.nextInt(4));
    return new Approach(formula, every, random.nextBoolean() ? 500 : 1000, slides, draws);
  }

  static List<Sample> log(Random random, int samples) {
    List<Sample> log = new ArrayList<>();
    for (int i = 0; i < samples; i++) {
      log.add(
          new Sample(
              i * 1000L * MILLI,
              4 + random.nextInt(20),
              random.nextInt(8) - 2,
              random.nextInt(7) - 4,
              random.nextInt(4) - 2,
              random.nextDouble()));
    }
    return log;
  }

  String text(String outputs) {
    return """
        environment road %s {
          dry { need = 5  brake = 4  grip ~ normal(1, 1) }
          icy { need = 12  brake = 1  grip ~ normal(0, 1) }
          dry -> icy 0.3 when cold > 0
          icy -> dry 0.2
        }
        dynamics every %dms {
          gap' = gap - v * dt
          v' = v + %s * dt %s
          cold' = cold + dt
        }
        require r: %s
        output seen = gap + v + u + cold
        %s
        """
        .formatted(
            every == 0 ? "" : "every " + every + "ms",
            step,
            slides ? "max(u, -brake)" : "u",
            draws ? "+ mixture(0.5: normal(-1, 0), 0.5: normal(1, 0))" : "",
            formula.replace("before", "ago(gap, 1s)"),
            outputs.replace("HORIZON", STEPS * step + "ms"));
  }

  static void step(Monitor monitor, Sample sample) {
    monitor.input("gap").set(sample.gap);
    monitor.input("v").set(sample.v);
    monitor.input("u").set(sample.u);
    monitor.input("cold").set(sample.cold);
    monitor.input("grip").set(sample.grip);
    monitor.step(sample.time);
  }

  /** The requirement alone, with the road's parameter and the earlier gap as inputs. */
  Specification judge() {
    return Specification.parse(
        "require r: %s\noutput fails = violated(r)\noutput seen = gap + v + u + need + before"
            .formatted(formula));
  }

  /** The risk at a log's last sample. */
  double risk(Specification judge, List<Sample> log) {
    Function<List<Point>, Double> violated =
        path -> firstFailure(judge, path, log.size() - 1, true) >= 0 ? 1.0 : 0.0;
    return overPasts(log, new ArrayList<>(), past -> overFutures(past, STEPS, violated))
        / overPasts(log, new ArrayList<>(), past -> 1.0);
  }

  /** The time to violation at a log's last sample. */
  double timeToViolation(Specification judge, List<Sample> log) {
    List<Point> path = new ArrayList<>();
    for (int size = 1; size <= log.size(); size++) {
      double lead =
          overPasts(log.subList(0, size), new ArrayList<>(), it -> it.getLast().icy ? 1.0 : -1.0);
      path.add(new Point(log.get(size - 1), lead > 0));
    }
    for (int i = 0; i < STEPS; i++) {
      path.add(new Point(next(path.getLast(), 0), path.getLast().icy));
    }
    int first = firstFailure(judge, path, log.size() - 1, !formula.startsWith("G"));
    return first < 0 ? Double.POSITIVE_INFINITY : (first - log.size() + 1) * step / 1000.0;
  }

  /** The sum over the road's paths so far, each weighed by its probability and its evidence. */
  private double overPasts(
      List<Sample> log, List<Point> path, Function<List<Point>, Double> value) {
    if (path.size() == log.size()) {
      return value.apply(path);
    }
    Sample sample = log.get(path.size());
    double sum = 0;
    for (boolean icy : new boolean[] {false, true}) {
      double chance = 0.5;
      if (!path.isEmpty()) {
        int moves = every == 0 ? 1 : path.size() * 1000 / every - (path.size() - 1) * 1000 / every;
        chance = chance(path.getLast().icy, icy, sample, moves, 0);
      }
      path.add(new Point(sample, icy));
      double error = sample.grip - (icy ? 0 : 1);
      sum += chance == 0 ? 0 : chance * Math.exp(-error * error / 2) * overPasts(log, path, value);
      path.removeLast();
    }
    return sum;
  }

  private double overFutures(List<Point> path, int steps, Function<List<Point>, Double> value) {
    if (steps == 0) {
      return value.apply(path);
    }
    double sum = 0;
    for (int jolt : draws ? new int[] {-1, 1} : new int[] {0}) {
      Sample sample = next(path.getLast(), jolt);
      for (boolean icy : new boolean[] {false, true}) {
        double chance =
            every == 0
                ? chance(path.getLast().icy, icy, sample, 1, 0)
                : chance(
                    path.getLast().icy, icy, sample, step / every, step % every / (double) every);
        path.add(new Point(sample, icy));
        sum += chance == 0 ? 0 : chance / (draws ? 2 : 1) * overFutures(path, steps - 1, value);
        path.removeLast();
      }
    }
    return sum;
  }

  private Sample next(Point point, int jolt) {
    Sample now = point.sample;
    double dt = step / 1000.0;
    double u = slides ? Math.max(now.u, point.icy ? -1 : -4) : now.u;
    return new Sample(
        now.time + step * MILLI,
        now.gap - now.v * dt,
        now.v + u * dt + jolt,
        now.u,
        now.cold + dt,
        0);
  }

  /** The probability of a move by some whole steps and a share of one. */
  private static double chance(boolean from, boolean to, Sample arriving, int whole, double share) {
    double icy = from ? 1 : 0;
    for (int i = 0; i <= whole; i++) {
      icy += (i < whole ? 1 : share) * ((1 - icy) * (arriving.cold > 0 ? 0.3 : 0) - icy * 0.2);
    }
    return to ? icy : 1 - icy;
  }

  /** The first sample from one on at which the requirement fails; -1 if there is none. */
  private static int firstFailure(
      Specification judge, List<Point> path, int from, boolean restart) {
    Monitor monitor = judge.newMonitor();
    for (int i = 0; i < path.size(); i++) {
      Sample sample = path.get(i).sample;
      // Where the log does not reach back, nothing is demanded.
      double before = Double.NEGATIVE_INFINITY;
      for (Point earlier : path) {
        before = earlier.sample.time <= sample.time - 1000 * MILLI ? earlier.sample.gap : before;
      }
      monitor.input("gap").set(sample.gap);
      monitor.input("v").set(sample.v);
      monitor.input("u").set(sample.u);
      monitor.input("need").set(path.get(i).icy ? 12.0 : 5.0);
      monitor.input("before").set(before);
      monitor.step(sample.time);
      if (i >= from && monitor.output("fails").value() == 1) {
        return i;
      } else if (restart && monitor.requirement("r").verdict() == Verdict.VIOLATED) {
        monitor = judge.newMonitor();
      }
    }
    return -1;
  }
}
