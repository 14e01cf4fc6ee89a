package dev.verge.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verge.Requirement;
import dev.verge.Verdict;
import dev.verge.logs.TimeStyle;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A live stream as text: a line for each moment, and a report at the end. */
public final class TextEvents implements EventWriter {
  private static final int TIME_WIDTH = 10;

  private final Writer out;
  private final Style style;
  private final Supplier<TimeStyle> timeStyle;
  private final boolean keyed;

  public TextEvents(OutputStream out, Style style, Supplier<TimeStyle> timeStyle, boolean keyed) {
    this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    this.style = style;
    this.timeStyle = timeStyle;
    this.keyed = keyed;
  }

  @Override
  public void write(Moment moment) throws IOException {
    Figures figures = new Figures(timeStyle.get());
    List<String> news = new ArrayList<>();
    for (int index = 0; index < moment.requirements().size(); index++) {
      Requirement requirement = moment.requirements().get(index);
      if (moment.changed(index) && !startsEpisode(moment, requirement)) {
        news.add(verdict(requirement));
      }
    }
    moment.episodes().forEach(episode -> news.add(episode(episode, moment.time(), figures)));
    moment.actions().forEach(action -> news.add(action(action)));
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    if (failsNow(moment)) {
      values.putAll(moment.inputs());
    }
    moment.outputs().forEach(output -> values.put(output.name(), output.exact()));
    if (!values.isEmpty()) {
      news.add(style.values(values));
    }
    if (moment.cause() != Moment.Cause.SAMPLE) {
      news.add(
          style.dim(
              switch (moment.cause()) {
                case SILENCE -> "in silence";
                case OUTAGE -> "while disconnected";
                default -> "came late";
              }));
    }
    String time = figures.time(moment.time());
    out.append(" ".repeat(Math.max(0, TIME_WIDTH - time.length()))).append(style.dim(time));
    out.append(keyed ? "  " + style.bold(moment.key()) : "");
    out.append(news.isEmpty() ? "" : "  " + String.join("; ", news)).append('\n');
  }

  /** An episode's start is worded as a violation, so the first needs no second mention. */
  private static boolean startsEpisode(Moment moment, Requirement requirement) {
    return requirement.verdict() == Verdict.VIOLATED
        && moment.episodes().stream()
            .anyMatch(it -> it.end().isEmpty() && it.requirement().equals(requirement.name()));
  }

  private static boolean failsNow(Moment moment) {
    List<Requirement> all = moment.requirements();
    return moment.episodes().stream().anyMatch(episode -> episode.end().isEmpty())
        || IntStream.range(0, all.size())
            .anyMatch(at -> moment.changed(at) && all.get(at).verdict() == Verdict.VIOLATED);
  }

  private String verdict(Requirement requirement) {
    Verdict verdict = requirement.verdict();
    String words =
        switch (verdict) {
          case SATISFIED -> style.of(Status.PASSED, "satisfied");
          case VIOLATED -> style.of(Status.VIOLATED, "violated");
          case CURRENTLY_SATISFIED -> "holds so far";
          case CURRENTLY_VIOLATED -> style.of(Status.OPEN, "is waiting");
          case UNKNOWN -> style.of(Status.INCONCLUSIVE, "unknown");
        };
    return style.bold(requirement.name())
        + " "
        + words
        + requirement.estimate().map(it -> ", probability " + Estimates.brief(it)).orElse("");
  }

  private String episode(Moment.Episode episode, long now, Figures figures) {
    String name = style.bold(episode.requirement());
    String start = figures.time(episode.start());
    if (episode.end().isEmpty()) {
      String since = episode.start() == now ? "" : " since " + start;
      return name + " " + style.of(Status.VIOLATED, "violated") + since;
    }
    double margin = episode.robustness();
    return name
        + " recovered: it failed from "
        + start
        + " to "
        + figures.time(episode.end().getAsLong())
        + Figures.distance(episode.hops(), margin)
            .map(words -> ", " + style.plain(words))
            .orElse(Double.isFinite(margin) ? ", margin " + Figures.number(margin) : "");
  }

  private String action(Moment.Raised action) {
    List<String> arguments = new ArrayList<>();
    action.arguments().forEach(argument -> arguments.add(Figures.value(argument)));
    return style.of(Status.OPEN, action.name() + "(" + String.join(", ", arguments) + ")");
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  @Override
  public void finish(Findings findings) throws IOException {
    out.append('\n');
    out.append(
        keyed
            ? new TextSummary(style, false).render(findings)
            : new TextReport(style, false).render(findings.runs().getFirst()));
    flush();
  }
}
