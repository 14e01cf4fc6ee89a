package dev.verge.bench;

import dev.verge.Monitor;
import dev.verge.Specification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/**
 * How well {@code time_to_violation} announces a headway under one second in a recorded platoon,
 * beside a threshold on the margin. The log is a CSV file at 10 Hz with the columns Time, Speed1 to
 * Speed5, and the gaps IVS1 to IVS4.
 *
 * <p>A warning is a stretch of samples at which the alarm is on while the requirement holds. It is
 * false if no episode starts within 3 s of any of them. An episode is announced if a warning is on
 * at some sample from 3 s to 1 s before it.
 */
final class HeadwayWarnings {
  private static final int CARS = 5;
  private static final int SECOND = 10;
  private static final int HORIZON = 3 * SECOND;

  private static final String SPECIFICATION =
      """
      dynamics every 100ms {
        gap' = gap + (lead_speed - speed) * dt
        speed' = max(0, speed + rate(speed, 1s) * dt)
        lead_speed' = max(0, lead_speed + rate(lead_speed, 1s) * dt)
      }
      require headway: G gap >= 1s * speed
      output left = time_to_violation(headway, 3s)
      """;

  private record Sample(double margin, double left) {}

  private record Score(int episodes, int announced, int warnings, int wrong, int samples) {}

  private final List<List<Sample>> followers = new ArrayList<>();

  /** The followers from one car to another, where the leader is car 1. */
  private HeadwayWarnings(Path log, int first, int last) throws IOException {
    List<double[]> rows =
        Files.readAllLines(log).stream()
            .skip(1)
            .map(line -> Arrays.stream(line.split(",", -1)).mapToDouble(Double::valueOf).toArray())
            .toList();
    for (int car = first; car <= last; car++) {
      Monitor monitor = Specification.parse(SPECIFICATION).newMonitor();
      List<Sample> samples = new ArrayList<>();
      for (double[] row : rows) {
        monitor.input("lead_speed").set(row[car - 1]);
        monitor.input("speed").set(row[car]);
        monitor.input("gap").set(row[CARS + car - 1]);
        monitor.step(Math.round(row[0] * SineSignals.SECOND));
        samples.add(
            new Sample(monitor.requirement("headway").margin(), monitor.output("left").value()));
      }
      followers.add(samples);
    }
  }

  /** Prints a line for each way to warn, and returns how many of car 2's episodes are announced. */
  static double announced() throws IOException {
    String file = System.getProperty("platoon");
    if (file == null) {
      throw new IllegalArgumentException("name the log, as in BENCH_OPTS=-Dplatoon=FILE");
    }
    int announced = new HeadwayWarnings(Path.of(file), 2, 2).compare("car 2");
    new HeadwayWarnings(Path.of(file), 3, CARS).compare("cars 3 to 5");
    return announced;
  }

  private int compare(String cars) {
    Score predicted = score(sample -> sample.left < Double.POSITIVE_INFINITY);
    System.out.println(cars + ", time_to_violation: " + predicted);
    printThreshold(cars + ", as long", score -> score.samples >= predicted.samples);
    printThreshold(cars + ", as many", score -> score.warnings >= predicted.warnings);
    return predicted.announced;
  }

  /** The least threshold, in centimetres up to 10 m, that warns enough. */
  private void printThreshold(String name, Predicate<Score> enough) {
    for (int centimetres = 1; centimetres <= 1000; centimetres++) {
      double threshold = centimetres / 100.0;
      Score score = score(sample -> sample.margin < threshold);
      if (enough.test(score)) {
        System.out.printf(Locale.ROOT, "%s: margin < %.2f %s%n", name, threshold, score);
        return;
      }
    }
    System.out.println(name + ": no threshold");
  }

  private Score score(Predicate<Sample> alarm) {
    Predicate<Sample> warns = alarm.and(sample -> sample.margin >= 0);
    int episodes = 0;
    int announced = 0;
    int warnings = 0;
    int wrong = 0;
    int warned = 0;
    for (List<Sample> samples : followers) {
      for (int i = 1; i < samples.size(); i++) {
        boolean before = warns.test(samples.get(i - 1));
        warned += warns.test(samples.get(i)) ? 1 : 0;
        if (samples.get(i).margin < 0 && samples.get(i - 1).margin >= 0) {
          episodes++;
          announced += between(samples, i - HORIZON, i - SECOND).stream().anyMatch(warns) ? 1 : 0;
        }
        if (before && !warns.test(samples.get(i))) {
          warnings++;
          wrong +=
              between(samples, i, i - 1 + HORIZON).stream().anyMatch(it -> it.margin < 0) ? 0 : 1;
        }
      }
    }
    return new Score(episodes, announced, warnings, wrong, warned);
  }

  private static List<Sample> between(List<Sample> samples, int first, int last) {
    return samples.subList(Math.max(0, first), Math.clamp(last + 1L, 0, samples.size()));
  }
}
