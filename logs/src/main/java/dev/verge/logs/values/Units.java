package dev.verge.logs.values;

import dev.verge.Rational;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The units of the usual quantities of vehicles, and conversions between them. */
public final class Units {
  /**
   * A line for each quantity: its units, each with its spellings and its size in the first one.
   * Temperatures add where their zero lies.
   */
  private static final String TABLE =
      """
      s sec secs second seconds=1|ms msec msecs millis millisecond milliseconds=1e-3|\
      us \u03bcs usec usecs micros microsecond microseconds=1e-6|\
      ns nsec nsecs nanos nanosec nanosecond nanoseconds=1e-9|min mins minute minutes=60|\
      h hr hrs hour hours=3600|d day days=86400
      m meter meters metre metres=1|km=1000|cm=0.01|mm=0.001|ft foot feet=0.3048|\
      in inch inches=0.0254|yd=0.9144|mi mile miles=1609.344|nmi=1852
      m/s mps m/sec ms-1=1|km/h kmh kph kmph km/hr=5/18|mph mi/h=0.44704|ft/s=0.3048|\
      cm/s=0.01|mm/s=0.001|kn kt kts knot knots=463/900
      m/s2 m/s/s mps2 ms-2 m/sec2=1|g G=9.80665|ft/s2=0.3048|km/h/s=5/18|mph/s=0.44704|cm/s2=0.01
      m/s3 mps3 ms-3=1|g/s=9.80665|ft/s3=0.3048
      deg \u00b0 degree degrees=1|rad radian radians=180/3.14159265358979323846|\
      mrad=0.18/3.14159265358979323846|rev=360
      deg/s \u00b0/s dps deg/sec=1|rad/s rad/sec=180/3.14159265358979323846|\
      rpm 1/min rev/min r/min=6|rps rev/s=360
      deg/s2 \u00b0/s2=1|rad/s2=180/3.14159265358979323846
      K kelvin=1|\u00b0C C degC celsius=1+273.15|\u00b0F F degF fahrenheit=5/9+459.67
      Pa=1|hPa mbar=100|kPa=1000|MPa=1e6|bar=1e5|atm=101325|psi=4.4482216152605/0.00064516
      kg=1|g=0.001|t=1000|lb lbs=0.45359237
      N=1|kN=1000|lbf=4.4482216152605
      Nm N*m N\u00b7m N.m N-m=1|kNm=1000|lbft lb-ft lbf*ft ft-lb=1.3558179483314004
      W=1|kW=1000|hp=745.69987158227022|PS=735.49875
      J=1|kJ=1000|Wh=3600|kWh=3.6e6
      V=1|mV=0.001|kV=1000
      A=1|mA=0.001
      Hz 1/s=1|kHz=1000
      L l=1|mL ml=0.001|m3=1000
      1 ratio fraction=1|% percent=0.01
      """;

  private static final int TIME = 0;
  private static final List<Unit> UNITS = table();

  /** A value in this unit is {@code (value + zero) * size} in its quantity's first unit. */
  private record Unit(int quantity, List<String> spellings, String definition) {
    Rational size() {
      String[] parts = definition.split("\\+", -1)[0].split("/", -1);
      return parts.length == 1 ? number(parts[0]) : number(parts[0]).divide(number(parts[1]));
    }

    Rational zero() {
      String[] parts = definition.split("\\+", -1);
      return parts.length == 1 ? Rational.ZERO : number(parts[1]);
    }
  }

  private Units() {}

  public static boolean isKnown(String unit) {
    return !named(unit).isEmpty();
  }

  /** Whether two texts spell one unit. */
  public static boolean areSame(String one, String other) {
    return normal(one).equals(normal(other)) || !Collections.disjoint(named(one), named(other));
  }

  /** Whether two units measure one quantity. */
  public static boolean areAlike(String one, String other) {
    return named(one).stream()
        .anyMatch(unit -> named(other).stream().anyMatch(each -> each.quantity == unit.quantity));
  }

  /** The nanoseconds in a unit of time, if it is one. */
  public static OptionalLong nanos(String unit) {
    for (Unit found : named(unit)) {
      if (found.quantity == TIME) {
        return OptionalLong.of(Numbers.whole(found.size().multiply(Rational.of(1_000_000_000))));
      }
    }
    return OptionalLong.empty();
  }

  /**
   * How to turn one unit into another; null if they are the same.
   *
   * @throws Fault if there is no way
   */
  public static @Nullable Conversion conversion(String from, String to) {
    if (areSame(from, to)) {
      return null;
    }
    for (Unit source : named(from)) {
      for (Unit target : named(to)) {
        if (source.quantity == target.quantity) {
          Rational factor = source.size().divide(target.size());
          return new Conversion(factor, source.zero().multiply(factor).subtract(target.zero()));
        }
      }
    }
    throw new Fault("its unit " + Fault.quote(from) + " cannot be converted to '" + to + "'");
  }

  /** The units that a text may mean. Case is ignored where it cannot turn milli into mega. */
  private static List<Unit> named(String text) {
    String name = normal(text);
    List<Unit> exact = new ArrayList<>();
    List<Unit> loose = new ArrayList<>();
    for (Unit unit : UNITS) {
      for (String spelling : unit.spellings) {
        if (spelling.equals(name)) {
          exact.add(unit);
        } else if (spelling.equalsIgnoreCase(name)
            && (unit.quantity == TIME || !spelling.matches("[mM][A-Z]a?|Nm"))) {
          loose.add(unit);
        }
      }
    }
    return exact.isEmpty() ? loose : exact;
  }

  private static String normal(String unit) {
    // A program that read UTF-8 as Latin-1 leaves a stray letter before \u00b0, \u00b2 and \u00b5.
    return unit.replace(" ", "")
        .replace("\u00c2", "")
        .replace("^", "")
        .replace('\u00b2', '2')
        .replace('\u00b3', '3')
        .replace('\u00b5', '\u03bc');
  }

  private static Rational number(String text) {
    return Rational.of(new BigDecimal(text));
  }

  private static List<Unit> table() {
    List<Unit> units = new ArrayList<>();
    String[] quantities = TABLE.strip().split("\n", -1);
    for (int quantity = 0; quantity < quantities.length; quantity++) {
      for (String unit : quantities[quantity].split("\\|", -1)) {
        String[] sides = unit.split("=", -1);
        units.add(new Unit(quantity, List.of(sides[0].split(" ", -1)), sides[1]));
      }
    }
    return units;
  }
}
