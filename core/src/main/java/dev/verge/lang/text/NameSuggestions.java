package dev.verge.lang.text;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds the name that someone probably meant. */
public final class NameSuggestions {
  /** Longer names are compared by their start, which bounds the cost. */
  private static final int COMPARED = 100;

  private NameSuggestions() {}

  /** Up to {@code limit} candidates that are close to a name, the closest first. */
  public static List<String> nearest(String name, Collection<String> candidates, int limit) {
    String wanted = folded(name);
    int tolerance = Math.max(1, (wanted.length() + 1) / 3);
    Map<String, Integer> close = new LinkedHashMap<>();
    for (String candidate : candidates) {
      String offered = folded(candidate);
      int distance = distance(wanted, offered);
      boolean part =
          Math.min(wanted.length(), offered.length()) >= 3
              && (offered.contains(wanted) || wanted.contains(offered));
      if (part || (distance <= tolerance && distance < wanted.length())) {
        close.put(candidate, distance);
      }
    }
    return close.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .limit(limit)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The end of a message, such as {@code "; did you mean 'speed'?"}; empty if nothing is close. */
  public static String suggestion(String name, Collection<String> candidates) {
    List<String> nearest = nearest(name, candidates, 1);
    return nearest.isEmpty() ? "" : "; did you mean '" + nearest.getFirst() + "'?";
  }

  /** Like {@link #suggestion}, but lists a few candidates if none is close. */
  public static String suggestionOrChoices(String name, Collection<String> candidates) {
    String suggestion = suggestion(name, candidates);
    return !suggestion.isEmpty() || candidates.isEmpty() || candidates.size() > 16
        ? suggestion
        : "; the choices are " + String.join(", ", candidates);
  }

  /** Whether two names differ by at most two letters, whatever their case. */
  public static boolean areAlike(String one, String other) {
    return Math.abs(one.length() - other.length()) <= 2
        && distance(folded(one), folded(other)) <= 2;
  }

  private static String folded(String name) {
    return name.substring(0, Math.min(name.length(), COMPARED)).toLowerCase(Locale.ROOT);
  }

  /** The edit distance, in which swapping two neighbours is one edit. */
  private static int distance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int best = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          best = Math.min(best, cost[i - 2][j - 2] + 1);
        }
        cost[i][j] = Math.min(best, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
      }
    }
    return cost[a.length()][b.length()];
  }
}
