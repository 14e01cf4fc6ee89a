package dev.verge.studio.plot;

import dev.verge.Frame;
import dev.verge.Signal;
import dev.verge.lang.units.MeasureUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The frames of one set of objects that a scene has room for. It keeps those at the worst samples,
 * and every nth of the others. Frames near a worst sample are thinned apart from the rest, and so
 * less.
 */
public final class SceneFrames {
  /** The order of a box's values. */
  public static final List<String> FIELDS = List.of("x", "y", "heading", "length", "width");

  /** Of a larger frame, those nearest to the objects of interest are kept. */
  static final int MAX_OBJECTS = 500;

  private static final long NEAR = 3_000_000_000L;

  /** An object in a frame, in SI. A value that is not known is NaN. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Box(String identity, double[] values, long seenAt) {}

  /**
   * A frame.
   *
   * @param until when the next came, whether or not that is kept
   * @param present how many objects it had
   */
  public record Still(long time, long until, int present, List<Box> boxes) {}

  /** Every nth frame, where n doubles whenever room runs out. */
  private static final class EveryNth {
    List<Still> kept = new ArrayList<>();
    long offered;
    long stride = 1;
    int size;

    void halve() {
      kept =
          new ArrayList<>(
              IntStream.range(0, kept.size())
                  .filter(it -> it % 2 == 0)
                  .mapToObj(kept::get)
                  .toList());
      size = kept.stream().mapToInt(it -> 1 + it.boxes.size()).sum();
      stride *= 2;
    }
  }

  private final Signal.ObjectSet set;
  private final int[] places;
  private final double[] scales;
  private final NavigableSet<Long> worst;
  private final Set<String> interesting;
  private final int room;
  private final Map<String, Box> present = new LinkedHashMap<>();
  private final List<Still> pinned = new ArrayList<>();
  private final EveryNth near = new EveryNth();
  private final EveryNth far = new EveryNth();
  private boolean begun;
  private long time;

  /**
   * @param set with no other fields than the {@link #FIELDS}, each with a unit
   * @param room for how many boxes, besides those at the worst samples
   */
  SceneFrames(Signal.ObjectSet set, NavigableSet<Long> worst, Set<String> interesting, int room) {
    this.set = set;
    this.worst = worst;
    this.interesting = interesting;
    this.room = room;
    places = set.fields().stream().mapToInt(it -> FIELDS.indexOf(it.name())).toArray();
    scales = set.fields().stream().mapToDouble(SceneFrames::sizeInSi).toArray();
  }

  private static double sizeInSi(Signal field) {
    List<MeasureUnit> units = MeasureUnit.named(Objects.requireNonNull(field.unit()));
    return units.isEmpty() ? 1 : units.getFirst().sizeInSi().doubleValue();
  }

  /** As in a monitor, an empty cell keeps its value, and an object lingers as its set says. */
  void add(long at, Frame frame) {
    finish(at);
    begun = true;
    time = at;
    Map<String, Box> before = new LinkedHashMap<>(present);
    present.values().removeIf(it -> at - it.seenAt > set.linger());
    for (int row = 0; row < frame.size(); row++) {
      String identity = frame.identity(row);
      Box last = before.get(identity);
      double[] values = new double[FIELDS.size()];
      Arrays.setAll(values, field -> last == null ? Double.NaN : last.values[field]);
      for (int field = 0; field < places.length; field++) {
        if (frame.has(row, field)) {
          values[places[field]] = Double.longBitsToDouble(frame.bits(row, field)) * scales[field];
        }
      }
      present.put(identity, new Box(identity, values, at));
    }
  }

  /** Ends the present frame, just before a time. */
  void finish(long until) {
    if (!begun) {
      return;
    }
    if (!worst.subSet(time, until).isEmpty()) {
      pinned.add(still(until));
      return;
    }
    EveryNth pool = worst.subSet(time - NEAR, time + NEAR).isEmpty() ? far : near;
    if (pool.offered++ % pool.stride == 0) {
      pool.kept.add(still(until));
      pool.size += 1 + pool.kept.getLast().boxes.size();
      EveryNth larger = near.size > far.size ? near : far;
      if (near.size + far.size > room && larger.kept.size() > 1) {
        larger.halve();
      }
    }
  }

  private Still still(long until) {
    Stream<Box> boxes =
        present.values().stream().filter(it -> Double.isFinite(it.values[0] + it.values[1]));
    if (present.size() > MAX_OBJECTS) {
      List<Box> centres = interesting.stream().map(present::get).filter(Objects::nonNull).toList();
      boxes =
          boxes
              .map(box -> Map.entry(box, distance(box, centres)))
              .sorted(Map.Entry.comparingByValue())
              .limit(MAX_OBJECTS)
              .map(Map.Entry::getKey);
    }
    return new Still(time, until, present.size(), boxes.toList());
  }

  private static double distance(Box box, List<Box> centres) {
    return centres.stream()
        .mapToDouble(it -> Math.hypot(it.values[0] - box.values[0], it.values[1] - box.values[1]))
        .filter(Double::isFinite)
        .min()
        .orElse(0);
  }

  /** In the order of time. */
  public List<Still> stills() {
    return Stream.of(pinned, near.kept, far.kept)
        .flatMap(List::stream)
        .sorted(Comparator.comparingLong(Still::time).thenComparingLong(Still::until))
        .toList();
  }
}
