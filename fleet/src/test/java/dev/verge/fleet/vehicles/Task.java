package dev.verge.fleet.vehicles;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import dev.verge.Sampling;
import dev.verge.brokers.BrokerAddress;
import dev.verge.fleet.Command;
import dev.verge.fleet.bundle.JobBundle;
import dev.verge.fleet.kafka.KeyedDecoder;
import dev.verge.fleet.message.FleetMessage;
import dev.verge.fleet.message.ReportDecoder;
import dev.verge.fleet.message.SampleDecoder;
import dev.verge.logs.LogOptions;
import dev.verge.logs.live.ContextMessages;
import dev.verge.runner.check.SpecificationSource;
import dev.verge.runner.fleet.CheckSettings;
import dev.verge.runner.fleet.FollowSettings;
import dev.verge.runner.report.PassPolicy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;

/** A depot with its decoders and its saved state, and no Flink. Times are milliseconds. */
final class Task {
  static final long MS = 1_000_000;
  static final LogOptions BY_CAR = LogOptions.defaults().withKey("car");

  final List<JsonObject> lines = new ArrayList<>();
  final Map<String, byte[]> saved = new HashMap<>();
  TaskVehicles depot;
  private final JobSettings rules;
  private final KeyedDecoder samples;
  private final KeyedDecoder reports;

  Task(
      String specification,
      LogOptions reading,
      FollowSettings.Timing timing,
      boolean joined,
      boolean bounded)
      throws IOException {
    SpecificationSource recipe =
        new SpecificationSource("spec", null, Map.of(), List.of(), Map.of("spec", specification));
    CheckSettings judging =
        new CheckSettings(recipe, reading, Sampling.defaults(), null, new PassPolicy(false, 0));
    JobBundle.Opened kit = new JobBundle(judging, Map.of()).open();
    rules = JobSettings.of(kit, timing, joined, bounded);
    BrokerAddress address = BrokerAddress.parse("kafka://localhost/cars");
    samples = new SampleDecoder(address, kit.request());
    reports = new ReportDecoder(address, new ContextMessages(kit.specification().inputs(), null));
    depot = open();
  }

  /** With the wall clock, 250 ms of latency and a minute until a car is idle. */
  Task(String specification) throws IOException {
    this(
        specification,
        BY_CAR,
        new FollowSettings.Timing(true, 250 * MS, 60_000 * MS, false),
        false,
        false);
  }

  private TaskVehicles open() throws IOException {
    return new TaskVehicles(
        rules, true, (key, line) -> lines.add(Command.json(new String(line, UTF_8))));
  }

  /** Single quotes stand for double ones. */
  void sample(long arrival, String key, String json) throws IOException {
    receive(samples, arrival, key, json);
  }

  void report(long arrival, String json) throws IOException {
    receive(reports, arrival, "", json);
  }

  private void receive(KeyedDecoder decoder, long arrival, String key, String json)
      throws IOException {
    var record =
        new ConsumerRecord<>(
            "cars",
            0,
            7,
            arrival,
            TimestampType.CREATE_TIME,
            0,
            0,
            key.getBytes(UTF_8),
            json.replace('\'', '"').getBytes(UTF_8),
            new RecordHeaders(),
            Optional.empty());
    List<Tuple2<String, byte[]>> parcels = new ArrayList<>();
    decoder.decode(List.of(record), new long[] {arrival}, parcels::add);
    for (var parcel : parcels) {
      depot.receive(parcel.f0, FleetMessage.read(parcel.f0, new DataInputDeserializer(parcel.f1)));
    }
  }

  void advance(long millis) throws IOException {
    depot.advance(millis * MS);
  }

  /** Takes a checkpoint, and goes on from it with new vehicles. */
  void restart() throws IOException {
    depot.save((key, vehicle) -> saved.compute(key, (same, old) -> vehicle));
    depot = open();
    for (Map.Entry<String, byte[]> vehicle : saved.entrySet()) {
      depot.load(vehicle.getKey(), vehicle.getValue());
    }
  }

  List<String> with(String text) {
    return lines.stream().map(JsonObject::toString).filter(line -> line.contains(text)).toList();
  }

  long count(JobCounter count) {
    return depot.tally().get(count);
  }
}
