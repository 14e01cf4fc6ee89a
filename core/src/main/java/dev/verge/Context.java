package dev.verge;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Reports about the surroundings, which come apart from a vehicle's own log. They may be added in
 * any order and from any thread, and many monitors may share them.
 */
public final class Context {
  private record Topic(String tag, @Nullable String location) {}

  private final Map<Topic, NavigableMap<Long, String>> reports = new ConcurrentHashMap<>();
  private final AtomicLong size = new AtomicLong();

  /** Adds a report. The value is read as the type of the input that uses it. */
  public Context add(String location, String tag, long nanos, String value) {
    timeline(new Topic(tag, location)).put(nanos, value);
    timeline(new Topic(tag, null)).put(nanos, value);
    size.incrementAndGet();
    return this;
  }

  /** One report. */
  public record Entry(String location, String tag, long nanos, String value) {}

  /** The reports that have been added and not forgotten. */
  public List<Entry> entries() {
    List<Entry> entries = new ArrayList<>();
    reports.forEach(
        (topic, timeline) -> {
          String location = topic.location();
          if (location != null) {
            timeline.forEach(
                (nanos, value) -> entries.add(new Entry(location, topic.tag(), nanos, value)));
          }
        });
    return entries;
  }

  /**
   * Drops the reports that no sample from this time on can read, and returns how many are left. An
   * earlier sample may then find none.
   */
  public long forgetBefore(long nanos) {
    long left = 0;
    for (Map.Entry<Topic, NavigableMap<Long, String>> topic : reports.entrySet()) {
      NavigableMap<Long, String> timeline = topic.getValue();
      Long standing = timeline.floorKey(nanos);
      if (standing != null) {
        timeline.headMap(standing).clear();
      }
      left += topic.getKey().location() == null ? 0 : timeline.size();
    }
    return left;
  }

  /** How many reports have been added. */
  public long size() {
    return size.get();
  }

  /** The values reported with a tag, by time, for one location or (given null) for all. */
  public NavigableMap<Long, String> reports(String tag, @Nullable String location) {
    NavigableMap<Long, String> found = reports.get(new Topic(tag, location));
    return found == null
        ? Collections.emptyNavigableMap()
        : Collections.unmodifiableNavigableMap(found);
  }

  private NavigableMap<Long, String> timeline(Topic topic) {
    return reports.computeIfAbsent(topic, unused -> new ConcurrentSkipListMap<>());
  }
}
