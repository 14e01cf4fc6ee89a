package dev.verge.cli;

import dev.verge.Log;
import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.engine.environment.learning.EnvironmentLearner;
import dev.verge.engine.environment.learning.LearningTask;
import dev.verge.engine.environment.learning.ParameterTask;
import dev.verge.lang.clock.ClockUse;
import dev.verge.logs.ReadRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code verge learn environment}. */
@Command(
    name = "environment",
    customSynopsis = "verge learn environment [OPTION...] --state COLUMN LOG...",
    sortOptions = false,
    description = "Fit an environment to a column, and print it as specification text.")
final class LearnEnvironmentCommand implements VergeCommand {
  private static final Pattern NUMBER = Pattern.compile("[-+.,]*\\p{Nd}[\\p{Nd}.,]*");

  /** Whether a value that was read as text looks like a number. */
  private boolean sawNumber;

  @Parameters(arity = "1..*", paramLabel = "LOG", description = "Each log is a run of its own.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--state",
      required = true,
      paramLabel = "COLUMN",
      description = "The column that tells the state. By default each value is one.")
  private String column = "";

  @Option(names = "--text", description = "Read its values as names, even those that are numbers.")
  private boolean text;

  @Option(
      names = "--bins",
      split = ",",
      paramLabel = "EDGE",
      description = "Make states of the ranges between these numbers.")
  private List<Double> edges = new ArrayList<>();

  @Option(
      names = "--hidden",
      paramLabel = "N",
      description = "Fit so many hidden states, each with a normal distribution of the column.")
  private @Nullable Integer hidden;

  @Option(
      names = "--parameter",
      paramLabel = "NAME=COLUMN",
      description = "Give each state a parameter: a quantile of the column in that state.")
  private Map<String, String> parameters = new LinkedHashMap<>();

  @Option(
      names = "--quantile",
      paramLabel = "NAME=SHARE",
      description = "That parameter's quantile (default: 0.05). Where more is worse, give 0.95.")
  private Map<String, Double> quantiles = new LinkedHashMap<>();

  @Option(
      names = "--every",
      paramLabel = "DURATION",
      converter = DurationConverter.class,
      description = "The length of a step (default: --period, or else a step for each sample).")
  private @Nullable Long every;

  @Option(
      names = "--smoothing",
      paramLabel = "COUNT",
      description = "Added to the count of every transition (default: 0.5).")
  private double smoothing = LearningTask.SMOOTHING;

  @Option(names = "--name", paramLabel = "NAME", description = "Its name (default: env).")
  private String name = "env";

  @Option(
      names = "--names",
      split = ",",
      paramLabel = "NAME",
      description = "The states' names, in the order of their values.")
  private List<String> names = new ArrayList<>();

  @Mixin private LogArguments logArguments = new LogArguments();

  @Override
  public int run(Terminal terminal) throws IOException {
    if (Collections.frequency(List.of(text, hidden != null, !edges.isEmpty()), true) > 1) {
      throw new VergeException("choose only one of --text, --bins and --hidden");
    }
    for (String parameter : quantiles.keySet()) {
      if (!parameters.containsKey(parameter)) {
        throw new VergeException("--quantile names '" + parameter + "', but no --parameter does");
      }
    }
    long period = every != null ? every : logArguments.options().period().orElse(0);
    LearningTask lesson = new LearningTask(name, column, period, smoothing, names);
    EnvironmentLearner learner;
    if (hidden != null) {
      learner = teach(EnvironmentLearner.ofHidden(lesson, hidden), Type.REAL, terminal);
    } else if (!edges.isEmpty()) {
      learner = teach(EnvironmentLearner.ofBins(lesson, edges), Type.REAL, terminal);
    } else {
      learner = teachValues(lesson, terminal);
    }
    terminal.print(learner.finish());
    return 0;
  }

  /** The values are numbers if they all read as such, and text if none looks like one. */
  private EnvironmentLearner teachValues(LearningTask lesson, Terminal terminal) {
    if (text) {
      return teach(EnvironmentLearner.ofValues(lesson), Type.TEXT, terminal);
    }
    try {
      return teach(EnvironmentLearner.ofValues(lesson), Type.REAL, terminal);
    } catch (VergeException asNumbers) {
      EnvironmentLearner learner;
      try {
        learner = teach(EnvironmentLearner.ofValues(lesson), Type.TEXT, terminal);
      } catch (VergeException asText) {
        throw sawNumber || parameters.containsValue(column) ? asNumbers : asText;
      }
      if (sawNumber) {
        throw new VergeException(
            asNumbers.getMessage() + "; if the states are names, add --text", asNumbers);
      }
      return learner;
    }
  }

  private static boolean hasNumber(Log.@Nullable Column values) {
    return values instanceof Log.Texts texts
        && Arrays.stream(texts.values()).anyMatch(it -> it != null && NUMBER.matcher(it).matches());
  }

  private EnvironmentLearner teach(EnvironmentLearner learner, Type type, Terminal terminal) {
    ClockUse clock = every == null ? ClockUse.ORDER : ClockUse.UNITS;
    if (type == Type.TEXT && parameters.containsValue(column)) {
      throw new VergeException("'" + column + "' is read as text, so it cannot give a parameter");
    }
    Set<Signal> signals = new LinkedHashSet<>(List.of(Signal.ofColumn(column, type)));
    parameters.forEach(
        (parameter, source) -> {
          double quantile = quantiles.getOrDefault(parameter, ParameterTask.QUANTILE);
          learner.fit(new ParameterTask(parameter, source, quantile));
          signals.add(Signal.ofColumn(source, Type.REAL));
        });
    ReadRequest request = new ReadRequest(List.copyOf(signals), clock, logArguments.options());
    BatchReader.read(
        paths,
        request,
        terminal,
        (run, samples) -> {
          sawNumber |= hasNumber(samples.columns().get(column));
          learner.add(run, samples);
        });
    return learner;
  }
}
