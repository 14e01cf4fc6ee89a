package dev.verge.offline;

import dev.verge.Checker;
import dev.verge.Log;
import dev.verge.Options;
import dev.verge.Report;
import dev.verge.Result;
import dev.verge.Signal;
import dev.verge.VergeException;
import dev.verge.engine.clock.RecordingClock;
import dev.verge.engine.environment.ForwardFilter;
import dev.verge.engine.environment.StateOccupancy;
import dev.verge.engine.result.EpisodeCollector;
import dev.verge.engine.result.ResultBuilder;
import dev.verge.engine.signal.Stage;
import dev.verge.engine.signal.TextSpellings;
import dev.verge.engine.verdict.EarlyFailures;
import dev.verge.lang.logic.SilenceCauses;
import dev.verge.offline.SilenceFiller.Samples;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.CurrentSample;
import dev.verge.plan.Plan;
import dev.verge.plan.Strategy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Checker}: cuts a log into chunks that fit the cache, and hands them to each
 * requirement.
 */
public final class LogChecker implements Checker {
  private static final int CHUNK = 1024;

  private final CheckTemplate template;
  private final CheckWorkspace workspace;
  private final SampleFeed feed;
  private final Plan plan;
  private final int chunk;
  private final RecordingClock clock;
  private final Options options;
  private final CurrentSample present;
  private final @Nullable SilenceFiller silence;
  private final TextSpellings[] spellings;
  private final WitnessHistory trail;
  private final ChunkBuilder rows;
  private final List<RequirementCheck> checks = new ArrayList<>();
  private final List<SeriesRecorder> series = new ArrayList<>();
  private final Set<String> columns = new HashSet<>();
  private final List<EpisodeCollector> episodes = new ArrayList<>();
  private final List<StateOccupancy> occupancies = new ArrayList<>();
  private @Nullable ActionFinder actions;
  private boolean finished;
  private @Nullable Report report;

  public LogChecker(CheckTemplate template, Options options) {
    this(template, options, null, CHUNK);
  }

  /** For one group of a run's requirements, with the clock that the groups share. */
  public LogChecker(CheckTemplate template, Options options, RecordingClock clock) {
    this(template, options, clock, CHUNK);
  }

  /** With chunks of another size. The results are the same. */
  public LogChecker(Plan plan, Options options, int chunk) {
    this(new CheckTemplate(plan), options, null, chunk);
  }

  private LogChecker(
      CheckTemplate template, Options options, @Nullable RecordingClock shared, int chunk) {
    this.template = template;
    plan = template.plan;
    workspace = template.borrow();
    this.chunk = chunk;
    feed = workspace.feed(plan, options, shared);
    clock = feed.clock;
    this.options = options;
    present = feed.present;
    silence = needsClockSamples(plan) ? new SilenceFiller(plan, options, clock) : null;
    spellings = plan.faults().newSpellings();
    trail = workspace.trail;
    rows = feed.rows;
    for (Stage stage : present.created()) {
      if (stage instanceof ForwardFilter filter) {
        occupancies.add(new StateOccupancy(filter));
      }
    }
    for (CompiledRequirement compiled : plan.compiledRequirements()) {
      episodes.add(new EpisodeCollector(options.listLimit()));
      checks.add(
          switch (compiled.strategy()) {
            case Strategy.ByProbability() ->
                ProbabilityCheck.of(
                    Objects.requireNonNull(plan.chances().get(compiled.claim().name())),
                    present,
                    options,
                    rows,
                    compiled.watchesWitnesses()
                        ? new DiscreteTimeCheck(
                            workspace.circuits(compiled), trail, new EpisodeCollector(1), null)
                        : null);
            case Strategy.ByBindings it ->
                BindingCheck.of(compiled, it, present, options, rows, episodes.getLast());
            case Strategy.ByAutomata it ->
                new AutomatonCheck(
                    compiled, plan.slots(), threeValued(compiled, it.episodes(), options));
            case Strategy.ThreeValued it -> threeValued(compiled, it, options);
          });
    }
  }

  /** Samples at a machine's timers are for formulas. Rules get theirs from their own monitor. */
  private static boolean needsClockSamples(Plan plan) {
    SilenceCauses causes = plan.sampleRule().silence();
    boolean unread = plan.compiledRequirements().isEmpty() && plan.model().environments().isEmpty();
    return !(unread ? causes.withoutTimers() : causes).isEmpty();
  }

  private RequirementCheck threeValued(
      CompiledRequirement compiled, Strategy.ThreeValued strategy, Options options) {
    SeriesRecorder recorder = options.series() ? new SeriesRecorder(compiled, plan.slots()) : null;
    if (recorder != null) {
      series.add(recorder);
    }
    return switch (strategy) {
      case Strategy.InDenseTime() ->
          new DenseTimeCheck(compiled, plan.slots(), trail, episodes.getLast(), recorder);
      case Strategy.AtEachSample it -> onSamples(compiled, recorder);
      case Strategy.ByObligations it -> onSamples(compiled, recorder);
      case Strategy.AtFirstSample() -> onSamples(compiled, recorder);
    };
  }

