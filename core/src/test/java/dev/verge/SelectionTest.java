package dev.verge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verge.compile.CompiledSpecification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Descriptions, the choice of requirements, and what a specification records of its origin. */
class SelectionTest {
  private static final String NUMBERED =
      """
      require REQ_1 "Keeps a ""safe"" gap": G gap > 2
      require REQ_2 " Slows down " finite: G speed < 30
      require finite REQ_10: G lane > 0
      machine door "Shuts" { initial shut  shut -> open when ajar > 0  error open }
      """;

  private static List<String> inputs(Specification specification) {
    return specification.inputs().stream().map(Signal::name).toList();
  }

  @Test
  void descriptionsAreKeptAndDoNotChangeSnapshots() {
    Specification described = Specification.parse(NUMBERED);
    assertThat(described.requirements().stream().map(described::description))
        .containsExactly("Keeps a \"safe\" gap", "Slows down", "", "Shuts");
    assertThat(described.newMonitor().snapshot())
        .isEqualTo(
            Specification.parse(NUMBERED.replace("Slows", "Brakes")).newMonitor().snapshot());
    assertThatThrownBy(() -> described.description("REQ_3")).hasMessageContaining("REQ_3");
  }

  @Test
  void whatIsLeftOutNeedsNoInputs() {
    Specification some = new Loader().only("REQ_?").only("door").skip("*2").parse("s", NUMBERED);
    assertThat(some.requirements()).containsExactly("REQ_1", "door");
    assertThat(inputs(some)).containsExactlyInAnyOrder("gap", "ajar");
    assertThat(CompiledSpecification.of(some).leftOut()).containsExactly("REQ_2", "REQ_10");
    assertThat(new Loader().only("REQ_1").parse("s", NUMBERED).requirements())
        .containsExactly("REQ_1");
  }

  @Test
  void aChoiceThatMatchesOrLeavesNothingIsRefused() {
    assertThatThrownBy(() -> new Loader().only("REQ_1").only("req_2").parse("s", NUMBERED))
        .hasMessageContainingAll("--only 'req_2' matches no requirement", "REQ_2");
    assertThatThrownBy(() -> new Loader().skip("REQ.*").parse("s", NUMBERED))
        .hasMessageContaining("--skip 'REQ.*' matches no");
    assertThatThrownBy(() -> new Loader().only("door").skip("d*").parse("s", NUMBERED))
        .hasMessageContaining("leaves no requirement");
  }

  @Test
  void rulesAndRequirementsStillReadWhatIsLeftOut() {
    String text =
        NUMBERED + "require parked: G (door.open -> speed < 1)\non violated(REQ_1): brake(gap)";
    Specification some = new Loader().only("parked").parse("s", text);
    Log log =
        Log.of(new long[] {0, 1})
            .with("gap", new double[] {3, 1})
            .with("speed", new double[] {5, 0.25})
            .with("ajar", new double[] {0, 1});
    Report report = some.check(log, Options.defaults().withActions(true));
    assertThat(report.requirements()).containsOnlyKeys("parked");
    assertThat(report.requirement("parked").margin()).isEqualTo(0.75);
    assertThat(report.outcome()).isEqualTo(Report.Outcome.PASSED);
    assertThat(report.actions()).extracting(Report.RaisedAction::time).containsExactly(1L);

    Monitor monitor = some.newMonitor();
    List<Double> raised = new ArrayList<>();
    monitor.onAction("brake", action -> raised.add(action.argument(0)));
    inputs(some).forEach(name -> monitor.input(name).set(0.5));
    monitor.step(0);
    assertThat(raised).containsExactly(0.5);
    assertThat(monitor.report().requirements()).containsOnlyKeys("parked");
  }

  @Test
  void theOriginHasEachFileAsStoredAndEachConstantAsSet(@TempDir Path folder) throws IOException {
    String limits = "\uFEFFconst low = -2\r\nconst wait = 200ms\r\nconst gear = \"R\"\r\n";
    Path imported = Files.write(folder.resolve("limits.verge"), limits.getBytes(UTF_8));
    String text = "import \"limits.verge\"\nimport patterns\nrequire r: G x > low";
    Path file = Files.writeString(folder.resolve("main.verge"), text);
    var origin = CompiledSpecification.of(new Loader().set("wait", "1min").load(file)).origin();
    assertThat(origin.sources().keySet())
        .containsExactly(file.toString(), imported.toString(), "library patterns");
    assertThat(origin.sources()).containsEntry(imported.toString(), limits);
    assertThat(origin.constants()).isEqualTo(Map.of("low", "-2", "wait", "60", "gear", "\"R\""));
  }
}
