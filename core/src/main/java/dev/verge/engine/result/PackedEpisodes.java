package dev.verge.engine.result;

import dev.verge.Result.Episode;
import dev.verge.engine.state.Snapshot;
import dev.verge.engine.state.StateChannel;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * A list of episodes that can hold millions. Past the first blocks, each block is kept in the bytes
 * of a {@link Snapshot}, which takes about 25 an episode where the objects take 160.
 */
final class PackedEpisodes extends AbstractList<Episode> implements RandomAccess {
  private static final int BLOCK = 1024;
  private static final int PLAIN_BLOCKS = 32;

  // The kinds of an episode's values.
  private static final int REAL = 0;
  private static final int WHOLE = 1;
  private static final int TRUTH = 2;
  private static final int OTHER = 3;

  private static final Episode BLANK =
      new Episode(0, 0, 0, 0, OptionalDouble.empty(), 0, Map.of(), null, null, null, Map.of());

  private final List<Block> blocks = new ArrayList<>();

  private List<Episode> last = new ArrayList<>();

  /** The block that was read last, unpacked. */
  private volatile @Nullable Unpacked recent;

  /** Episodes as they are, or else none and their bytes, with the names of their values. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Block(List<Episode> plain, List<String> names, byte[] packed) {}

  private record Unpacked(int block, List<Episode> episodes) {}

  @Override
  public boolean add(Episode episode) {
    last.add(episode);
    if (last.size() == BLOCK) {
      blocks.add(pack(last));
      last = new ArrayList<>();
    }
    return true;
  }

  @Override
  public int size() {
    return blocks.size() * BLOCK + last.size();
  }

  @Override
  public Episode get(int index) {
    int place = Objects.checkIndex(index, size()) / BLOCK;
    return (place == blocks.size() ? last : unpacked(place)).get(index % BLOCK);
  }

  private Block pack(List<Episode> episodes) {
    List<String> names = List.copyOf(episodes.getFirst().values().keySet());
    if (blocks.size() < PLAIN_BLOCKS || !episodes.stream().allMatch(it -> isPlain(it, names))) {
      return new Block(episodes, List.of(), new byte[0]);
    }
    return new Block(List.of(), names, Snapshot.save(it -> transfer(it, episodes, names), 0));
  }

  private static boolean isPlain(Episode episode, List<String> names) {
    return episode.hops() == null
        && episode.marginHops() == null
        && episode.shortfallHops() == null
        && episode.objects().isEmpty()
        && List.copyOf(episode.values().keySet()).equals(names);
  }

  private List<Episode> unpacked(int place) {
    Block block = blocks.get(place);
    Unpacked known = recent;
    if (!block.plain.isEmpty()) {
      return block.plain;
    } else if (known == null || known.block != place) {
      List<Episode> episodes = new ArrayList<>(BLOCK);
      Snapshot.restore(block.packed, it -> transfer(it, episodes, block.names), 0);
      known = new Unpacked(place, episodes);
      recent = known;
    }
    return known.episodes;
  }

  /** Passes a block. An empty list is filled from the channel. */
  private static void transfer(StateChannel channel, List<Episode> episodes, List<String> names) {
    int count = channel.passCount(episodes.size());
    long end = 0;
    for (int index = 0; index < count; index++) {
      Episode episode =
          pass(channel, index < episodes.size() ? episodes.get(index) : null, names, end);
      if (index == episodes.size()) {
        episodes.add(episode);
      }
      end = episode.end();
    }
  }

  /** Times pass as distances, and a figure as the bits in which it differs from the one before. */
  private static Episode pass(
      StateChannel channel, @Nullable Episode given, List<String> names, long before) {
    Episode it = given == null ? BLANK : given;
    long start = before + channel.pass(it.start() - before);
    long end = start + channel.pass(it.end() - start);
    long worstAt = start + channel.pass(it.worstAt() - start);
    double robustness = channel.pass(it.robustness());
    double margin = passNear(channel, it.margin(), robustness);
    OptionalDouble shortfall =
        channel.pass(it.shortfall().isPresent())
            ? OptionalDouble.of(passNear(channel, it.shortfall().orElse(0), margin))
            : OptionalDouble.empty();
    Map<String, Object> own = Map.copyOf(it.values());
    Map<String, Object> values = new LinkedHashMap<>();
    for (String name : names) {
      values.put(name, passValue(channel, own.getOrDefault(name, ""), margin));
    }
    return new Episode(
        start,
        end,
        robustness,
        margin,
        shortfall,
        worstAt,
        Collections.unmodifiableMap(values),
        null,
        null,
        null,
        Map.of());
  }

  private static double passNear(StateChannel channel, double value, double other) {
    long bits = Double.doubleToRawLongBits(other);
    return Double.longBitsToDouble(bits ^ channel.pass(Double.doubleToRawLongBits(value) ^ bits));
  }

  private static Object passValue(StateChannel channel, Object value, double margin) {
    int kind =
        switch (value) {
          case Double unused -> REAL;
          case Long unused -> WHOLE;
          case Boolean unused -> TRUTH;
          default -> OTHER;
        };
    return switch (channel.pass(kind)) {
      case REAL -> passNear(channel, value instanceof Double real ? real : 0, margin);
      case WHOLE -> channel.pass(value instanceof Long whole ? whole : 0L);
      case TRUTH -> channel.pass(value.equals(true));
      default -> Objects.requireNonNull(channel.passObject(value));
    };
  }
}
