package dev.verge.lang.logic;

import java.util.Map;

/**
 * Distance and time to collision between two rectangles in the plane, by the separating axis
 * theorem. Both take eight arguments in the frame of the first rectangle, a: the centre of b, the
 * cosine and sine of b's heading, and the lengths and widths of a and b. Time to collision takes
 * the two speeds after them.
 */
public final class BoxGeometry {
  /** By the names that the library {@code traffic} calls. */
  public static final Map<String, UserDefined.Computation> FUNCTIONS =
      Map.of(
          "box_distance",
          new UserDefined.Computation("box_distance", 8, false, BoxGeometry::distance),
          "box_time_to_collision",
          new UserDefined.Computation(
              "box_time_to_collision", 10, false, BoxGeometry::timeToCollision));

  /** Far more than the relative error of a few operations. */
  private static final double ROUNDING = 1e-9;

  private BoxGeometry() {}

  static double distance(double[] box) {
    double x = box[0];
    double y = box[1];
    double cos = box[2];
    double sin = box[3];
    double la = box[4] / 2;
    double wa = box[5] / 2;
    double lb = box[6] / 2;
    double wb = box[7] / 2;
    if (!isBoxes(box)) {
      return Double.NaN;
    }
    double c = Math.abs(cos);
    double s = Math.abs(sin);
    // The centre of a, in the frame of b.
    double u = -(x * cos + y * sin);
    double v = x * sin - y * cos;
    if (Math.abs(x) <= la + lb * c + wb * s
        && Math.abs(y) <= wa + lb * s + wb * c
        && Math.abs(u) <= lb + la * c + wa * s
        && Math.abs(v) <= wb + la * s + wa * c) {
      return 0;
    }
    // Rectangles that are apart are nearest at a corner of one of them.
    return Math.sqrt(
        Math.min(
            corners(x, y, cos, sin, lb, wb, la, wa), corners(u, v, cos, -sin, la, wa, lb, wb)));
  }

  /** The least squared distance from the corners of a rectangle to an upright one at the origin. */
  private static double corners(
      double x,
      double y,
      double cos,
      double sin,
      double length,
      double width,
      double maxX,
      double maxY) {
    double least = Double.POSITIVE_INFINITY;
    for (int corner = 0; corner < 4; corner++) {
      double ahead = corner < 2 ? length : -length;
      double left = corner % 2 == 0 ? width : -width;
      double dx = Math.max(0, Math.abs(x + ahead * cos - left * sin) - maxX);
      double dy = Math.max(0, Math.abs(y + ahead * sin + left * cos) - maxY);
      least = Math.min(least, dx * dx + dy * dy);
    }
    return least;
  }

  /**
   * On each axis the shadows overlap for an interval of time; the boxes touch where all four do.
   */
  static double timeToCollision(double[] box) {
    double x = box[0];
    double y = box[1];
    double cos = box[2];
    double sin = box[3];
    double la = box[4] / 2;
    double wa = box[5] / 2;
    double lb = box[6] / 2;
    double wb = box[7] / 2;
    if (!isBoxes(box) || !Double.isFinite(box[8] - box[9])) {
      return Double.NaN;
    }
    double c = Math.abs(cos);
    double s = Math.abs(sin);
    double vx = box[9] * cos - box[8];
    double vy = box[9] * sin;
    // Most pairs pass each other. Across their relative motion, their shadows then never overlap.
    double passing =
        Math.abs(x * vy - y * vx)
            - (la * Math.abs(vy) + wa * Math.abs(vx))
            - (lb * Math.abs(cos * vy - sin * vx) + wb * Math.abs(cos * vx + sin * vy));
    if (passing > ROUNDING * (Math.abs(x * vy) + Math.abs(y * vx))) {
      return Double.POSITIVE_INFINITY;
    }
    double first = 0;
    double last = Double.POSITIVE_INFINITY;
    for (int axis = 0; axis < 4; axis++) {
      double ax = axis == 0 ? 1 : axis == 1 ? 0 : axis == 2 ? cos : -sin;
      double ay = axis == 0 ? 0 : axis == 1 ? 1 : axis == 2 ? sin : cos;
      double reach =
          switch (axis) {
            case 0 -> la + lb * c + wb * s;
            case 1 -> wa + lb * s + wb * c;
            case 2 -> lb + la * c + wa * s;
            default -> wb + la * s + wa * c;
          };
      double offset = x * ax + y * ay;
      double speed = vx * ax + vy * ay;
      if (speed != 0) {
        double toward = Math.copySign(reach, speed);
        first = Math.max(first, (-toward - offset) / speed);
        last = Math.min(last, (toward - offset) / speed);
      }
      if (first > last || (speed == 0 && Math.abs(offset) > reach)) {
        return Double.POSITIVE_INFINITY;
      }
    }
    return first;
  }

  /** A negative size, which some sensors give for one that they do not know, makes no box. */
  private static boolean isBoxes(double[] box) {
    return Double.isFinite(box[0] + box[1])
        && box[4] >= 0
        && box[5] >= 0
        && box[6] >= 0
        && box[7] >= 0;
  }
}
