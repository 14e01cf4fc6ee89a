package dev.verge.engine.result;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An unmodifiable map in a fixed order, whose names it shares with others. Very many results and
 * episodes are kept at once, and a hash map for each would take several times the room.
 */
public final class ValuesByName<V> extends AbstractMap<String, V> {
  /** The names of some such maps, which must differ. */
  public static final class Names {
    private final List<String> names;
    private final Map<String, Integer> places = new HashMap<>();

    public Names(List<String> names) {
      this.names = List.copyOf(names);
      names.forEach(name -> places.put(name, places.size()));
    }

    public <V> Map<String, V> with(Function<String, V> valueOf) {
      List<V> values = new ArrayList<>(names.size());
      names.forEach(name -> values.add(valueOf.apply(name)));
      return with(values);
    }

    /** With a value for each name, in their order. */
    public <V> Map<String, V> with(List<V> values) {
      return new ValuesByName<>(this, List.copyOf(values));
    }
  }

  private final Names names;
  private final List<V> values;

  private ValuesByName(Names names, List<V> values) {
    this.names = names;
    this.values = values;
  }

  @Override
  public @Nullable V get(@Nullable Object name) {
    Integer place = names.places.get(name);
    return place == null ? null : values.get(place);
  }

  @Override
  public boolean containsKey(@Nullable Object name) {
    return names.places.containsKey(name);
  }

  @Override
  public List<V> values() {
    return values;
  }

  @Override
  public void forEach(BiConsumer<? super String, ? super V> action) {
    for (int place = 0; place < values.size(); place++) {
      action.accept(names.names.get(place), values.get(place));
    }
  }

  @Override
  public Set<Entry<String, V>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return values.size();
      }

      @Override
      public Iterator<Entry<String, V>> iterator() {
        return IntStream.range(0, size())
            .mapToObj(place -> Map.entry(names.names.get(place), values.get(place)))
            .iterator();
      }
    };
  }
}
