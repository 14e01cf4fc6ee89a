package dev.verge.studio.plot;

import dev.verge.Options;
import dev.verge.Result;
import dev.verge.analysis.inspect.CauseQuery;
import dev.verge.analysis.inspect.Inspector;
import dev.verge.analysis.inspect.Subformula;
import dev.verge.analysis.inspect.SubformulaValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a page shows of one formula: its curves, its worst episodes, and why each came about. */
public final class FormulaPlotData {
  /** Each binding takes an inquiry of its own. */
  private static final int MAX_BOUND = 12;

  /** An episode, and the formula under its {@code G} at its worst sample. */
  public record Case(Result.Episode episode, FormulaCurves binding, CauseQuery.Answer why) {
    /** Empty for a failure before the requirement's start, where its parts have no values yet. */
    public Optional<SubformulaValue> finding() {
      return why.finding().filter(unused -> binding.inquiry.hasStartedBy(episode.worstAt()));
    }
  }

  private final List<FormulaCurves> bindings;
  private final List<Case> cases = new ArrayList<>();
  private final CauseQuery.@Nullable Answer whole;

  /**
   * Explains as many of the worst episodes as have about so many {@code findings} in all. Under
   * {@code G forall}, the objects of each have curves of their own. Empty if there is nothing to
   * show.
   */
  static Optional<FormulaPlotData> of(
      String name,
      Inspector inspector,
      Options options,
      Result result,
      int findings,
      int episodes) {
    List<Result.Episode> all = result.episodes();
    if (inspector.isBound(name) && !all.isEmpty()) {
      Map<Object, FormulaCurves> made = new HashMap<>();
      Function<Result.Episode, Object> binding = inspector.binding(name);
      Function<Result.Episode, FormulaCurves> each =
          episode ->
              made.computeIfAbsent(
                  binding.apply(episode),
                  key ->
                      new FormulaCurves(
                          name,
                          inspector.inquiry(name, episode, options),
                          all.stream().filter(it -> binding.apply(it).equals(key)).toList()));
      FormulaCurves worst = each.apply(Collections.min(all, Result.Episode::compareDepth));
      return Optional.of(
          new FormulaPlotData(worst, each, all, findings, Math.min(episodes, MAX_BOUND)));
    }
    if (!inspector.isWhole(name)) {
      return Optional.empty();
    }
    FormulaCurves only = new FormulaCurves(name, inspector.inquiry(name, options), all);
    return Optional.of(new FormulaPlotData(only, unused -> only, all, findings, episodes));
  }

  private FormulaPlotData(
      FormulaCurves first,
      Function<Result.Episode, FormulaCurves> binding,
      List<Result.Episode> all,
      int findings,
      int episodes) {
    Subformula root = first.inquiry.root();
    if (root.running().findAny().isPresent()) {
      all.stream()
          .sorted(Result.Episode::compareDepth)
          .limit(Math.clamp(findings / root.all().count(), 1, episodes))
          .forEach(it -> cases.add(ask(it, binding.apply(it))));
    }
    bindings =
        Stream.concat(Stream.of(first), cases.stream().map(Case::binding)).distinct().toList();
    whole = cases.isEmpty() ? first.inquiry.askWhole() : null;
  }

  private static Case ask(Result.Episode episode, FormulaCurves binding) {
    Subformula body = binding.inquiry.root().running().findFirst().orElseThrow();
    return new Case(episode, binding, binding.inquiry.ask(body, episode.worstAt()));
  }

  /** At least one; that of the worst episode comes first. */
  public List<FormulaCurves> bindings() {
    return bindings;
  }

  /** Worst first. */
  public List<Case> cases() {
    return cases;
  }

  /** The whole formula at its first sample, if there is no episode to explain. */
  public Optional<SubformulaValue> whole() {
    return whole == null ? Optional.empty() : whole.finding();
  }
}
