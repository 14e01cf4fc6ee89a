package dev.verge.compile;

import dev.verge.VergeException;
import dev.verge.lang.logic.ModelSlice;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.text.NamePattern;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The requirements that {@code --only} and {@code --skip} choose, by {@link NamePattern}.
 *
 * @param only if empty, all are chosen that are not skipped
 */
public record RequirementSelection(List<String> only, List<String> skip) {
  /**
   * The model that reports only the chosen, and has no input that only the others read. Rules and
   * outputs all stay. A requirement or machine that they or the chosen read still runs, unreported.
   */
  public SpecModel apply(SpecModel model) {
    if (only.isEmpty() && skip.isEmpty()) {
      return model;
    }
    List<String> all = model.reported();
    Set<String> chosen = new HashSet<>(only.isEmpty() ? all : List.of());
    only.forEach(pattern -> chosen.addAll(NamePattern.matches("--only", pattern, all)));
    skip.forEach(pattern -> NamePattern.matches("--skip", pattern, all).forEach(chosen::remove));
    if (chosen.isEmpty()) {
      throw new VergeException("--skip leaves no requirement to judge");
    }
    ModelSlice slice = new ModelSlice.Index(model).empty();
    chosen.forEach(slice::addRequirement);
    model.outputs().keySet().forEach(slice::addOutput);
    model.rules().forEach(slice::addRule);
    return slice.toModel(chosen);
  }
}
