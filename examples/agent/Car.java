/**
 * A cruise control that keeps the same time gap on every road, behind a car that brakes hard. It
 * knows nothing of Verge. The argument is the road's friction: 0.65 is dry, 0.1 is ice.
 */
public class Car {
  private static final double STEP = 0.01;
  private static final double TIME_GAP = 1.5;

  private double time;
  private double grip;
  private double speed = 20;
  private double leadSpeed = 20;
  private double gap = 32;
  private double limitedUntil;

  /** Brakes as hard as the road allows, for a moment. */
  void emergencyBrake() {
    limitedUntil = time + 0.5;
  }

  void tick() {
    double most = grip * 9.81;
    double wanted = 0.2 * (gap - 2 - TIME_GAP * speed) + 0.6 * (leadSpeed - speed);
    double acceleration = time < limitedUntil ? -most : Math.clamp(wanted, -most, Math.min(most, 1.5));
    speed = Math.max(0, speed + acceleration * STEP);
    // The leader has better tyres, and stops after half a minute.
    leadSpeed = Math.max(0, leadSpeed - (time > 30 ? 1.25 * most * STEP : 0));
    gap += (leadSpeed - speed) * STEP;
    time += STEP;
  }

  public static void main(String[] arguments) {
    Car car = new Car();
    car.grip = Double.parseDouble(arguments[0]);
    while (car.time < 90 && car.gap > 0) {
      car.tick();
    }
    System.out.printf(
        car.gap > 0 ? "stopped %.1f m behind the leader%n" : "collided at %2$.1f m/s%n",
        car.gap, car.speed - car.leadSpeed);
  }
}
