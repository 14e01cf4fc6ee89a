package dev.verge;

import java.util.Collections;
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
