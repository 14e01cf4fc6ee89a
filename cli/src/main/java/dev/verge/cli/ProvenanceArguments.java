package dev.verge.cli;

import dev.verge.logs.CanDatabaseFile;
import dev.verge.runner.check.LogFinder;
import dev.verge.runner.evidence.Evidence;
import dev.verge.runner.evidence.HashedFile;
import dev.verge.runner.evidence.LogFolder;
import dev.verge.runner.evidence.Provenance;
import dev.verge.runner.report.CheckResults;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Records from the command line what was judged. */
final class ProvenanceArguments {
  /**
   * The options of these can change a verdict. Others may hold a password, and are not recorded.
   */
  private static final Set<Class<?>> RECORDED =
      Set.of(SpecArguments.class, RunArguments.class, LogArguments.class);

  @Option(names = "--hash-logs", description = "Also record the SHA-256 of each log.")
  private boolean hashLogs;

  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec command;

  boolean hashesLogs() {
    return hashLogs;
  }

  Evidence evidence(CheckResults findings, LogFinder found) {
    return new Evidence(
        findings, LogFolder.around(found.folders()), () -> provenance(findings, found));
  }

  private Provenance provenance(CheckResults findings, LogFinder found) {
    CommandSpec parsed = Objects.requireNonNull(command);
    List<OptionSpec> options = new ArrayList<>(List.of(parsed.findOption("--merge")));
    parsed.mixins().values().stream()
        .filter(mixin -> RECORDED.contains(mixin.userObject().getClass()))
        .forEach(mixin -> options.addAll(mixin.options()));
    options.sort(Comparator.comparing(OptionSpec::longestName));
    List<String> typed = new ArrayList<>();
    List<HashedFile> files = new ArrayList<>();
    for (OptionSpec option : options) {
      String name = option.longestName();
      for (String value : option.originalStringValues()) {
        typed.add(option.arity().max() > 0 ? name + " " + quoted(value) : flag(option));
        switch (name) {
          case "--context", "--extension", "--msg-path" ->
              files.addAll(HashedFile.read(name.substring(2), Path.of(value)));
          case "--dbc" -> files.addAll(HashedFile.read("dbc", CanDatabaseFile.parse(value).file()));
          default -> {}
        }
      }
    }
    if (hashLogs) {
      found.logs().parallelStream()
          .map(log -> HashedFile.read("log", log))
          .forEachOrdered(files::addAll);
    }
    return Provenance.of(Main.version(), typed, findings, files);
  }

  private static String flag(OptionSpec option) {
    return option.longestName() + (option.<Boolean>getValue() ? "" : "=false");
  }

  /** A word as a shell takes it. */
  private static String quoted(String word) {
    return word.matches("[\\w./=+,:%-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
