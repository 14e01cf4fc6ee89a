package dev.verge.cli;

import dev.verge.Loader;
import dev.verge.Options;
import dev.verge.VergeException;
import dev.verge.logs.LogOptions;
import dev.verge.runner.report.CheckResults;
import dev.verge.runner.report.PassPolicy;
import dev.verge.studio.view.CheckSettings;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The studio's settings, read as {@code verge check} reads its options. */
final class StudioArguments implements CheckSettings {
  @Mixin private RunArguments run = new RunArguments();
  @Mixin private LogArguments logs = new LogArguments();
  @Mixin private LoaderArguments loading = new LoaderArguments();

  @Option(names = "--only", split = ", *")
  private List<String> only = new ArrayList<>();

  @Option(names = "--skip", split = ", *")
  private List<String> skip = new ArrayList<>();

  static CheckSettings parse(List<String> words) {
    try {
      return CommandLine.populateCommand(new StudioArguments(), words.toArray(String[]::new));
    } catch (ParameterException e) {
      throw new VergeException(String.valueOf(e.getMessage()), e);
    }
  }

  @Override
  public Loader loader() {
    Loader loader = new Loader();
    loading.constants.forEach(loader::set);
    only.forEach(loader::only);
    skip.forEach(loader::skip);
    loading.extensions.forEach(loader::extend);
    return loader;
  }

  @Override
  public LogOptions reading() {
    return logs.options();
  }

  @Override
  public Options options() {
    return run.options();
  }

  @Override
  public PassPolicy policy() {
    return run.policy();
  }

  @Override
  public CheckResults assess(CheckResults findings) {
    return run.assess(findings);
  }
}
