package dev.verge.fleet.vehicles;

import dev.verge.fleet.message.FleetMessage;
import dev.verge.fleet.message.VehicleSample;
import dev.verge.groups.Grouping;
import dev.verge.runner.watch.MonitorPool;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.jspecify.annotations.Nullable;

/** All the vehicles of one task. Times of the fleet's clock are nanoseconds since 1970. */
public final class TaskVehicles {
  private final JobSettings rules;
  private final boolean first;
  private final MonitorPool monitors;
  private final FleetEventWriter lines;
  private final SharedContext reports;
  private final Map<String, VehicleRun> vehicles = new HashMap<>();
  private final Set<String> forgotten = new HashSet<>();
  private final TimerWheel calendar = new TimerWheel();
  private long now;

  /** The latest time that a sample here has been judged at. */
  private long judged = Long.MIN_VALUE;

  /** Takes a vehicle's saved form, or null for one that is gone. */
  public interface Store {
    void put(String key, byte @Nullable [] vehicle) throws IOException;
  }

  /**
   * Makes an empty depot.
   *
   * @param first whether it speaks for all tasks, about what they all hear
   * @param out takes each line with its key
   */
  public TaskVehicles(JobSettings rules, boolean first, BiConsumer<String, byte[]> out)
      throws IOException {
    this.rules = rules;
    this.first = first;
    monitors =
        new MonitorPool(
            rules.kit().specification(),
            Grouping.ONE_TABLE,
            rules.kit().options(),
            rules.columns());
    lines = new FleetEventWriter(out);
    reports = new SharedContext(rules.kit().specification(), rules.kit().options().context());
  }

  public void receive(String key, FleetMessage parcel) throws IOException {
    switch (parcel) {
      case VehicleSample sample -> {
        VehicleRun vehicle = vehicles.get(key);
        if (vehicle == null) {
          vehicle = new VehicleRun(key, rules, monitors, lines);
          vehicles.put(key, vehicle);
        }
        vehicle.receive(sample);
        settle(vehicle, sample.arrival());
      }
      case FleetMessage.Report report -> {
        if (reports.add(report) && report.time() <= judged) {
          lines.lateReport(report);
        }
      }
      case FleetMessage.Trouble trouble -> {
        VehicleRun vehicle = vehicles.get(key);
        if (vehicle != null) {
          vehicle.miss();
        }
        if (first || !trouble.shared()) {
          lines.trouble(key, trouble.text(), trouble.lost());
        }
      }
    }
  }

  /** Moves the fleet's clock to a time before which nothing more can arrive. */
  public void advance(long time) throws IOException {
    now = time;
    for (VehicleRun vehicle : calendar.turn(now)) {
      vehicle.pass(now);
      settle(vehicle, now);
    }
  }

  private void settle(VehicleRun vehicle, long about) {
    judged = Math.max(judged, vehicle.lastTime());
    if (vehicle.isGone()) {
      vehicle.page = TimerWheel.NONE;
      vehicles.remove(vehicle.key);
      forgotten.add(vehicle.key);
    } else {
      calendar.enter(vehicle, Math.max(now, about));
    }
  }

  /** Closes every run. Unless the input has come to its proper end, none of them passes. */
  public void finish() throws IOException {
    Optional<String> cutShort =
        rules.bounded() ? Optional.empty() : Optional.of("the job was stopped");
    for (VehicleRun vehicle : new TreeMap<>(vehicles).values()) {
      vehicle.finish(cutShort);
      settle(vehicle, now);
    }
  }

  public int size() {
    return vehicles.size();
  }

  public TaskCounters tally() {
    return lines.tally;
  }

  public SharedContext reports() {
    return reports;
  }

  /** Stores the vehicles that have changed since the last time, and lets old reports go. */
  public void save(Store store) throws IOException {
    for (String key : forgotten) {
      store.put(key, null);
    }
    forgotten.clear();
    DataOutputSerializer out = new DataOutputSerializer(1024);
    long slowest = Math.min(now, judged);
    for (VehicleRun vehicle : vehicles.values()) {
      slowest = Math.min(slowest, vehicle.lastTime());
      if (vehicle.changed) {
        vehicle.changed = false;
        out.clear();
        vehicle.save(out);
        store.put(vehicle.key, out.getCopyOfBuffer());
      }
    }
    reports.reached(slowest);
  }

  public void load(String key, byte[] saved) throws IOException {
    VehicleRun vehicle = new VehicleRun(key, rules, monitors, lines);
    vehicle.load(new DataInputDeserializer(saved));
    vehicles.put(key, vehicle);
    settle(vehicle, now);
  }
}
