package dev.verge.fleet.vehicles;

import dev.verge.fleet.message.FleetMessage;
import dev.verge.fleet.message.VehicleSample;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/**
 * Passes messages and the fleet's clock on to a task's vehicles, and sorts a backlog by vehicle on
 * the way. Among very many vehicles, fetching a monitor from memory takes longer than a step, so
 * each takes several old samples in a row. A recent sample never waits, and each vehicle's lines
 * are the same.
 */
public final class BacklogQueue {
  /** So many monitors still fit in the processor's cache. */
  public static final int FEW_VEHICLES = 4096;

  /** The nanoseconds after which a sample is old. */
  private static final long OLD = 10_000_000_000L;

  /** How many samples wait for each vehicle, on average. */
  private static final int BURST = 16;

  private final TaskVehicles vehicles;
  private final int fewest;
  private final LongSupplier wallClock;
  private final DataInputDeserializer in = new DataInputDeserializer();
  private final Map<String, DataOutputSerializer> waiting = new LinkedHashMap<>();
  private long samples;

  /** The time to which the clock is to move once the waiting samples have been judged. */
  private long clock = Long.MIN_VALUE;

  /** It sorts only while the task has at least so many vehicles. */
  public BacklogQueue(TaskVehicles vehicles, int fewest, LongSupplier wallClock) {
    this.vehicles = vehicles;
    this.fewest = fewest;
    this.wallClock = wallClock;
  }

  /** Takes a {@link FleetMessage} as it was written. */
  public void receive(String key, byte[] message) throws IOException {
    if (message[0] != FleetMessage.SAMPLE) {
      flush();
    } else if (vehicles.size() >= fewest && isOld(VehicleSample.arrival(message))) {
      waiting
          .computeIfAbsent(key, unused -> new DataOutputSerializer(BURST * message.length))
          .write(message);
      if (++samples >= (long) BURST * Math.max(waiting.size(), vehicles.size())) {
        flush();
      }
      return;
    } else if (!waiting.isEmpty()) {
      DataOutputSerializer earlier = waiting.remove(key);
      if (earlier != null) {
        deliver(key, earlier.getSharedBuffer(), earlier.length());
      }
    }
    deliver(key, message, message.length);
  }

  /** As {@link TaskVehicles#advance}. */
  public void advance(long time) throws IOException {
    clock = time;
    if (waiting.isEmpty() || !isOld(time)) {
      flush();
    }
  }

  /** Passes on all that waits. */
  public void flush() throws IOException {
    if (samples > 0) {
      for (Map.Entry<String, DataOutputSerializer> each : waiting.entrySet()) {
        deliver(each.getKey(), each.getValue().getSharedBuffer(), each.getValue().length());
      }
      waiting.clear();
      samples = 0;
    }
    if (clock != Long.MIN_VALUE) {
      vehicles.advance(clock);
      clock = Long.MIN_VALUE;
    }
  }

  private boolean isOld(long time) {
    return time < wallClock.getAsLong() - OLD;
  }

  private void deliver(String key, byte[] messages, int length) throws IOException {
    in.setBuffer(messages, 0, length);
    while (in.available() > 0) {
      vehicles.receive(key, FleetMessage.read(key, in));
    }
  }
}
