package dev.verge.studio.plot;

import dev.verge.Result;
import dev.verge.analysis.inspect.CauseQuery;
import dev.verge.analysis.inspect.ProbeRow;
import dev.verge.analysis.inspect.RobustnessBounds;
import dev.verge.analysis.inspect.Subformula;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The curves of a formula's parts: for one binding of its objects and frozen values, if it has any.
 */
public final class FormulaCurves {
  private static final int MAX_MARGINS = 4;
  private static final int MAX_COMPARISONS = 6;
  private static final List<String> TRUTHS = List.of("fails", "holds");

  final CauseQuery inquiry;
  final List<DownsampledCurve> curves = new ArrayList<>();
  private final String name;
  private final List<Result.Episode> episodes;
  private final List<ToDoubleFunction<ProbeRow>> readings = new ArrayList<>();

  FormulaCurves(String name, CauseQuery inquiry, List<Result.Episode> episodes) {
    this.name = name;
    this.inquiry = inquiry;
    this.episodes = episodes;
    List<Subformula> running = inquiry.root().running().limit(MAX_MARGINS).toList();
    running.forEach(this::margin);
    Set<String> compared = new HashSet<>();
    running.stream()
        .flatMap(Subformula::all)
        .filter(part -> !part.sides().isEmpty() && compared.add(part.text()))
        .limit(MAX_COMPARISONS)
        .forEach(this::comparison);
  }

  /** A part is shown the way up in which the requirement wants it to be true. */
  private void margin(Subformula part) {
    String text = part.negated() ? "!(" + part.text() + ")" : part.text();
    Function<ProbeRow, RobustnessBounds> value =
        row -> part.negated() ? row.value(part).negated() : row.value(part);
    add(
        "truth",
        text,
        name,
        TRUTHS,
        row -> value.apply(row).isTrue() ? 1 : value.apply(row).isFalse() ? 0 : Double.NaN);
    numbers("margin", text, name, value, inquiry::robustness);
    if (Trees.any(inquiry.root().formula(), Formula.InMode.class::isInstance)) {
      add(
          "hops",
          text,
          name,
          null,
          row -> Objects.requireNonNull(inquiry.hops(value.apply(row))).count());
    }
  }

  private void comparison(Subformula part) {
    for (Subformula.Quantity side : part.sides()) {
      if (side.constant()) {
        add("bound", side.text(), part.text(), null, row -> row.value(side).number());
      } else {
        numbers("side", side.text(), part.text(), row -> row.value(side), RobustnessBounds::number);
      }
    }
  }

  /** A value and, where an environment's state may leave it open, its least and its greatest. */
  private void numbers(
      String kind,
      String text,
      String group,
      Function<ProbeRow, RobustnessBounds> value,
      ToDoubleFunction<RobustnessBounds> number) {
    add(kind, text, group, null, row -> number.applyAsDouble(value.apply(row)));
    if (inquiry.hasEnvironment()) {
      add(
          kind,
          "at least",
          group,
          null,
          row -> number.applyAsDouble(value.apply(row).bound(false)));
      add(kind, "at most", group, null, row -> number.applyAsDouble(value.apply(row).bound(true)));
    }
  }

  private void add(
      String kind,
      String text,
      String group,
      @Nullable List<String> labels,
      ToDoubleFunction<ProbeRow> reading) {
    curves.add(
        new DownsampledCurve(
            new DownsampledCurve.Caption(kind, text, group, Set.of(name), labels)));
    readings.add(reading);
  }

  void plot(ProbeRow row) {
    for (int index = 0; index < curves.size(); index++) {
      curves.get(index).add(row.time(), readings.get(index).applyAsDouble(row));
    }
  }

  public CauseQuery inquiry() {
    return inquiry;
  }

  /** They are empty if the page has no room for them. */
  public List<DownsampledCurve> curves() {
    return curves;
  }

  /** The episodes that show in these curves. */
  public List<Result.Episode> episodes() {
    return episodes;
  }
}
