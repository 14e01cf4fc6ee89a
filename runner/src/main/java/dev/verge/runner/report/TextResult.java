package dev.verge.runner.report;

import dev.verge.Estimate;
import dev.verge.Result;
import dev.verge.Verdict;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;

/** The paragraph of a text report about one requirement in one run. */
final class TextResult {
  private static final String INDENT = "      ";
  private static final int EPISODES_SHOWN = 5;
  private static final int PENDING_SHOWN = 3;
  private static final int TIMELINE_WIDTH = 60;

  private final TerminalStyle style;
  private final boolean all;
  private final RunOutcome run;
  private final String name;
  private final Result result;
  private final ValueFormat figures;
  private final StringBuilder text = new StringBuilder();

  TextResult(TerminalStyle style, boolean all, RunOutcome run, String name) {
    this.style = style;
    this.all = all;
    this.run = run;
    this.name = name;
    result = run.report().requirement(name);
    figures = run.figures();
  }

  String render() {
    RequirementOutcome outcome = RequirementOutcome.valueOf(run.status(name).name());
    String mark = run.isUntested(name) ? style.of(Status.OPEN, "SKIP") : outcome.mark(style);
    text.append(mark).append("  ").append(style.bold(name));
    text.append(": ").append(verdict()).append('\n');
    String description = run.specification().description(name);
    if (!description.isEmpty()) {
      line(style.plain(description));
    }
    line(style.dim(run.specification().formula(name)));
    if (!result.episodes().isEmpty()) {
      episodes(result.episodes());
    }
    remark();
    return text.toString();
  }

  /** The sentences that follow the episodes. */
  List<String> remarks() {
    remark();
    return text.toString().lines().map(String::strip).toList();
  }

  private void remark() {
    Estimate estimate = result.estimate();
    if (estimate != null) {
      EstimateFormat.lines(estimate, figures).forEach(this::line);
    }
    pending(result.pending());
    if (result.conditional()) {
      line(
          style.of(Status.OPEN, "Conditional:")
              + " this holds only while the environment keeps to its model.");
    }
    if (result.vacuous()) {
      boolean ofObjects =
          run.specification().formula(name).matches(".*\\b(forall|exists) \\S+ in .*");
      line(
          style.of(Status.OPEN, "Untested:")
              + (ofObjects
                  ? " there was never an object to which it applied"
                  : " its premise never held")
              + ", so nothing was demanded.");
    }
    for (String operator : result.emptyWindows()) {
      line(style.plain("No sample ever fell in the window of " + operator + "."));
    }
    result.notes().forEach(note -> line(style.plain("Note: " + note)));
  }

  String verdict() {
    if (run.isUntested(name)) {
      return "untested";
    }
    String verdict =
        switch (result.verdict()) {
          case SATISFIED, VIOLATED -> result.verdict().label() + figures.at(result.decidedAt());
          case CURRENTLY_SATISFIED ->
              result.open()
                  ? "holds so far, but is undecided"
                  : run.status(name) == Status.INCONCLUSIVE
                      ? "held as far as the data goes"
                      : "held";
          case CURRENTLY_VIOLATED -> "not yet met when the run ends";
          case UNKNOWN -> "unknown, because the data does not tell";
        };
    Optional<String> distance = ValueFormat.distance(result.marginHops(), result.margin());
    if (distance.isPresent()) {
      return verdict + ", " + style.plain(distance.get());
    }
    boolean telling = Double.isFinite(result.margin()) && result.verdict() != Verdict.UNKNOWN;
    String margin = result.episodes().isEmpty() ? ", margin " : ", worst margin ";
    return telling ? verdict + margin + ValueFormat.number(result.margin()) : verdict;
  }

  private void episodes(List<Result.Episode> episodes) {
    List<Result.Episode> shown =
        episodes.stream()
            .sorted(Result.Episode::compareDepth)
            .limit(all ? episodes.size() : EPISODES_SHOWN)
            .sorted(Comparator.comparingLong(Result.Episode::start))
            .toList();
    long total = episodes.stream().mapToLong(episode -> episode.end() - episode.start()).sum();
    Result.Unlisted unlisted =
        Objects.requireNonNullElse(result.unlisted(), new Result.Unlisted(0, 0, List.of()));
    total += unlisted.nanos();
    line(timeline(episodes, unlisted.spans()));
    line(
        ValueFormat.count(episodes.size() + unlisted.count(), "episode")
            + (total > 0 ? " over " + figures.duration(total) : "")
            + (shown.size() < episodes.size()
                ? ". The worst " + shown.size() + " (--all lists every one):"
                : ":"));
    List<String> headings =
        new ArrayList<>(List.of(">from", ">to", ">short by", ">worst at", "values there"));
    boolean named = !episodes.getFirst().objects().isEmpty();
    headings.addAll(0, named ? List.of("object") : List.of());
    TextTable table = new TextTable(style, headings.toArray(String[]::new));
    for (Result.Episode episode : shown) {
      List<String> cells =
          new ArrayList<>(
              named ? List.of(style.plain(ValueFormat.objects(episode.objects()))) : List.of());
      cells.add(figures.time(episode.start()));
      cells.add(figures.time(episode.end()));
      cells.add(style.of(Status.VIOLATED, style.plain(ValueFormat.shortfall(episode))));
      cells.add(figures.time(episode.worstAt()));
      cells.add(style.values(episode.values()));
      table.add(cells.toArray(String[]::new));
    }
    text.append(table.render(INDENT));
  }

  /** The whole run as one line, with a block wherever an episode falls. */
  private String timeline(List<Result.Episode> episodes, List<Result.Unlisted.Span> spans) {
    BitSet failing = new BitSet();
    episodes.forEach(episode -> failing.set(cell(episode.start()), cell(episode.end()) + 1));
    spans.forEach(span -> failing.set(cell(span.start()), cell(span.end()) + 1));
    StringBuilder line = new StringBuilder();
    for (int from = 0; from < TIMELINE_WIDTH; ) {
      boolean fails = failing.get(from);
      int next = fails ? failing.nextClearBit(from) : failing.nextSetBit(from);
      int length = (next < 0 ? TIMELINE_WIDTH : next) - from;
      line.append(
          fails ? style.of(Status.VIOLATED, "█".repeat(length)) : style.dim("─".repeat(length)));
      from += length;
    }
    return line.toString();
  }

  private int cell(long time) {
    double start = (double) run.report().start();
    double fraction = (time - start) / Math.max(1, run.report().end() - start);
    return Math.clamp((long) (fraction * TIMELINE_WIDTH), 0, TIMELINE_WIDTH - 1);
  }

  private void pending(List<Result.Pending> pending) {
    int shown = all ? pending.size() : Math.min(PENDING_SHOWN, pending.size());
    for (Result.Pending obligation : pending.subList(0, shown)) {
      OptionalLong deadline = obligation.deadline();
      line(
          "Open since "
              + figures.time(obligation.since())
              + (deadline.isPresent() ? ", due by " + figures.time(deadline.getAsLong()) : "")
              + ".");
    }
    if (shown < pending.size()) {
      String least = pending.size() == Result.MAX_PENDING ? "at least " : "";
      line("And " + least + ValueFormat.count(pending.size() - shown, "later obligation") + ".");
    }
  }

  private void line(String line) {
    text.append(INDENT).append(line).append('\n');
  }
}
