package dev.verge.groups;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Frame;
import dev.verge.Input;
import dev.verge.Log;
import dev.verge.Monitor;
import dev.verge.Output;
import dev.verge.Report;
import dev.verge.Requirement;
import dev.verge.Specification;
import dev.verge.Verdict;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class GroupedMonitorTest {
  private static final long MS = 1_000_000;

  /** A default method that is not passed on would answer for the group in silence. */
  @Test
  void handlesPassOnEveryMethod() throws NoSuchMethodException {
    Map<Class<?>, Class<?>> handles =
        Map.of(
            Input.class,
            GroupedInput.class,
            Requirement.class,
            GroupedRequirement.class,
            Output.class,
            GroupedOutput.class,
            Monitor.class,
            GroupedMonitor.class);
    for (var handle : handles.entrySet()) {
      for (Method method : handle.getKey().getMethods()) {
        assertThat(
                handle
                    .getValue()
                    .getMethod(method.getName(), method.getParameterTypes())
                    .getDeclaringClass())
            .as("%s", method)
            .isEqualTo(handle.getValue());
      }
    }
  }

  @Test
  void aRuleFiresForEachObjectThatFailsInOneRow() {
    Monitor monitor =
        Specification.parse(
                """
                objects cars by "id" { x }
                input v expires 10s
                require r: G forall c in cars: c.x > 0
                require q: G v > 0
                on violated(r): warn()
                """)
            .newMonitor();
    assertThat(monitor).isInstanceOf(GroupedMonitor.class);
    List<Map<String, String>> warned = new ArrayList<>();
    monitor.onAction("warn", action -> warned.add(action.objects()));
    Frame frame = new Frame(monitor.input("cars").signal());
    for (String id : List.of("a", "b")) {
      frame.add(id);
      frame.field("x").set(-1.0);
    }
    monitor.input("cars").set(frame);
    monitor.input("v").set(1);
    monitor.step(0);
    assertThat(warned).containsExactly(Map.of("c", "a"), Map.of("c", "b"));
  }

  @Test
  void rulesOfDifferentGroupsFireInTheOrderWritten() {
    Monitor monitor =
        Specification.parse(
                "input x expires 1s\nrequire r: G x < 0\non y > 0: act(1)\non x > 0: act(2)\non y > 1: act(3)")
            .newMonitor();
    List<Double> heard = new ArrayList<>();
    monitor.onAction("act", action -> heard.add(action.argument(0)));
    monitor.input("x").set(5.0);
    monitor.input("y").set(5.0);
    monitor.step(0);
    assertThat(monitor).isInstanceOf(GroupedMonitor.class);
    assertThat(heard).containsExactly(1.0, 2.0, 3.0);
  }

  @Test
  void aLostSensorRaisesItsFallbackWithTheValuesOfThatTime() {
    Monitor monitor =
        Specification.parse(
                "input x expires 500ms\nrequire r: G x < 5\non unknown(r): fall_back(y)")
            .newMonitor();
    List<String> heard = new ArrayList<>();
    monitor.onAction("fall_back", action -> heard.add(action.time() + " " + action.argument(0)));
    for (int row = 0; row < 2; row++) {
      monitor.input("x").set(1.0);
      monitor.input("y").set(7.0 + row);
      monitor.step(MS * 60_000 * row);
    }
    assertThat(heard).containsExactly("500000001 7.0");
  }

  @Test
  void advancingToJustBeforeARowHidesNoSilence() {
    for (String formula : List.of("G age(x) < 0.52", "G (age(x) < 0.52 & WX x > 0)")) {
      for (long silence : new long[] {510 * MS, 550 * MS}) {
        Monitor monitor = Specification.parse("require r: " + formula).newMonitor();
        for (long time = 0; time <= 2 * silence; time += silence) {
          monitor.advance(time - 1);
          monitor.input("x").set(1.0);
          monitor.step(time);
        }
        assertThat(monitor.requirement("r").verdict())
            .as("%s after %d ns", formula, silence)
            .isEqualTo(silence > 520 * MS ? Verdict.VIOLATED : Verdict.CURRENTLY_SATISFIED);
      }
    }
  }

  @Test
  void aDeadHeartbeatFailsWhileItIsDead() {
    Monitor monitor =
        Specification.parse(
                "import patterns\ninput beat: event\nrequire r: heartbeat(beat, 200ms)\nrequire s: G age(x) < 0.5")
            .newMonitor();
    monitor.input("beat").set(true);
    monitor.input("x").set(1.0);
    monitor.step(0);
    monitor.advance(300 * MS);
    assertThat(monitor.requirement("r").verdict()).isEqualTo(Verdict.VIOLATED);
    assertThat(monitor.requirement("s").verdict()).isEqualTo(Verdict.CURRENTLY_SATISFIED);
    monitor.advance(600 * MS);
    assertThat(monitor.requirement("s").verdict()).isEqualTo(Verdict.VIOLATED);
    assertThat(monitor.report().samples()).isEqualTo(1);
  }

  @Test
  void theClocksSamplesDoNotStepAnEnvironment() {
    Specification specification =
        Specification.parse(
            "input x expires 100ms\nenvironment road { dry { mu = 1 } ice { mu = 0 } initial dry  dry -> ice 0.5 }\noutput ice = belief(road.ice) + 0 * x");
    Monitor monitor = specification.newMonitor();
    for (int row = 0; row < 2; row++) {
      monitor.input("x").set(1.0);
      monitor.step(MS * 1000 * row);
    }
    assertThat(monitor.output("ice").value()).isEqualTo(0.5);
  }

  @Test
  void aTextInAnotherCaseIsAFaultUnlessBothAreAskedFor() {
    Log log =
        Log.of(new long[] {0, 1})
            .with("mode", new String[] {"MANUAL", " AUTO"})
            .with("v", new double[] {50, 50});
    assertThat(
            Specification.parse("require r: G (mode == \"auto\" -> v < 10)\nrequire s: G v < 99")
                .check(log)
                .faults())
        .containsExactly(new Report.Misspelling("mode", "auto", " AUTO", List.of("r")));
    assertThat(
            Specification.parse("require r: G (mode == \"auto\" | mode == \" AUTO\" -> v < 99)")
                .check(log)
                .faults())
        .isEmpty();
  }

  @Test
  void aRunInWhichNothingWasComparedIsOpen() {
    Log log = Log.of(new long[] {0, 1500 * MS}).with("v", new double[] {20, 5});
    for (String body :
        List.of("ago(v, 2s) - v < 7", "v'' < v", "max[2, 3](v) < 7", "when(v > 50, v) < 7")) {
      assertThat(Specification.parse("require r: G " + body).check(log).outcome())
          .as(body)
          .isEqualTo(Report.Outcome.OPEN);
    }
    assertThat(Specification.parse("require r: G ago(v, 1s) - v < 70").check(log).outcome())
        .isEqualTo(Report.Outcome.PASSED);
  }

  @Test
  void aLikelyWitnessMustBeCertainToo() {
    Specification likely =
        Specification.parse(
            "noise x + normal(0, 0.01)\nrequire r: P>=0.9 (G (go -> F[0, 2s] G[0, 3s] x > 5))");
    for (int size : List.of(4, 5)) {
      long[] times = LongStream.range(0, size).map(row -> MS * 1000 * row).toArray();
      double[] x = LongStream.range(0, size).mapToDouble(row -> row == 0 ? 0 : 9).toArray();
      double[] go = LongStream.range(0, size).mapToDouble(row -> row == 0 ? 1 : 0).toArray();
      Monitor monitor = likely.newMonitor();
      for (int row = 0; row < size; row++) {
        monitor.input("x").set(x[row]);
        monitor.input("go").set(go[row]);
        monitor.step(times[row]);
      }
      assertThat(
              List.of(
                  monitor.report().outcome(),
                  likely.check(Log.of(times).with("x", x).with("go", go)).outcome()))
          .containsOnly(size == 4 ? Report.Outcome.OPEN : Report.Outcome.PASSED);
    }
  }
}
