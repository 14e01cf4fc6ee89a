package dev.verge.experiments.cruise;

import dev.verge.Input;
import dev.verge.Monitor;
import dev.verge.Output;
import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.VergeException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A monitor in the car, which gets the signals that it asks for. It brakes fully between its
 * actions {@code brake} and {@code resume}. If it has an output {@code allowed}, that limits the
 * command.
 */
final class BrakingMonitor implements Supervisor {
  private interface CarSignal {
    double value(FollowerDrive drive, SensorReadings readings, double command);
  }

  private record Wire(Input input, CarSignal signal) {}

  private static final long STEP_NANOS = 1_000_000_000 / Scenario.STEPS_A_SECOND;

  private final Monitor monitor;
  private final List<Wire> wires = new ArrayList<>();
  private final @Nullable Output allowed;
  private boolean braking;

  BrakingMonitor(Specification specification) {
    monitor = specification.newMonitor();
    for (Signal signal : specification.inputs()) {
      wires.add(new Wire(monitor.input(signal.name()), signal(signal.name())));
    }
    allowed = specification.outputs().contains("allowed") ? monitor.output("allowed") : null;
    if (allowed == null) {
      monitor.onAction("brake", action -> braking = true);
      monitor.onAction("resume", action -> braking = false);
    }
  }

  private static CarSignal signal(String input) {
    return switch (input) {
      case "gap" -> (drive, readings, command) -> readings.gap();
      case "speed" -> (drive, readings, command) -> readings.speed();
      case "lead_speed" -> (drive, readings, command) -> readings.leadSpeed();
      case "radar_age" -> (drive, readings, command) -> readings.radarAge();
      case "radar_noise" -> (drive, readings, command) -> readings.radarNoise();
      case "surface" -> (drive, readings, command) -> drive.moment().road().level();
      case "grip" -> (drive, readings, command) -> drive.moment().grip();
      case "command" -> (drive, readings, command) -> command;
      case "sent1" -> (drive, readings, command) -> drive.sent(1);
      case "sent2" -> (drive, readings, command) -> drive.sent(2);
      case "sent3" -> (drive, readings, command) -> drive.sent(3);
      default ->
          throw new VergeException(
              "the car has no signal '"
                  + input
                  + "'; it has gap, speed, lead_speed, radar_age, radar_noise, surface, grip,"
                  + " command, sent1, sent2, sent3");
    };
  }

  @Override
  public double limit(FollowerDrive drive, SensorReadings readings, double command) {
    for (Wire wire : wires) {
      wire.input.set(wire.signal.value(drive, readings, command));
    }
    monitor.step(drive.step() * STEP_NANOS);
    double limit = allowed == null ? command : allowed.value();
    return braking || Double.isNaN(limit) ? FollowerDrive.FULL_BRAKING : limit;
  }
}
