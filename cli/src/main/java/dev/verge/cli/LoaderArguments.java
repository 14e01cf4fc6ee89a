package dev.verge.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** What a specification is compiled with. */
final class LoaderArguments {
  @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Override a const.")
  Map<String, String> constants = new LinkedHashMap<>();

  @Option(
      names = "--extension",
      paramLabel = "JAR",
      description = "Load a jar of your own functions, atoms and operators.")
  List<Path> extensions = new ArrayList<>();
}
