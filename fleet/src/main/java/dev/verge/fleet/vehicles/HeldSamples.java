package dev.verge.fleet.vehicles;

import dev.verge.fleet.message.FleetMessage;
import dev.verge.fleet.message.VehicleSample;
import dev.verge.logs.order.ReorderBuffer;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A vehicle's reorder buffer, which lets samples go by the time at which they arrived. */
final class HeldSamples {
  private final ReorderBuffer<Arrived> buffer = new ReorderBuffer<>();

  private record Arrived(VehicleSample sample, long arrival) {}

  void add(VehicleSample sample, long arrival) {
    buffer.add(sample.time(0), new Arrived(sample, arrival), 0);
  }

  boolean isEmpty() {
    return buffer.isEmpty();
  }

  /** When the first sample came. A straggler counts as having come with the one that it delays. */
  long firstArrival() {
    return Math.min(buffer.first().rows().arrival, buffer.oldest().rows().arrival);
  }

  /** Takes the samples of the first instant, merged as in a log. */
  List<VehicleSample> remove() {
    List<VehicleSample> samples = new ArrayList<>(1);
    buffer.release(
        buffer.first().time(),
        (next, row) -> {
          if (samples.isEmpty() || !samples.getLast().absorb(next.sample)) {
            samples.add(next.sample);
          }
        });
    samples.subList(0, samples.size() - 1).forEach(VehicleSample::tie);
    return samples;
  }

  /** Null stands for none. */
  static void save(@Nullable HeldSamples samples, DataOutput out) throws IOException {
    if (samples != null) {
      for (ReorderBuffer.Held<Arrived> held : samples.buffer.contents()) {
        out.writeBoolean(true);
        held.rows().sample.write(out);
        out.writeLong(held.rows().arrival);
      }
    }
    out.writeBoolean(false);
  }

  void load(String key, DataInput in) throws IOException {
    while (in.readBoolean()) {
      add((VehicleSample) FleetMessage.read(key, in), in.readLong());
    }
  }
}
