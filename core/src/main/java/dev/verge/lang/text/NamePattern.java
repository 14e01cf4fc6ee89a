package dev.verge.lang.text;

import dev.verge.VergeException;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;

/** Names of requirements, in which {@code *} stands for any text and {@code ?} for one letter. */
public final class NamePattern {
  private NamePattern() {}

  /**
   * The names that fit a pattern, in their own order. A pattern that is one of the names means that
   * name alone.
   *
   * @param option what a message calls the pattern's source
   * @throws VergeException if none fits, since a slip would otherwise leave something unchecked
   */
  public static List<String> matches(String option, String pattern, Collection<String> names) {
    if (names.contains(pattern)) {
      return List.of(pattern);
    }
    StringBuilder regex = new StringBuilder();
    pattern
        .replaceAll("\\*+", "*")
        .codePoints()
        .mapToObj(it -> it == '*' ? ".*" : it == '?' ? "." : Pattern.quote(Character.toString(it)))
        .forEach(regex::append);
    List<String> found =
        names.stream().filter(Pattern.compile(regex.toString()).asMatchPredicate()).toList();
    if (found.isEmpty()) {
      throw new VergeException(
          "%s '%s' matches no requirement%s"
              .formatted(option, pattern, NameSuggestions.suggestionOrChoices(pattern, names)));
    }
    return found;
  }
}
