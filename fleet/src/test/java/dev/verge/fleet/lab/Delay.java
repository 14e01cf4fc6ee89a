package dev.verge.fleet.lab;

import com.google.gson.JsonObject;
import dev.verge.cli.Main;
import dev.verge.fleet.Command;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;

/** From handing a sample to a producer until a consumer has the action that it raised. */
final class Delay {
  private static final int CARS = 1_000;
  private static final int WARM_STEPS = 150;
  private static final int STEPS = 350;

  private final Bench bench;
  private final AtomicLongArray sent = new AtomicLongArray(CARS * STEPS);

  Delay(Bench bench) {
    this.bench = bench;
  }

  void measure() throws Exception {
    bench.kafka.topic("live", 1);
    String output = bench.output();
    Process job = bench.start(Main.class, bench.fleet("live", output));
    try (var threads = Executors.newCachedThreadPool();
        var first = bench.topics.consumer(output, true)) {
      bench.topics.publish("live", null, List.of("mark"));
      Bench.awaitMark(first);
      var atOnce = threads.submit(() -> listen(output, false));
      var committed = threads.submit(() -> listen(output, true));
      publish();
      System.out.println("read_uncommitted: " + atOnce.get());
      System.out.println("read_committed: " + committed.get());
    } finally {
      job.destroy();
      job.waitFor();
    }
  }

  /** Ten samples a second from each car, evenly spread. */
  private void publish() {
    long start = System.nanoTime();
    for (int index = 0; index < sent.length(); index++) {
      if (index % 10 == 0) {
        LockSupport.parkNanos(start + index * 100_000L - System.nanoTime());
      }
      String sample = bench.sample(index % CARS, index / CARS);
      sent.set(index, System.nanoTime());
      bench.topics.send("live", "car-" + index % CARS, null, sample);
    }
    bench.topics.publish("live", null, List.of("mark"));
  }

  private String listen(String output, boolean committed) {
    List<Double> millis = new ArrayList<>();
    try (var consumer = bench.topics.consumer(output, committed)) {
      for (int marks = 0; marks < 2; ) {
        var records = consumer.poll(Duration.ofMillis(100));
        long now = System.nanoTime();
        for (var record : records) {
          JsonObject line = Command.json(record.value());
          marks += line.has("error") ? 1 : 0;
          if (line.has("actions")
              && !line.getAsJsonArray("actions").isEmpty()
              && !line.has("silence")) {
            int step = (int) Math.round(10 * line.get("time").getAsDouble());
            int car = Integer.parseInt(record.key().substring("car-".length()));
            if (step >= WARM_STEPS) {
              millis.add((now - sent.get(step * CARS + car)) / 1e6);
            }
          }
        }
      }
    }
    Collections.sort(millis);
    int size = millis.size();
    return "median %.1f ms, 99th percentile %.1f ms, worst %.1f ms, of %,d actions"
        .formatted(millis.get(size / 2), millis.get(size * 99 / 100), millis.getLast(), size);
  }
}
