package dev.verge.plan;

import dev.verge.Result;
import dev.verge.Verdict;
import dev.verge.engine.automata.AutomatonMonitor;
import dev.verge.engine.automata.LtlProblem;
import dev.verge.engine.automata.Satisfiability;
import dev.verge.engine.result.ResultBuilder;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.NormalForm;
import dev.verge.lang.logic.RequirementDef;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is worth telling of a specification's requirements, in plain words. It is worked out when
 * first asked for. The remarks for a run load no solver, and leave out what the run has disproved.
 */
public final class RequirementNotes {
  /** For a run, the most other requirements that are tried for a contradiction. */
  private static final int MAX_RIVALS = 32;

  private final List<CompiledRequirement> compiledRequirements;
  private final List<CompiledRequirement> rivals;
  private final Map<String, AutomataPlan> foresights;
  private final Map<List<Object>, List<String>> known = new ConcurrentHashMap<>();
  private final Map<Integer, UntestedParts> omissions;

  /** Where literals are lifted, the plan that has them. */
  private final @Nullable Supplier<Plan> literal;

  /** The rivals are all of the specification's requirements, which its plan may lack. */
  RequirementNotes(
      List<CompiledRequirement> compiledRequirements, List<CompiledRequirement> rivals) {
    this.compiledRequirements = compiledRequirements;
    this.rivals = rivals;
    foresights = new HashMap<>();
    omissions = new ConcurrentHashMap<>();
    literal = null;
    compiledRequirements.forEach(
        compiled -> foresights.put(compiled.claim().name(), compiled.automataPlan()));
  }

  private RequirementNotes(RequirementNotes shared, Supplier<Plan> literal) {
    compiledRequirements = shared.compiledRequirements;
    rivals = shared.rivals;
    foresights = shared.foresights;
    omissions = shared.omissions;
    this.literal = literal;
  }

  /** These notes, with those on a formula's logic taken from another plan when they are read. */
  RequirementNotes takenFrom(Supplier<Plan> other) {
    return new RequirementNotes(this, other);
  }

  @Nullable AutomataPlan automataPlan(RequirementDef claim) {
    return foresights.get(claim.name());
  }

  /** A run's result for the requirement with that index, with its remarks as notes. */
  public Result annotate(int index, Result result, CurrentSample run, CellCatalog catalog) {
    Verdict verdict = result.verdict();
    ResultBuilder draft = new ResultBuilder(result);
    draft.vacuous |=
        verdict != Verdict.VIOLATED && compiledRequirements.get(index).hasIdleForall(run.inputs);
    draft.notes = literal == null ? ofLogic(index, verdict) : List.of();
    omissions
        .computeIfAbsent(
            index, unused -> new UntestedParts(compiledRequirements.get(index), catalog))
        .note(draft, run);
    if (literal != null) {
      List<String> ofRun = draft.notes;
      String name = compiledRequirements.get(index).claim().name();
      draft.notes =
          new DeferredList<>(
              () ->
                  Stream.concat(
                          ofRun.stream(), literal.get().remarks().ofLogic(name, verdict).stream())
                      .toList());
    }
    return draft.result();
  }

  private List<String> ofLogic(String name, Verdict verdict) {
    return ofLogic(
        compiledRequirements.stream().map(it -> it.claim().name()).toList().indexOf(name), verdict);
  }

  private List<String> ofLogic(int index, Verdict verdict) {
    return known.computeIfAbsent(
        List.of(index, verdict), unused -> find(compiledRequirements.get(index), verdict, false));
  }

  /** A list that is worked out when it is first read. Threads that race find the same. */
  private static final class DeferredList<T> extends AbstractList<T> {
    private final Supplier<List<T>> source;
    private volatile @Nullable List<T> items;

    DeferredList(Supplier<List<T>> source) {
      this.source = source;
    }

    private List<T> items() {
      List<T> found = items;
      if (found == null) {
        found = source.get();
        items = found;
      }
      return found;
    }

    @Override
    public T get(int index) {
      return items().get(index);
    }

    @Override
    public int size() {
      return items().size();
    }
  }

  /** All remarks, at any cost within the limits of size. */
  public List<String> all(CompiledRequirement compiled) {
    return find(compiled, Verdict.UNKNOWN, true);
  }

  private List<String> find(CompiledRequirement compiled, Verdict verdict, boolean thorough) {
    boolean fails = verdict == Verdict.VIOLATED || verdict == Verdict.CURRENTLY_VIOLATED;
    boolean simulated = compiled.claim().chance() != null;
    List<String> remarks =
        simulated ? new ArrayList<>() : logic(compiled, verdict, fails, thorough);
    if (!fails && remarks.isEmpty() && compiled.horizon().equals(new Horizon(0, 0))) {
      remarks.add("It is about the first sample only. To ask it of every sample, put G around it.");
    }
    UntestedParts.ofBrackets(compiled).ifPresent(remarks::add);
    if (!simulated) {
      limit(compiled.automataPlan()).ifPresent(remarks::add);
    }
    return List.copyOf(remarks);
  }

