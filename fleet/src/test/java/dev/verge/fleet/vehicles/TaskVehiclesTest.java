package dev.verge.fleet.vehicles;

import static dev.verge.fleet.vehicles.Task.MS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import dev.verge.fleet.Traffic;
import dev.verge.runner.fleet.FollowSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TaskVehiclesTest {
  private static final String DEADLINE =
      """
      input request, response: event
      input x expires 2s
      machine answers {
        initial idle
        idle -> waiting when request
        waiting -> idle when response
        waiting -> late after 500ms
        error late
      }
      require positive: G x > 0
      require falls: G (x > 5 -> F[0, 1s] x < 3)
      on violated(answers): alarm(1)
      on unknown(positive): blind(1)
      """;

  @TempDir Path folder;

  @Test
  void inSilenceDeadlinesFireValuesExpireAndTheRunIsClosedWithoutAPass() throws Exception {
    Task task = new Task(DEADLINE);
    task.sample(9_000, "a", "{'car':'a','time':1,'x':1,'request':true}");
    task.sample(9_000, "b", "{'car':'b','time':77,'x':1}");
    task.advance(9_740);
    assertThat(task.with("alarm")).isEmpty();
    task.advance(9_900);
    assertThat(task.with("alarm"))
        .singleElement()
        .asString()
        .contains("\"key\":\"a\"", "\"silence\":true");
    assertThat(task.with("blind")).isEmpty();
    task.advance(11_600);
    assertThat(task.with("blind")).hasSize(2);
    task.advance(68_900);
    assertThat(task.depot.size()).isEqualTo(2);
    task.restart();
    task.advance(69_100);
    assertThat(task.with("\"ended\":\"idle\"")).hasSize(2);
    assertThat(task.count(JobCounter.VIOLATED_RUNS)).isOne();
    assertThat(task.count(JobCounter.INCONCLUSIVE_RUNS)).isOne();
    task.restart();
    assertThat(task.saved).isEmpty();
  }

  @Test
  void aRunThatHeldIsStillNoPassWhenItFallsIdleOrIsStopped() throws Exception {
    Task task = new Task("input x expires never  require r: G x > 0");
    task.sample(0, "a", "{'car':'a','time':0,'x':1}");
    task.sample(61_000, "a", "{'car':'a','time':0,'x':1}");
    task.depot.finish();
    assertThat(task.with("ended"))
        .allMatch(line -> line.contains("\"outcome\":\"inconclusive\""))
        .satisfiesExactly(
            idle -> assertThat(idle).contains("silent for"),
            stopped -> assertThat(stopped).contains("was stopped"));
    assertThat(task.count(JobCounter.LATE_SAMPLES)).isZero();
  }

  @Test
  void objectsKeepTheirDeadlinesThroughARestartEvenWhileTheirFramesAreHeld() throws Exception {
    String rule =
        """
      objects tracks from "tracks" by "id" { gap }
      require clears: G forall t in tracks: t.gap < 5 -> F[0, 200ms] t.gap > 10
      on violated(clears): warn()
      """;
    var timing = new FollowSettings.Timing(false, 250 * MS, 60_000 * MS, false);
    Task task = new Task(rule, Task.BY_CAR.withReorder(100 * MS), timing, false, false);
    for (int step = 0; step < 5; step++) {
      String json =
          "{'car':'a','time_ms':%d,'tracks':[{'id':7,'gap':%d},{'id':'van','gap':%d}]}"
              .formatted(100 * step, step == 0 ? 4 : 11, step == 0 ? 4 : 8);
      task.sample(100L * step, "a", json);
      task.restart();
    }
    task.depot.finish();
    assertThat(task.with("warn")).first().asString().contains("\"objects\":{\"t\":\"van\"}");
    assertThat(task.with("\"t\":\"7\"")).isEmpty();
    assertThat(task.count(JobCounter.VIOLATED_RUNS)).isOne();
  }

  @Test
  void aMessageForEachObjectIsRefused() {
    assertThatThrownBy(
            () -> new Task("objects cars by \"id\" { x }  require r: G forall c in cars: c.x > 0"))
        .hasMessageContaining("send each frame as an array");
  }

  @Test
  void linesDependNeitherOnWhenTheClockMovesNorOnRestarts() throws Exception {
    for (int seed = 0; seed < 20; seed++) {
      var reading = seed % 2 == 0 ? Task.BY_CAR : Task.BY_CAR.withReorder(300 * MS);
      var timing = new FollowSettings.Timing(true, 250 * MS, 4_000 * MS, false);
      Task backlog = new Task(DEADLINE, reading, timing, false, false);
      Task live = new Task(DEADLINE, reading, timing, false, false);
      SplittableRandom random = new SplittableRandom(seed);
      long now = 1_000;
      for (int message = 0; message < 200; message++) {
        for (int steps = random.nextInt(10) == 0 ? 40 : 1; steps > 0; steps--) {
          now += random.nextInt(200);
          live.advance(now);
        }
        if (random.nextInt(20) == 0) {
          live.restart();
        }
        String car = "c" + random.nextInt(3);
        String json =
            "{'car':'%s','time_ms':%d,'x':%d,'request':%b,'response':%b}"
                .formatted(
                    car,
                    now - random.nextInt(280),
                    random.nextInt(9),
                    random.nextInt(9) == 0,
                    random.nextBoolean());
        backlog.sample(now, car, json);
        live.sample(now, car, json);
      }
      backlog.advance(now + 9_000);
      live.advance(now + 9_000);
      assertThat(byCar(live.lines)).as("seed %d", seed).isEqualTo(byCar(backlog.lines));
      assertThat(live.with("silence")).isNotEmpty();
      assertThat(live.depot.size()).isZero();
    }
  }

  private static Map<String, List<JsonObject>> byCar(List<JsonObject> lines) {
    return lines.stream().collect(Collectors.groupingBy(line -> line.get("key").getAsString()));
  }

  @Test
  void delayedAndSplitRowsAndDelayedReportsAreJudgedAsInALog() throws Exception {
    record Delivery(long at, String car, String json) {}
    Traffic traffic = new Traffic(5, 150, 2);
    SplittableRandom random = new SplittableRandom(2);
    List<Delivery> deliveries = new ArrayList<>();
    for (Traffic.Row row : traffic.rows) {
      for (String without : List.of("speed", "gap")) {
        String part = row.json().replaceFirst("\"" + without + "\":[^,]*,", "");
        deliveries.add(new Delivery(row.step() * 100L + random.nextInt(500), row.car(), part));
      }
    }
    for (int index = 0; index < traffic.reports.size(); index++) {
      deliveries.add(
          new Delivery(index / 5 * 1_500L + random.nextInt(700), null, traffic.reports.get(index)));
    }
    deliveries.sort(Comparator.comparingLong(Delivery::at));
    var timing = new FollowSettings.Timing(true, 250 * MS, 60_000 * MS, false);
    Task task =
        new Task(Traffic.SPECIFICATION, Task.BY_CAR.withReorder(500 * MS), timing, true, true);
    for (Delivery delivery : deliveries) {
      task.advance(delivery.at());
      if (random.nextInt(100) == 0) {
        task.restart();
      }
      if (delivery.car() == null) {
        task.report(delivery.at(), delivery.json());
      } else {
        task.sample(delivery.at(), delivery.car(), delivery.json());
      }
    }
    task.depot.finish();
    assertThat(Traffic.compare(task.lines, traffic.check(folder))).isGreaterThan(20);
  }

  @Test
  void aLateReportThatRepeatsItsPlaceIsNewsToAnInputThatReadsEveryPlace() throws Exception {
    for (String at : List.of("", " at place")) {
      Task task = new Task("input grip from context \"grip\"" + at + "  require r: G grip > x");
      task.report(0, "{'location':'x','tag':'grip','time':0,'value':0}");
      task.report(0, "{'location':'y','tag':'grip','time':1,'value':9}");
      task.sample(0, "a", "{'car':'a','time':5,'x':1,'place':'y'}");
      task.report(1, "{'location':'x','tag':'grip','time':2,'value':0}");
      assertThat(task.count(JobCounter.LATE_REPORTS)).as(at).isEqualTo(at.isEmpty() ? 1 : 0);
    }
  }

  @Test
  void aLateReportThatRepeatsItsValueIsNewsWhereItsAgeCounts() throws Exception {
    for (String rest :
        List.of("expires 1h  require r: G grip > x", "require r: G (age(grip) < 4 -> x > 1)")) {
      Task task = new Task("input grip from context \"grip\" " + rest);
      task.report(0, "{'location':'x','tag':'grip','time':0,'value':9}");
      task.sample(0, "a", "{'car':'a','time':5,'x':1}");
      task.report(1, "{'location':'x','tag':'grip','time':2,'value':9}");
      assertThat(task.count(JobCounter.LATE_REPORTS)).as(rest).isOne();
    }
  }

  @Test
  void whatComesLateOrCannotBeReadIsToldAndCounted() throws Exception {
    Task task =
        new Task("input grip from context \"grip\"  input n: int  require r: G n * n >= grip");
    task.report(0, "{'location':'x','tag':'grip','time':0,'value':1}");
    task.sample(0, "a", "{'car':'a','time':5,'n':1}");
    task.sample(1, "a", "{'car':'a','time':4,'n':1}");
    task.sample(2, "b", "{'car':'b','time':5,'n':1}");
    task.sample(3, "b", "{'car':'b','time':6,'n':");
    task.sample(4, "c", "{'car':'" + "c".repeat(2_000) + "','time':6,'n':1}");
    task.sample(5, "d", "{'car':'d','time':5,'n':9000000000000000000}");
    task.sample(5, "e", "{'car':'e','time':9000000000,'n':1}");
    task.report(6, "{'location':'x','tag':'grip','time':2,'value':1}");
    task.report(6, "{'location':'x','tag':'grip','time':3,'value':0}");
    task.depot.finish();
    assertThat(task.with("\"late\":true")).hasSize(2);
    assertThat(task.count(JobCounter.LATE_SAMPLES)).isOne();
    assertThat(task.count(JobCounter.LATE_REPORTS)).isOne();
    assertThat(task.count(JobCounter.BAD_MESSAGES)).isEqualTo(4);
    assertThat(task.with("\"error\":"))
        .satisfiesExactly(
            cut -> assertThat(cut).contains("\"key\":\"b\"", "partition 0, offset 7"),
            key -> assertThat(key).contains("key is longer"),
            overflow -> assertThat(overflow).contains("overflow"),
            ages -> assertThat(ages).contains("146 years"));
    assertThat(task.with("1 message could not be read"))
        .singleElement()
        .asString()
        .contains("\"key\":\"b\"");
  }
}
