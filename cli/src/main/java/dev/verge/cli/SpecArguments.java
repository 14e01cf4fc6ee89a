package dev.verge.cli;

import dev.verge.Specification;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.logs.Logs;
import dev.verge.runner.check.SpecificationSource;
import dev.verge.runner.report.TerminalStyle;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The specification, from a file or from {@code -f}, and the words that follow it. */
final class SpecArguments {
  @Parameters(hidden = true)
  private List<String> words = new ArrayList<>();

  @Option(
      names = {"-f", "--formula"},
      paramLabel = "FORMULA",
      description = "Stands in for SPEC: one requirement, called 'formula'.")
  private @Nullable String formula;

  @Mixin private LoaderArguments loading = new LoaderArguments();

  @Option(
      names = "--only",
      paramLabel = "NAME",
      split = ", *",
      splitSynopsisLabel = ",",
      description = "Judge only these requirements. A name may hold * and ?.")
  private List<String> only = new ArrayList<>();

  @Option(
      names = "--skip",
      paramLabel = "NAME",
      split = ", *",
      splitSynopsisLabel = ",",
      description = "Leave these requirements out.")
  private List<String> skip = new ArrayList<>();

  @Spec private @Nullable CommandSpec command;
  private boolean warned;

  /** The words after SPEC, or all of them if {@code -f} stands in for it. */
  List<String> operands() {
    if (formula != null) {
      return words;
    }
    if (words.isEmpty()) {
      throw new VergeException("name a specification file, or give a formula with -f");
    }
    if (Logs.isRecording(Path.of(words.getFirst()))) {
      throw new VergeException(
          words.getFirst() + " is a log. The specification, or -f FORMULA, comes first");
    }
    if (words.getFirst().matches(".*[<>=&|].*|[GF][ \\[(].*")
        && Files.notExists(Path.of(words.getFirst()))) {
      throw new VergeException(
          words.getFirst() + ": no such file. If it is a formula, put -f before it");
    }
    return words.subList(1, words.size());
  }

  /** The specification's file, unless {@code -f} stands in for it. */
  Optional<Path> file() {
    return operands().size() < words.size()
        ? Optional.of(Path.of(words.getFirst()))
        : Optional.empty();
  }

  Specification load() {
    return load(Map.of());
  }

  /** Compiles the specification for a log that gives its variables these types. */
  Specification load(Map<String, Type> types) {
    return load(recipe(), types);
  }

  Specification load(SpecificationSource recipe, Map<String, Type> types) {
    Specification specification = recipe.compile(types);
    warn(specification);
    return specification;
  }

  /** What messages call the specification. */
  String name() {
    return file().map(Path::toString).orElse("the formula");
  }

  SpecificationSource recipe() {
    String file = file().map(Path::toString).orElse(null);
    return new SpecificationSource(
        file,
        formula,
        loading.constants,
        loading.extensions,
        only,
        skip,
        new ConcurrentHashMap<>());
  }

  /** Prints the warnings once, however often the specification is compiled. */
  private synchronized void warn(Specification specification) {
    if (!warned && !specification.warnings().isEmpty()) {
      warned = true;
      PrintWriter err = Objects.requireNonNull(command).commandLine().getErr();
      specification
          .warnings()
          .forEach(warning -> err.println("warning: " + TerminalStyle.harmless(warning)));
    }
  }
}
