package dev.verge.engine.result;

import dev.verge.Result.Episode;
import dev.verge.Result.Unlisted;
import dev.verge.engine.window.RobustnessBits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A requirement's episodes, which come in order of time. Past a limit it keeps the first and the
 * worst, and of the others only how many they are, how long they last and roughly where they lie.
 */
public final class EpisodeCollector {
  private static final int MOST_SPANS = 1024;

  /** Up to so many, a copy takes less room than the list that can hold millions. */
  private static final int FEW = 64;

  private static final Comparator<Episode> BY_TIME = Comparator.comparingLong(Episode::start);
  private static final Comparator<Episode> MILDEST_FIRST =
      Comparator.comparingDouble(Episode::margin).thenComparing(BY_TIME).reversed();

  private final int limit;
  private List<Episode> listed = new PackedEpisodes();

  /** Past the limit, the worst after the first. The mildest, and then the latest, is on top. */
  private final PriorityQueue<Episode> worst = new PriorityQueue<>(1, MILDEST_FIRST);

  private long unlisted;
  private long unlistedNanos;

  /** Stretches that cover every episode. A gap up to {@link #joined} does not end one. */
  private final List<Unlisted.Span> spans = new ArrayList<>();

  private long joined;

  /** An episode that one which starts at a certain time would continue. */
  private @Nullable Episode unfinished;

  private long continuedAt;

  public EpisodeCollector(int limit) {
    this.limit = limit;
  }

  /** Counts an episode that would not be kept, and returns true; else it must be added. */
  public boolean omits(long start, long end, double margin) {
    if (unfinished != null
        || worst.isEmpty()
        || Double.compare(margin, worst.element().margin()) < 0) {
      return false;
    }
    cover(start, end);
    count(start, end);
    return true;
  }

  /** Adds an episode that reaches up to the sample before the one at that time. */
  public void addUnfinished(Episode episode, long next) {
    unfinished = episode;
    continuedAt = next;
  }

  public void add(Episode episode) {
    if (unfinished != null && episode.start() == continuedAt) {
      keep(join(unfinished, episode));
      unfinished = null;
    } else {
      keepUnfinished();
      keep(episode);
    }
  }

  private void keepUnfinished() {
    if (unfinished != null) {
      keep(unfinished);
      unfinished = null;
    }
  }

  private static Episode join(Episode first, Episode second) {
    Episode worse = first.margin() <= second.margin() ? first : second;
    double margin = RobustnessBits.least(first.margin(), second.margin());
    return new Episode(
        first.start(),
        second.end(),
        RobustnessBits.least(first.robustness(), second.robustness()),
        margin,
        worse.shortfall(),
        worse.worstAt(),
        worse.values(),
        null,
        null,
        null,
        Map.of());
  }

  private void keep(Episode episode) {
    if (worst.isEmpty() && listed.size() < limit) {
      listed.add(episode);
      return;
    }
    if (spans.isEmpty()) {
      listed.forEach(each -> cover(each.start(), each.end()));
      worst.addAll(listed.subList(1, listed.size()));
      listed = List.of(listed.getFirst());
    }
    cover(episode.start(), episode.end());
    worst.add(episode);
    Episode mildest = worst.remove();
    count(mildest.start(), mildest.end());
  }

  private void count(long start, long end) {
    unlisted++;
    unlistedNanos += end - start;
  }

  private void cover(long start, long end) {
    if (!spans.isEmpty() && start - spans.getLast().end() <= joined) {
      spans.set(
          spans.size() - 1,
          new Unlisted.Span(spans.getLast().start(), Math.max(end, spans.getLast().end())));
      return;
    }
    spans.add(new Unlisted.Span(start, end));
    if (spans.size() > MOST_SPANS) {
      List<Unlisted.Span> finer = List.copyOf(spans);
      spans.clear();
      joined = Math.max(joined + 1, (end - finer.getFirst().start()) / (MOST_SPANS / 2));
      finer.forEach(span -> cover(span.start(), span.end()));
    }
  }

  /** Those that are kept, in order of time. */
  public List<Episode> listed() {
    keepUnfinished();
    if (worst.isEmpty()) {
      return listed.size() <= FEW ? List.copyOf(listed) : Collections.unmodifiableList(listed);
    }
    return Stream.concat(listed.stream(), worst.stream().sorted(BY_TIME)).toList();
  }

  /** Null if all are kept. */
  public @Nullable Unlisted unlisted() {
    return unlisted == 0 ? null : new Unlisted(unlisted, unlistedNanos, List.copyOf(spans));
  }
}
