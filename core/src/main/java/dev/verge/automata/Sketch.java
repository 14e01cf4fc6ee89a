package dev.verge.automata;

import dev.verge.Verdict;
import dev.verge.automata.Graph.Acceptance;
import dev.verge.logic.Direction;
import dev.verge.logic.Environment;
import dev.verge.logic.Formula;
import dev.verge.logic.NormalForm;
import dev.verge.logic.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the automata of one translation into {@link Graph}s. */
final class Sketch {
  private final Translation translation;
  private final Diagrams diagrams;
  private final @Nullable Environment assumed;
  private final Function<Formula, String> printer;

  Sketch(
      Translation translation, @Nullable Environment assumed, Function<Formula, String> printer) {
    this.translation = translation;
    this.assumed = assumed;
    this.printer = printer;
    diagrams = translation.diagrams;
  }

  Graph alternating(int root) {
    Alternating source = translation.alternating;
    Numbering<Bits> found = new Numbering<>();
    found.of(Bits.of(root));
    List<Graph.State> states = new ArrayList<>();
    while (states.size() < found.size()) {
      Bits own = found.get(states.size());
      List<Graph.Edge> edges = new ArrayList<>();
      for (Move move : source.moves(own)) {
        List<Integer> targets =
            move.next().isEmpty()
                ? List.of(found.of(Bits.NONE))
                : IntStream.of(move.next().members())
                    .mapToObj(to -> found.of(Bits.of(to)))
                    .toList();
        boolean unfinished = source.isFinite() && !move.owed().isEmpty();
        edges.add(
            new Graph.Edge(cover(move.guard()), targets, unfinished ? List.of(0) : List.of()));
      }
      boolean until =
          !own.isEmpty() && source.state(own.members()[0]).kind() == Alternating.Kind.UNTIL;
      states.add(new Graph.State(label(own), until && !source.isFinite(), edges));
    }
    return graph(source.isFinite() ? Acceptance.UNFINISHED : Acceptance.VANISHING, 1, states, "");
  }

  /** With {@code byState}, all edges of a state owe the same, and the mark goes on the state. */
  Graph automaton(Automaton automaton, boolean byState, String remark) {
    int[] untils = byState ? new int[0] : automaton.owed().members();
    List<Graph.State> states = new ArrayList<>();
    for (Automaton.Place place : automaton.places()) {
      List<Automaton.Edge> leaving = automaton.edges().get(states.size());
      List<Graph.Edge> edges = new ArrayList<>();
      for (Automaton.Edge edge : leaving) {
        int to = edge.to() == Automaton.END ? automaton.size() : edge.to();
        IntStream met =
            IntStream.range(0, untils.length).filter(at -> !edge.owed().contains(untils[at]));
        edges.add(new Graph.Edge(cover(edge.guard()), List.of(to), met.boxed().toList()));
      }
      String situation =
          assumed == null || place.situation() == Assumption.ANY
              ? ""
              : assumed.states().get(place.situation()).name() + ": ";
      boolean marked = byState && leaving.stream().anyMatch(edge -> edge.owed().isEmpty());
      states.add(new Graph.State(situation + label(place.obligations()), marked, edges));
    }
    if (!automaton.finite()) {
      return graph(Acceptance.RECURRING, byState ? 1 : untils.length, states, remark);
    }
    states.add(new Graph.State("end", true, List.of()));
    return graph(Acceptance.FINAL, 1, states, remark);
  }

  /** Leaves out the state that no run reaches, unless it is the first. */
  Graph deterministic(
      Deterministic monitor, Acceptance acceptance, Function<Verdict, String> names) {
    int[] prospects = monitor.prospects();
    Numbering<Integer> found = new Numbering<>();
    found.of(0);
    List<Graph.State> states = new ArrayList<>();
    while (states.size() < found.size()) {
      int state = found.get(states.size());
      Numbering<Integer> targets = new Numbering<>();
      int successors = diagrams.relabel(targets::of).applyAsInt(monitor.successors()[state]);
      List<Graph.Edge> edges = new ArrayList<>();
      for (int target : targets.values()) {
        if (prospects[target] != 0) {
          int guard =
              diagrams.relabel(to -> targets.get(to) == target ? 1 : 0).applyAsInt(successors);
          edges.add(new Graph.Edge(cover(guard), List.of(found.of(target)), List.of()));
        }
      }
      boolean marked =
          acceptance == Acceptance.FINAL && (prospects[state] & Prospects.HOLDS_NOW) != 0;
      states.add(new Graph.State(names.apply(Prospects.verdict(prospects[state])), marked, edges));
    }
    return graph(acceptance, acceptance == Acceptance.FINAL ? 1 : 0, states, "");
  }

  private Graph graph(Acceptance acceptance, int marks, List<Graph.State> states, String remark) {
    int edges = states.stream().mapToInt(state -> state.edges().size()).sum();
    String size = count(states.size(), "state") + " and " + count(edges, "edge");
    List<String> atoms = translation.alphabet.atoms().stream().map(printer).toList();
    return new Graph(atoms, acceptance, marks, states, size + remark);
  }

  private static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  private List<List<Integer>> cover(int guard) {
    return Cover.of(guard, translation.alphabet.consistent(), diagrams, translation.budget);
  }

  private String label(Bits states) {
    return printer.apply(
        NormalForm.and(IntStream.of(states.members()).mapToObj(this::formula).toList()));
  }

  private Formula formula(int number) {
    translation.budget.spend(16);
    Alternating.State state = translation.alternating.state(number);
    if (state.kind() == Alternating.Kind.GUARD) {
      return NormalForm.or(cover(state.left()).stream().map(this::product).toList());
    }
    Formula left = formula(state.left());
    if (state.kind() == Alternating.Kind.NEXT || state.kind() == Alternating.Kind.WEAK_NEXT) {
      return new Formula.Next(Direction.FUTURE, state.kind() == Alternating.Kind.WEAK_NEXT, left);
    }
    Formula right = formula(state.right());
    return switch (state.kind()) {
      case AND -> NormalForm.and(List.of(left, right));
      case OR -> NormalForm.or(List.of(left, right));
      case UNTIL ->
          left.equals(Formula.TRUE)
              ? new Formula.Eventually(Direction.FUTURE, Window.ALL, right)
              : new Formula.Until(Direction.FUTURE, Window.ALL, left, right);
      default ->
          left.equals(Formula.FALSE)
              ? new Formula.Always(Direction.FUTURE, Window.ALL, right)
              : new Formula.Release(Direction.FUTURE, Window.ALL, left, right);
    };
  }

  private Formula product(List<Integer> literals) {
    Alphabet alphabet = translation.alphabet;
    return NormalForm.and(
        literals.stream()
            .map(
                literal ->
                    literal < 0 ? new Formula.Not(alphabet.atom(~literal)) : alphabet.atom(literal))
            .toList());
  }
}
