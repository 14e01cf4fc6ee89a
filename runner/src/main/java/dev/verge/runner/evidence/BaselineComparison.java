package dev.verge.runner.evidence;

import dev.verge.Report;
import dev.verge.runner.report.CheckResults;
import dev.verge.runner.report.RunOutcome;
import dev.verge.runner.report.Status;
import dev.verge.runner.report.ValueFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A check beside its baseline. Runs are paired by their log's path within its folder, and by their
 * key; requirements by their names.
 *
 * @param compared how many results have a partner
 * @param changes those of them that differ, worst first
 * @param missing what only the baseline has, apart from requirements that were left out on purpose
 * @param added what only the new check has
 * @param notes what else differs, such as a constant
 */
public record BaselineComparison(
    Baseline baseline,
    RegressionGate gate,
    long compared,
    List<ResultChange> changes,
    Unpaired missing,
    Unpaired added,
    List<String> notes) {

  /** Runs, by their titles, and requirements that have no partner. */
  public record Unpaired(List<String> runs, List<String> requirements) {
    boolean isEmpty() {
      return runs.isEmpty() && requirements.isEmpty();
    }
  }

  private record RunName(String path, String key) {}

  /** Compares the findings, whose logs lie in a folder. */
  public static BaselineComparison of(
      Baseline baseline,
      RegressionGate gate,
      CheckResults findings,
      LogFolder folder,
      Provenance provenance) {
    RequirementMatrix matrix = RequirementMatrix.of(findings, baseline.byRobustness());
    List<RequirementMatrix.Row> rows =
        matrix.rows().stream().filter(row -> row.status() != Status.ERROR).toList();
    List<String> names = matrix.columns().stream().map(RequirementMatrix.Column::name).toList();
    Map<String, LossLimit> limits =
        gate.byRequirement(Stream.concat(names.stream(), provenance.leftOut().stream()).toList());

    boolean singles =
        !(baseline.several() && findings.several())
            && findings.logs().size() == 1
            && baseline.runs().stream().map(Baseline.Run::log).distinct().count() == 1;
    UnaryOperator<String> newPath = singles ? log -> "" : folder::pathOf;
    UnaryOperator<String> oldPath = singles ? log -> "" : oldFolder(baseline, rows, folder)::pathOf;
    Map<RunName, Baseline.Run> waiting = new LinkedHashMap<>();
    Set<String> oldNames = new LinkedHashSet<>();
    for (Baseline.Run run : baseline.runs()) {
      waiting.put(new RunName(oldPath.apply(run.log()), run.key()), run);
      oldNames.addAll(run.cells().keySet());
    }

    long compared = 0;
    List<ResultChange> changes = new ArrayList<>();
    List<String> newRuns = new ArrayList<>();
    List<String> shorter = new ArrayList<>();
    Iterator<RunOutcome> runs = findings.runs().iterator();
    for (RequirementMatrix.Row row : rows) {
      Report report = runs.next().report();
      Baseline.Run partner = waiting.remove(new RunName(newPath.apply(row.log()), row.key()));
      if (partner == null) {
        newRuns.add(row.title());
        continue;
      } else if (report.end() - report.start() < partner.nanos() - partner.nanos() / 10) {
        shorter.add(row.title());
      }
      for (int column = 0; column < names.size(); column++) {
        MatrixCell before = partner.cells().get(names.get(column));
        MatrixCell after = row.cells().get(column);
        compared += before == null ? 0 : 1;
        if (before != null && !before.equals(after)) {
          LossLimit limit = Objects.requireNonNull(limits.get(names.get(column)));
          changes.add(ResultChange.of(row, matrix.columns().get(column), before, after, limit));
        }
      }
    }
    changes.sort(ResultChange.WORST_FIRST);
    List<String> goneRuns =
        waiting.values().stream()
            .map(run -> RunOutcome.title(run.log().isEmpty() ? "the log" : run.log(), run.key()))
            .toList();
    return new BaselineComparison(
        baseline,
        gate,
        compared,
        Collections.unmodifiableList(changes),
        new Unpaired(goneRuns, without(oldNames.stream(), limits.keySet())),
        new Unpaired(newRuns, without(names.stream(), oldNames)),
        notes(baseline, provenance, shorter));
  }

  private static List<String> without(Stream<String> names, Set<String> others) {
    return names.filter(name -> !others.contains(name)).toList();
  }

  /** The first release did not store its folder. It is taken as the one that pairs most logs. */
  private static LogFolder oldFolder(
      Baseline baseline, List<RequirementMatrix.Row> rows, LogFolder folder) {
    LogFolder stored = baseline.folder();
    if (stored != null) {
      return stored;
    }
    List<String> logs = baseline.runs().stream().map(Baseline.Run::log).distinct().toList();
    Set<String> paths =
        rows.stream().map(row -> folder.pathOf(row.log())).collect(Collectors.toSet());
    return Collections.max(
        LogFolder.around(logs).outwards(),
        Comparator.comparingLong(
            it -> logs.stream().map(it::pathOf).filter(paths::contains).count()));
  }

  /** A weaker requirement gains margin, and so does a drive that ends before its hard part. */
  private static List<String> notes(Baseline baseline, Provenance now, List<String> shorter) {
    List<String> notes = new ArrayList<>();
    if (!shorter.isEmpty()) {
      notes.add(
          "Over a tenth shorter than in the baseline: " + ValueFormat.names(shorter, 12) + ".");
    }
    if (baseline.byRobustness()) {
      notes.add("The baseline has no margins, so robustness is compared. Store a new one.");
    }
    Provenance then = baseline.provenance();
    if (then == null || now.files().isEmpty()) {
      return notes;
    }
    if (!specificationHashes(then).equals(specificationHashes(now))) {
      notes.add("The specification has changed since the baseline.");
    }
    now.constants()
        .forEach(
            (name, value) -> {
              String old = then.constants().getOrDefault(name, value);
              if (!old.equals(value)) {
                notes.add("The const " + name + " was " + old + ", and is now " + value + ".");
              }
            });
    if (!then.options().equals(now.options())) {
      notes.add("The options were " + options(then) + ", and are now " + options(now) + ".");
    }
    if (!then.version().equals(now.version())) {
      notes.add("The baseline is from Verge " + then.version() + ".");
    }
    return notes;
  }

  private static String options(Provenance provenance) {
    return provenance.options().isEmpty() ? "none" : String.join(" ", provenance.options());
  }

  private static Set<String> specificationHashes(Provenance provenance) {
    Set<String> hashes = new HashSet<>();
    for (HashedFile file : provenance.files()) {
      if (file.role().equals("specification") || file.role().equals("import")) {
        hashes.add(String.valueOf(file.sha256()));
      }
    }
    return hashes;
  }

  /** How many of the changes are of a kind. */
  public long count(ResultChange.Kind kind) {
    return changes.stream().filter(change -> change.kind() == kind).count();
  }
}