  /** Whether it is always false or always true, and what it contradicts. */
  private List<String> logic(
      CompiledRequirement compiled, Verdict verdict, boolean fails, boolean thorough) {
    AutomataPlan automataPlan = compiled.automataPlan();
    boolean holds = verdict == Verdict.SATISFIED || verdict == Verdict.CURRENTLY_SATISFIED;
    String given = automataPlan.assumed().isPresent() ? " under its assumption" : "";
    List<String> remarks = new ArrayList<>();
    if (!holds && !mayBe(true, automataPlan, thorough)) {
      remarks.add("It is always false" + given + ": no run can satisfy it.");
    } else {
      if (!fails && !mayBe(false, automataPlan, thorough)) {
        remarks.add("It is always true" + given + ": no run can violate it, so it checks nothing.");
      }
      // A run that suits two requirements so far is no place to look for their contradiction.
      if (!holds) {
        remarks.addAll(contradictions(compiled, thorough));
      }
    }
    return remarks;
  }

  /** False only if no run gives the requirement that truth value. */
  public static boolean mayBe(boolean truth, AutomataPlan automataPlan, boolean thorough) {
    return automataPlan.method() == AutomataPlan.Method.DIRECT
        || automataPlan.method() == AutomataPlan.Method.DENSE
        || automataPlan
            .keenest()
            .map(
                decider ->
                    decider.foregone().orElse(null)
                        != (truth ? Verdict.VIOLATED : Verdict.SATISFIED))
            .orElseGet(
                () ->
                    Satisfiability.mayBe(truth, automataPlan.goal().withoutAssumption(), thorough));
  }

  private List<String> contradictions(CompiledRequirement compiled, boolean thorough) {
    return rivals.stream()
        .filter(
            other ->
                !other.claim().name().equals(compiled.claim().name())
                    && sharesInput(compiled, other))
        .filter(other -> !isDense(compiled) && !isDense(other))
        .filter(other -> other.claim().chance() == null)
        .limit(thorough ? rivals.size() : MAX_RIVALS)
        .filter(
            other ->
                contradict(compiled.automataPlan().goal(), other.automataPlan().goal(), thorough))
        .filter(other -> mayBe(true, other.automataPlan(), thorough))
        .map(other -> "It contradicts '" + other.claim().name() + "': no run can satisfy both.")
        .toList();
  }

  /** What automata prove of samples need not hold of all instants. */
  private static boolean isDense(CompiledRequirement compiled) {
    return compiled.automataPlan().method() == AutomataPlan.Method.DENSE;
  }

  private static boolean sharesInput(CompiledRequirement first, CompiledRequirement second) {
    return first.witnesses().stream()
        .anyMatch(
            one -> second.witnesses().stream().anyMatch(other -> one.name().equals(other.name())));
  }

  private static boolean contradict(LtlProblem first, LtlProblem second, boolean thorough) {
    Formula both = NormalForm.and(List.of(first.formula(), second.formula()));
    return Stream.of(first.finite(), second.finite())
        .distinct()
        .noneMatch(
            finite ->
                Satisfiability.mayBe(
                    true, new LtlProblem(both, finite, null, first.environments()), thorough));
  }

  /** What keeps permanent verdicts from coming as early as they might. */
  private static Optional<String> limit(AutomataPlan automataPlan) {
    String late = ": permanent verdicts are sound, but may come late.";
    AutomatonMonitor decider = automataPlan.keenest().orElse(null);
    if (automataPlan.method() == AutomataPlan.Method.TOO_LARGE) {
      return Optional.of(
          "Its automaton would be too large, so it is judged in three values" + late);
    }
    if (decider != null && !decider.isWhole()) {
      return Optional.of("Its automaton would be too large, so its parts are judged apart" + late);
    }
    if (decider != null && !decider.isSolved()) {
      return Optional.of("No finite summary of its arithmetic was found" + late);
    }
    if (automataPlan.goal().assumed() != null && automataPlan.assumed().isEmpty()) {
      String cause =
          automataPlan.method() == AutomataPlan.Method.DENSE
              ? "the instants between samples matter to it"
              : decider == null
                  ? "it has a window or looks ahead from the past"
                  : "the product would be too large";
      return Optional.of("Its assumption has no effect, because " + cause + ".");
    }
    return automataPlan.mayDecide()
        ? Optional.empty()
        : Optional.of(
            "It can never get a permanent verdict: whatever has happened, it stays open to"
                + " later samples. Give what it waits for a deadline, as in F[0, 5s].");
  }
}
