package dev.verge.runner.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verge.compile.CompiledSpecification;
import dev.verge.runner.report.CheckResults;
import dev.verge.runner.report.JsonWriter;
import dev.verge.runner.report.TerminalStyle;
import dev.verge.runner.report.TextTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What was judged, and with what, so that a check can be repeated.
 *
 * @param options those that can change a verdict, each as it would be typed
 * @param constants the value of each {@code const}, in seconds and SI units
 * @param leftOut the requirements that {@code --only} and {@code --skip} left out
 * @param files the specification first, then what it imports, and then the other files
 */
public record Provenance(
    String version,
    List<String> options,
    Map<String, String> constants,
    List<String> leftOut,
    List<HashedFile> files) {

  /** The record of a check that also read the other files. */
  public static Provenance of(
      String version, List<String> options, CheckResults findings, List<HashedFile> others) {
    if (findings.runs().isEmpty()) {
      return new Provenance(version, options, Map.of(), List.of(), others);
    }
    CompiledSpecification specification =
        CompiledSpecification.of(findings.runs().getFirst().specification());
    List<HashedFile> files = new ArrayList<>();
    specification
        .origin()
        .sources()
        .forEach(
            (name, text) ->
                files.add(
                    HashedFile.of(
                        files.isEmpty() ? "specification" : "import", name, text.getBytes(UTF_8))));
    files.addAll(others);
    return new Provenance(
        version,
        options,
        specification.origin().constants(),
        specification.leftOut(),
        List.copyOf(files));
  }

  /** Writes its fields into an object that is open. */
  public void write(JsonWriter json) throws IOException {
    json.writeStringField("verge", version);
    json.writeStringsField("options", options);
    json.writeValuesField("constants", constants);
    json.writeStringsField("left_out", leftOut);
    json.writeEach(
        "files",
        files,
        file -> {
          json.writeStringField("role", file.role());
          json.writeStringField("name", file.name());
          json.writeStringField("sha256", file.sha256());
        });
  }

  /** The same as names and values, such as "const limit" and "2". */
  public Map<String, String> properties() {
    Map<String, String> all = new LinkedHashMap<>();
    all.put("verge", version);
    all.put("options", String.join(" ", options));
    all.put("left out", String.join(", ", leftOut));
    constants.forEach((name, value) -> all.put("const " + name, value));
    for (HashedFile file : files) {
      all.put(
          file.role() + " " + file.name(), Objects.requireNonNullElse(file.sha256(), "no hash"));
    }
    all.values().removeIf(String::isEmpty);
    return all;
  }

  String render(TerminalStyle style) {
    TextTable table = new TextTable(style, "judged with", "value, or SHA-256");
    properties().forEach((name, value) -> table.add(style.plain(name), style.plain(value)));
    return table.render("") + "\n";
  }
}
