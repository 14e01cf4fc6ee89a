package dev.verge.logs.values;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The name of a column.
 *
 * @param base the name without its unit
 */
public record ColumnHeading(String name, String base, @Nullable String unit) {
  /** The units that end a name only as units; {@code gap_min} and {@code gap_in} have none. */
  private static final Set<String> SUFFIXES =
      Set.of(
          "kmh kph mph mps mps2 km m cm mm ft s ms us ns deg rad rpm kpa psi bar".split(" ", -1));

  /** A name that may end in a unit in brackets. A whole number in brackets is an index. */
  public static ColumnHeading of(String name) {
    String text = name.strip();
    int kind = text.isEmpty() ? -1 : ")]}".indexOf(text.charAt(text.length() - 1));
    int open = kind < 0 ? -1 : opening(text, "([{".charAt(kind));
    if (open > 0) {
      String unit = text.substring(open + 1, text.length() - 1).strip();
      if (unit.isEmpty() || !unit.chars().allMatch(Character::isDigit)) {
        return new ColumnHeading(name, text.substring(0, open).strip(), meaningful(unit));
      }
    }
    return new ColumnHeading(name, text, null);
  }

  /**
   * Tells headings of one name apart: {@code x#1} and {@code x#2}, which both resemble {@code x}.
   */
  public static List<ColumnHeading> numberTwins(List<ColumnHeading> headings) {
    Map<String, Integer> counts = new HashMap<>();
    for (ColumnHeading heading : headings) {
      counts.put(heading.name, counts.getOrDefault(heading.name, 0) + 1);
    }
    List<ColumnHeading> numbered = new ArrayList<>(headings);
    Map<String, Integer> seen = new HashMap<>();
    for (int column = 0; counts.size() < headings.size() && column < headings.size(); column++) {
      ColumnHeading twin = headings.get(column);
      if (counts.getOrDefault(twin.name, 0) > 1 && !twin.name.isBlank()) {
        String name = twin.name + "#" + seen.merge(twin.name, 1, Integer::sum);
        numbered.set(column, new ColumnHeading(name, twin.base, twin.unit));
      }
    }
    return numbered;
  }

  /** This heading with the unit from a row of units, unless it has its own. */
  public ColumnHeading withUnit(String cell) {
    ColumnHeading bracketed = of("_" + cell);
    String given = bracketed.base.equals("_") ? bracketed.unit : meaningful(cell);
    return unit == null ? new ColumnHeading(name, base, given) : this;
  }

  /** This heading with the unit in a name such as {@code speed_kmh}, if it measures the same. */
  public ColumnHeading withSuffixLike(String other) {
    String suffix = base.substring(base.lastIndexOf('_') + 1);
    boolean named =
        unit == null && base.contains("_") && SUFFIXES.contains(suffix.toLowerCase(Locale.ROOT));
    return named && Units.areAlike(suffix, other) ? new ColumnHeading(name, base, suffix) : this;
  }

  /** Whether a name is this one, given a {@link #fold} of it. */
  public boolean resembles(String folded) {
    return fold(base).equals(folded)
        || (base.length() < name.length() && fold(name).equals(folded));
  }

  /**
   * A name without its case, outer space and variant characters, and with one spelling for the
   * steps of a path.
   */
  public static String fold(String name) {
    String plain =
        DecodedText.isPlain(name) ? name : Normalizer.normalize(name, Normalizer.Form.NFKC);
    String path = plain.strip().toLowerCase(Locale.ROOT).replace('.', '/').replace('[', '/');
    return path.replace("]", "").substring(path.startsWith("/") ? 1 : 0);
  }

  private static int opening(String text, char bracket) {
    int depth = 0;
    for (int at = text.length() - 1; at >= 0; at--) {
      if (text.charAt(at) == text.charAt(text.length() - 1)) {
        depth++;
      } else if (text.charAt(at) == bracket && --depth == 0) {
        return at;
      }
    }
    return -1;
  }

  private static @Nullable String meaningful(String unit) {
    return unit.isEmpty() || unit.equals("-") ? null : unit;
  }
}