  private RequirementCheck onSamples(
      CompiledRequirement compiled, @Nullable SeriesRecorder series) {
    return new DiscreteTimeCheck(workspace.circuits(compiled), trail, episodes.getLast(), series);
  }

  @Override
  public void add(Log log) {
    add(log, new long[0]);
  }

  /** Adds a group's rows of a recording, all of whose rows are at these times. */
  public void add(Log log, long[] recordingTimes) {
    if (finished) {
      throw new IllegalStateException("the check is finished");
    }
    columns.addAll(log.columns().keySet());
    for (TextSpellings each : spellings) {
      each.seeAll(log.columns().get(signal(each).name()), log.size());
    }
    actions = feed.actions();
    add(log, silence == null ? new Samples(log.times(), null) : silence.fill(log));
    if (actions != null) {
      actions.add(log, clock.hasSeveralTopics() ? recordingTimes : new long[0]);
    }
  }

  private Signal signal(TextSpellings spelt) {
    return plan.model().signals().get(spelt.input);
  }

  private void add(Log log, Samples samples) {
    int size = samples.times().length;
    series.forEach(recorder -> recorder.expect(samples));
    rows.open(log, samples, present.inputs.samples() + size > 2L * chunk);
    for (int from = 0; from < size; from += rows.size()) {
      long first = present.inputs.samples();
      rows.read(from, Math.min(chunk, size - from));
      occupancies.forEach(it -> it.add(rows.values()));
      check(first);
      if (actions != null) {
        actions.add(rows);
      }
    }
  }

  /** Hands on the chunk, whose first row is that sample of the log. */
  private void check(long first) {
    long oldest = Long.MAX_VALUE;
    for (int index = 0; index < checks.size(); index++) {
      long sample =
          Math.max(first, present.inputs.start(plan.compiledRequirements().get(index).inputs()));
      if (sample > first && EarlyFailures.appliesTo(plan.compiledRequirements().get(index))) {
        early(index).addEarly(rows, (int) Math.min(sample - first, rows.size()), first);
      }
      if (sample < present.inputs.samples()) {
        checks.get(index).add(rows, (int) (sample - first), sample);
        oldest = Math.min(oldest, checks.get(index).oldest());
      } else {
        oldest = Math.min(oldest, present.inputs.samples());
      }
    }
    trail.dropBefore(oldest);
  }

  private EarlyFailureCheck early(int index) {
    if (checks.get(index) instanceof EarlyFailureCheck begun) {
      return begun;
    }
    EarlyFailureCheck check =
        new EarlyFailureCheck(
            plan.compiledRequirements().get(index),
            plan.slots(),
            trail,
            episodes.get(index),
            checks.get(index));
    checks.set(index, check);
    return check;
  }

  @Override
  public Report finish() {
    finished = true;
    if (report == null) {
      report = conclude();
      template.giveBack(workspace, present.inputs.samples());
    }
    return report;
  }

  private Report conclude() {
    if (present.inputs.samples() == 0 && !clock.isKnown()) {
      throw new VergeException("the log has no samples");
    }
    for (Signal signal : plan.model().signals()) {
      if (signal.isFed() && !columns.contains(signal.name())) {
        throw new VergeException("the log has no column for the input '" + signal.name() + "'");
      }
    }
    long end = clock.isKnown() ? clock.end() : present.inputs.now();
    if (silence != null) {
      Samples last = silence.finish(end);
      add(Log.of(last.times()), last);
    }
    for (TextSpellings each : spellings) {
      if (signal(each).source() instanceof Signal.Reports reports) {
        options.context().reports(reports.tag(), null).values().forEach(each::see);
      }
    }
    present.charts().forEach(chart -> chart.advance(end));
    Map<String, Result> results = new LinkedHashMap<>();
    for (int index = 0; index < checks.size(); index++) {
      CompiledRequirement compiled = plan.compiledRequirements().get(index);
      ResultBuilder draft = new ResultBuilder(checks.get(index).finish(end));
      draft.unlisted = episodes.get(index).unlisted();
      Result result = plan.remarks().annotate(index, draft.result(), present, plan.catalog());
      results.put(compiled.claim().name(), compiled.unpack(result));
    }
    List<Report.StateCoverage> coverage = new ArrayList<>();
    occupancies.forEach(it -> coverage.addAll(it.finish(end)));
    return new Report(
        present.inputs.rows(),
        present.inputs.start(),
        end,
        0,
        present.results(results, plan.reported()),
        present.inputs.feeds(end),
        present.surprises(),
        plan.faults().find(present.inputs, spellings, end),
        actions == null ? List.of() : actions.finish(end),
        List.copyOf(coverage));
  }
}
