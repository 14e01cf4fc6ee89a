package dev.verge.plan;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.engine.objects.BodyPlan;
import dev.verge.engine.objects.FieldAge;
import dev.verge.engine.objects.ObjectParts;
import dev.verge.engine.objects.WhilePresent;
import dev.verge.engine.signal.Stage.StageFactory;
import dev.verge.engine.signal.UserOperatorStage;
import dev.verge.engine.term.Routine;
import dev.verge.lang.logic.Binders;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.NormalForm;
import dev.verge.lang.logic.ObjectVariable;
import dev.verge.lang.logic.Operator;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Wires a {@link BodyPlan}. A term that reads none of the body's variables is the same for all
 * bindings, so it is computed once outside, and copied in.
 */
final class BodyWiring extends CellWiring {
  private final CellWiring outer;
  private final List<ObjectVariable> variables;

  /** The inputs that the run sets for each evaluation: frozen values, and flags beside them. */
  private final Set<Signal> given;

  private final Map<Term, Integer> known = new HashMap<>();
  private final Map<List<Integer>, Integer> copies = new HashMap<>();
  private final List<BodyPlan.Import> imports = new ArrayList<>();
  private final Map<Signal, Integer> parts = new LinkedHashMap<>();
  private final Map<Signal, Integer> updates = new LinkedHashMap<>();
  private final Map<Signal, Integer> angles = new LinkedHashMap<>();
  private final List<StageFactory> stages = new ArrayList<>();
  private final List<StageFactory> thawed = new ArrayList<>();
  private boolean remembers;

  /** Whether the quantifier that was wired last has a memory. */
  private boolean innerRemembers;

  BodyWiring(CellWiring outer, List<ObjectVariable> variables, Set<Signal> given) {
    super(outer);
    this.outer = outer;
    this.variables = variables;
    this.given = given;
  }

  /** The plan that gives the keys of some propositional formulas. */
  BodyPlan plan(List<Formula> leaves) {
    Routine routine = Routine.ofKeys(leaves, this);
    List<ObjectParts> objects = new ArrayList<>();
    for (ObjectVariable variable : variables) {
      int presence = cell(new Term.Read(variable.presence()));
      List<ObjectParts.Part> values = partsOf(variable, parts);
      objects.add(
          new ObjectParts(
              variable,
              presence,
              values.stream().filter(it -> it.cell() != presence).toList(),
              partsOf(variable, updates),
              partsOf(variable, angles)));
    }
    return new BodyPlan(
        List.copyOf(objects),
        types(),
        List.copyOf(imports),
        List.copyOf(stages),
        List.copyOf(thawed),
        remembers,
        routine);
  }

  private static List<ObjectParts.Part> partsOf(
      ObjectVariable variable, Map<Signal, Integer> cells) {
    List<ObjectParts.Part> found = new ArrayList<>();
    cells.forEach(
        (signal, cell) -> {
          if (variable.owns(signal) && signal.source() instanceof Signal.Member member) {
            found.add(
                new ObjectParts.Part(ObjectParts.index(variable.set(), member.field()), cell));
          }
        });
    return List.copyOf(found);
  }

  @Override
  public int cell(Term term) {
    Integer cell = known.get(term);
    if (cell == null) {
      cell = Binders.signals(term).stream().anyMatch(this::isOwn) ? own(term) : copy(term);
      known.put(term, cell);
    }
    return cell;
  }

  /**
   * The sine or cosine of a field is computed once for an object, and not for each of its pairs.
   */
  @Override
  public boolean keeps(Term.Apply term) {
    return (term.operator() == Operator.SIN || term.operator() == Operator.COS)
        && term.operands().getFirst() instanceof Term.Read read
        && !given.contains(read.signal());
  }

  private boolean isOwn(Signal signal) {
    return given.contains(signal) || variables.stream().anyMatch(it -> it.owns(signal));
  }

  private int own(Term term) {
    if (term instanceof Term.Read read) {
      return parts.computeIfAbsent(read.signal(), unused -> allocate(List.of(term.type())));
    } else if (term instanceof Term.Truth truth && !Trees.isPropositional(truth.condition())) {
      // Unlike a term over time, a past operator sees the time before an object came.
      return cell(new Term.Past(NormalForm.of(truth.condition())));
    } else if (term instanceof Term.Apply apply && keeps(apply)) {
      Signal field = ((Term.Read) apply.operands().getFirst()).signal();
      int sine = angles.computeIfAbsent(field, unused -> allocate(List.of(Type.REAL, Type.REAL)));
      return apply.operator() == Operator.SIN ? sine : sine + 1;
    } else if (term instanceof Term.UpdateTime time) {
      return updateTime(time.inputs());
    } else if (term instanceof Term.Age age) {
      int updated = updateTime(List.of(age.signal()));
      int cell = allocate(List.of(Type.REAL));
      stages.add((run, feeds, options) -> new FieldAge(run, updated, cell));
      return cell;
    }
    int cell = super.cell(term);
    boolean memory = Trees.remembers(term) || innerRemembers;
    innerRemembers = false;
    List<StageFactory> own = takeStages();
    boolean frozen = Binders.signals(term).stream().anyMatch(given::contains);
    if (frozen && memory) {
      throw new VergeException("a quantifier that reads a frozen value cannot look back");
    }
    remembers |= memory;
    int[] presences =
        Trees.remembers(term) && !(term instanceof Term.Past)
            ? Binders.presences(term).stream().mapToInt(this::cell).distinct().toArray()
            : new int[0];
    for (StageFactory stage : own) {
      (frozen ? thawed : stages)
          .add(
              presences.length == 0
                  ? stage
                  : (run, feeds, options) ->
                      new WhilePresent(stage.create(run, feeds, options), run, presences));
    }
    return cell;
  }

  /** The cell with the time of the latest new value of any of some inputs, one of them a field. */
  private int updateTime(List<Signal> inputs) {
    Signal field = inputs.stream().filter(this::isOwn).findFirst().orElseThrow();
    int own = updates.computeIfAbsent(field, unused -> allocate(List.of(Type.INT)));
    if (inputs.size() == 1) {
      return own;
    }
    Term others = new Term.UpdateTime(inputs.stream().filter(it -> !it.equals(field)).toList());
    return cell(
        new Term.Apply(
            Operator.MAX, List.of(new Term.UpdateTime(List.of(field)), others), Type.INT));
  }

  private int copy(Term term) {
    return copy(
        outer.cell(term),
        term instanceof Term.Graded
            ? UserOperatorStage.CELLS.size()
            : term instanceof Term.Ago ? 2 : 1);
  }

  /** Copies so many cells, which stay next to each other. Returns the first. */
  private int copy(int from, int count) {
    return copies.computeIfAbsent(
        List.of(from, count),
        unused -> {
          int to = allocate(outer.types().subList(from, from + count));
          for (int at = 0; at < count; at++) {
            imports.add(new BodyPlan.Import(from + at, to + at));
          }
          return to;
        });
  }

  @Override
  public int stateCell(String name) {
    return copy(outer.stateCell(name), 2);
  }

  @Override
  public int modeCell(String name) {
    return copy(outer.modeCell(name), 1);
  }

  /** A body runs only once the inputs that it reads have had a value. */
  @Override
  public int[] inputsOf(Term term) {
    return new int[0];
  }

  @Override
  void noteMemory(boolean inner) {
    innerRemembers = inner;
  }
}
