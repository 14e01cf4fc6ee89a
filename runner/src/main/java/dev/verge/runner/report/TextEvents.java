package dev.verge.runner.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verge.Output;
import dev.verge.Report.RaisedAction;
import dev.verge.Requirement;
import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.Verdict;
import dev.verge.compile.CompiledSpecification;
import dev.verge.logs.TimeStyle;
import dev.verge.plan.CompiledRequirement;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A live stream as text: a line for each moment, and a report at the end. */
public final class TextEvents implements EventWriter {
  private static final int TIME_WIDTH = 10;

  private final StringBuilder line = new StringBuilder();
  private final OutputStream out;
  private final TerminalStyle style;
  private final Supplier<TimeStyle> timeStyle;
  private final boolean keyed;

  /** By requirement, the inputs that it reads. A machine is shown with all of them. */
  private final Map<String, List<String>> reads = new HashMap<>();

  public TextEvents(
      Specification specification,
      OutputStream out,
      TerminalStyle style,
      Supplier<TimeStyle> timeStyle,
      boolean keyed) {
    this.out = new BufferedOutputStream(out, 1 << 16);
    this.style = style;
    this.timeStyle = timeStyle;
    this.keyed = keyed;
    List<String> inputs = specification.inputs().stream().map(Signal::name).toList();
    specification.requirements().forEach(name -> reads.put(name, inputs));
    for (CompiledRequirement compiled :
        CompiledSpecification.of(specification).plan().compiledRequirements()) {
      reads.put(
          compiled.claim().name(), IntStream.of(compiled.inputs()).mapToObj(inputs::get).toList());
    }
  }

  @Override
  public void write(StepEvents moment) throws IOException {
    ValueFormat figures = new ValueFormat(timeStyle.get());
    String time = figures.time(moment.time());
    line.setLength(0);
    line.repeat(' ', Math.max(0, TIME_WIDTH - time.length())).append(style.dim(time));
    if (keyed) {
      line.append("  ").append(style.bold(moment.key()));
    }
    int bare = line.length();
    Set<String> blamed = new HashSet<>();
    for (int index = 0; index < moment.requirements().size(); index++) {
      if (moment.changed(index)) {
        Requirement requirement = moment.requirements().get(index);
        if (moment.verdict(index) == Verdict.VIOLATED) {
          blamed.addAll(reads.getOrDefault(requirement.name(), List.of()));
        }
        if (!startsEpisode(moment, requirement)) {
          part(bare).append(verdict(requirement));
        }
      }
    }
    for (StepEvents.Episode episode : moment.episodes()) {
      if (episode.end().isEmpty()) {
        blamed.addAll(reads.getOrDefault(episode.requirement(), List.of()));
      }
      part(bare).append(episode(episode, moment.time(), figures));
    }
    for (RaisedAction action : moment.actions()) {
      part(bare).append(action(action));
    }
    values(moment, blamed, bare);
    if (moment.cause() != StepEvents.Cause.SAMPLE) {
      part(bare)
          .append(
              style.dim(
                  switch (moment.cause()) {
                    case SILENCE -> "in silence";
                    case OUTAGE -> "while disconnected";
                    default -> "came late";
                  }));
    }
    out.write(line.append('\n').toString().getBytes(UTF_8));
  }

  /** Starts another part of a line, which has none while it is so long. */
  private StringBuilder part(int bare) {
    return line.append(line.length() == bare ? "  " : "; ");
  }

  private void values(StepEvents moment, Set<String> inputs, int bare) {
    Map<String, @Nullable Object> values =
        inputs.isEmpty() ? new LinkedHashMap<>(4) : moment.inputs(inputs);
    for (Output output : moment.outputs()) {
      values.put(output.name(), output.exact());
    }
    if (!values.isEmpty()) {
      style.values(values, part(bare));
    }
  }

  /** An episode's start is worded as a violation, so the first needs no second mention. */
  private static boolean startsEpisode(StepEvents moment, Requirement requirement) {
    return requirement.verdict() == Verdict.VIOLATED
        && moment.episodes().stream()
            .anyMatch(it -> it.end().isEmpty() && it.requirement().equals(requirement.name()));
  }

  private String verdict(Requirement requirement) {
    Verdict verdict = requirement.verdict();
    String words =
        switch (verdict) {
          case SATISFIED -> style.of(Status.PASSED, "satisfied") + ", whatever comes later";
          case VIOLATED -> style.of(Status.VIOLATED, "violated");
          case CURRENTLY_SATISFIED -> "holds so far";
          case CURRENTLY_VIOLATED -> style.of(Status.OPEN, "is waiting");
          case UNKNOWN -> style.of(Status.INCONCLUSIVE, "unknown");
        };
    return style.bold(requirement.name())
        + " "
        + words
        + requirement.estimate().map(it -> ", probability " + EstimateFormat.brief(it)).orElse("");
  }

  private String episode(StepEvents.Episode episode, long now, ValueFormat figures) {
    String name = style.bold(episode.requirement()) + objects(episode.objects());
    String start = figures.time(episode.start());
    if (episode.end().isEmpty()) {
      String since = episode.start() == now ? "" : " since " + start;
      return name + " " + style.of(Status.VIOLATED, "violated") + since;
    }
    double margin = episode.margin();
    return name
        + " recovered: it failed from "
        + start
        + " to "
        + figures.time(episode.end().getAsLong())
        + ValueFormat.distance(episode.marginHops(), margin)
            .map(words -> ", " + style.plain(words))
            .orElse(Double.isFinite(margin) ? ", margin " + ValueFormat.number(margin) : "");
  }

  private String action(RaisedAction action) {
    return style.of(Status.OPEN, ValueFormat.call(action.name(), action.arguments()));
  }

  private String objects(Map<String, String> objects) {
    return objects.isEmpty() ? "" : " for " + style.plain(ValueFormat.objects(objects));
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  @Override
  public void finish(CheckResults findings) throws IOException {
    String report =
        keyed
            ? new TextSummary(style, false).render(findings, "")
            : new TextReport(style, false).render(findings.runs().getFirst(), "");
    out.write(("\n" + report).getBytes(UTF_8));
    flush();
  }
}
