package dev.verge.cli;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What each module may use of the others. It reads sources, since no class path has them all. */
class ModuleBoundariesTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern MODULE = Pattern.compile("<module>(.*)</module>");
  private static final Pattern PACKAGE = Pattern.compile("dev\\.verge\\.([a-z.]+)\\.[A-Z]");

  /** Small packages of core that know no logic, and that any module may use. */
  private static final String COMMON = "lang.text lang.units lang.clock engine.clock";

  /** Besides those, itself and the API: packages under {@code dev.verge}, and all beneath them. */
  private static final Map<String, String> ALLOWED =
      Map.ofEntries(
          Map.entry("core", "lang engine plan online offline groups analysis compile"),
          Map.entry("logs", "compile engine.state"),
          Map.entry("brokers", "logs"),
          Map.entry(
              "runner", "logs brokers compile groups engine.state lang.syntax lang.logic plan"),
          Map.entry("studio", "runner logs compile analysis lang.logic plan engine.automata"),
          Map.entry("codegen", "compile lang.logic plan engine"),
          Map.entry(
              "cli",
              "runner studio codegen logs brokers compile analysis.explain"
                  + " engine.automata engine.environment.learning engine.probability.learning"),
          Map.entry("fleet", "runner logs brokers compile groups"),
          Map.entry("agent", "compile"),
          Map.entry("bench", "codegen"),
          Map.entry("experiments", "logs lang.logic engine.environment.learning"));

  static List<String> modules() throws IOException {
    return MODULE
        .matcher(Files.readString(ROOT.resolve("pom.xml")))
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  private static List<Path> sources(String module) throws IOException {
    try (Stream<Path> files = Files.walk(ROOT.resolve(module).resolve("src/main/java"))) {
      return files.filter(file -> file.getFileName().toString().matches("\\w+\\.java")).toList();
    }
  }

  @ParameterizedTest
  @MethodSource("modules")
  void aModuleUsesOnlyWhatItMay(String module) throws IOException {
    List<String> allowed =
        List.of((COMMON + " " + module + " " + ALLOWED.getOrDefault(module, "")).split(" "));
    List<String> breaches = new ArrayList<>();
    for (Path file : sources(module)) {
      for (MatchResult use : PACKAGE.matcher(Files.readString(file)).results().toList()) {
        if (allowed.stream().noneMatch(name -> (use.group(1) + ".").startsWith(name + "."))) {
          breaches.add(file.getFileName() + " uses " + use.group(1));
        }
      }
    }
    assertThat(sources(module)).isNotEmpty();
    assertThat(breaches).isEmpty();
  }

  @Test
  void fewClassNamesStandTwice() throws IOException {
    List<Path> all = new ArrayList<>();
    for (String module : modules()) {
      all.addAll(sources(module));
    }
    assertThat(all.stream().collect(groupingBy(Path::getFileName, counting())).entrySet())
        .filteredOn(name -> name.getValue() > 1)
        .hasSizeLessThanOrEqualTo(15);
  }
}
