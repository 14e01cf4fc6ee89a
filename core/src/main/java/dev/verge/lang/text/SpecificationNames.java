package dev.verge.lang.text;

import dev.verge.VergeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The names that a specification can use, and those that it uses without defining them. Each of the
 * latter is an input, so only a log can show it to be a misspelling.
 *
 * @param values inputs, constants, definitions, sets and parameters, imported ones included
 * @param functions built-in and defined
 * @param undefined for each such name, what makes an error at its first use
 */
public record SpecificationNames(
    List<String> values,
    List<String> functions,
    Map<String, Function<String, VergeException>> undefined) {
  public static final SpecificationNames NONE =
      new SpecificationNames(List.of(), List.of(), Map.of());

  /**
   * The error for an input that a log lacks, if its name is nearer to a defined one than to any
   * column, as {@code safe_gpa} is to {@code safe_gap}.
   */
  public Optional<VergeException> misspelling(String input, String log, List<String> columns) {
    List<String> candidates = new ArrayList<>(values);
    candidates.removeIf(name -> !NameSuggestions.areAlike(name, input));
    candidates.addAll(columns);
    Function<String, VergeException> error = undefined.get(input);
    List<String> nearest = NameSuggestions.nearest(input, candidates, 1);
    if (error == null || nearest.isEmpty() || !values.contains(nearest.getFirst())) {
      return Optional.empty();
    }
    return Optional.of(
        error.apply(
            "'%s' is not defined, and %s has no column of that name; did you mean '%s'?"
                .formatted(input, log, nearest.getFirst())));
  }
}
