package dev.verge.fleet.depot;

import dev.verge.fleet.message.Parcel;
import dev.verge.fleet.message.Sample;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A vehicle's samples that wait to be judged, sorted by their time, and merged as in a log. */
final class Holding {
  private final TreeMap<Long, Instant> instants = new TreeMap<>();

  /** A straggler counts as having come with its successor, so arrivals rise with the times. */
  record Instant(long arrival, List<Sample> samples) {}

  void add(Sample sample) {
    add(sample, sample.arrival());
  }

  private void add(Sample sample, long arrival) {
    long time = sample.time(0);
    Map.Entry<Long, Instant> before = instants.floorEntry(time);
    if (before != null && before.getKey() == time) {
      List<Sample> samples = before.getValue().samples();
      if (!samples.getLast().absorb(sample)) {
        samples.getLast().tie();
        samples.add(sample);
      }
      return;
    }
    Map.Entry<Long, Instant> after = instants.higherEntry(time);
    long earliest = before == null ? arrival : Math.max(arrival, before.getValue().arrival());
    long settled = after == null ? earliest : Math.min(earliest, after.getValue().arrival());
    instants.put(time, new Instant(settled, new ArrayList<>(List.of(sample))));
  }

  boolean isEmpty() {
    return instants.isEmpty();
  }

  /** The arrival of the first instant; the largest long if there is none. */
  long firstArrival() {
    return isEmpty() ? Long.MAX_VALUE : instants.firstEntry().getValue().arrival();
  }

  Instant remove() {
    return instants.pollFirstEntry().getValue();
  }

  void save(DataOutput out) throws IOException {
    for (Instant instant : instants.values()) {
      for (Sample sample : instant.samples()) {
        out.writeBoolean(true);
        sample.write(out);
        out.writeLong(instant.arrival());
      }
    }
    out.writeBoolean(false);
  }

  void load(String key, DataInput in) throws IOException {
    while (in.readBoolean()) {
      add((Sample) Parcel.read(key, in), in.readLong());
    }
  }
}
