package dev.verge.lang.resolve;

import dev.verge.lang.logic.MachineDef;
import dev.verge.lang.syntax.Expr.Name;
import dev.verge.lang.syntax.MachinePart;
import dev.verge.lang.syntax.SourcePosition;
import dev.verge.lang.syntax.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which state of a machine lies in which region. A state is where {@code state} or else {@code
 * initial} puts it; failing those, in the outermost region whose transitions mention it.
 */
final class StateHierarchy {
  /** A region, as it is found. */
  static final class Region {
    final int index;
    final @Nullable State parent;
    final SourcePosition at;
    @Nullable Name initial;

    private Region(int index, @Nullable State parent, SourcePosition at) {
      this.index = index;
      this.parent = parent;
      this.at = at;
    }

    private boolean holds(Region other) {
      return other.index == index || (other.parent != null && holds(other.parent.region));
    }
  }

  /** A state, as it is found. */
  static final class State {
    final int index;
    final Name name;
    final Region region;
    final List<Integer> regions = new ArrayList<>();
    final List<MachinePart.Hook> hooks = new ArrayList<>();
    boolean error;

    private State(int index, Name name, Region region) {
      this.index = index;
      this.name = name;
      this.region = region;
    }
  }

  private record Mention(Name name, Region region) {}

  final Map<String, State> states = new LinkedHashMap<>();
  final List<Region> regions = new ArrayList<>();
  final List<MachinePart.Transition> transitions = new ArrayList<>();
  final List<MachinePart.Variable> variables = new ArrayList<>();
  private final List<Name> failures = new ArrayList<>();
  private final Map<String, List<Mention>> mentions = new LinkedHashMap<>();
  private final String machine;

  StateHierarchy(Statement.Machine written) {
    Name name = written.name();
    machine = name.text();
    List<MachinePart> parts = written.parts();
    // Regions and actions need a state around them, which then takes the machine's name.
    if (parts.stream()
        .anyMatch(it -> it instanceof MachinePart.Region || it instanceof MachinePart.Hook)) {
      parts = List.of(new MachinePart.Initial(name), new MachinePart.State(name, parts));
    }
    fill(region(null, name.at()), parts);
    regions.forEach(this::placeInitial);
    mentions.values().forEach(this::placeMentioned);
    failures.forEach(failure -> state(failure).error = true);
    transitions.forEach(this::checkPath);
  }

  State state(Name name) {
    return Scope.find("state of '" + machine + "'", name, states);
  }

  MachineDef.Region resolve(Region region) {
    return new MachineDef.Region(
        region.parent == null ? MachineDef.TOP : region.parent.index,
        state(Objects.requireNonNull(region.initial)).index);
  }

  private Region region(@Nullable State parent, SourcePosition at) {
    Region region = new Region(regions.size(), parent, at);
    regions.add(region);
    if (parent != null) {
      parent.regions.add(region.index);
    }
    return region;
  }

  private State add(Name name, Region region) {
    State state = new State(states.size(), name, region);
    State earlier = states.putIfAbsent(name.text(), state);
    if (earlier != null) {
      throw Scope.twice(name, earlier.name);
    }
    return state;
  }

  private void fill(Region region, List<MachinePart> parts) {
    for (MachinePart part : parts) {
      switch (part) {
        case MachinePart.Initial initial -> {
          if (region.initial != null) {
            throw initial.state().at().error("'initial' is given twice");
          }
          region.initial = initial.state();
        }
        case MachinePart.State state -> open(add(state.name(), region), state.parts());
        case MachinePart.Region inner ->
            throw inner.at().error("a region stands directly in a state");
        case MachinePart.Hook hook ->
            throw hook.at().error("entry and exit stand directly in a state");
        default -> note(part, region);
      }
    }
  }

  private void open(State state, List<MachinePart> parts) {
    boolean parallel = parts.stream().anyMatch(MachinePart.Region.class::isInstance);
    boolean nested =
        parts.stream()
            .anyMatch(it -> it instanceof MachinePart.Initial || it instanceof MachinePart.State);
    if (parallel && nested) {
      throw state.name.at().error("a state with regions has all of its states inside them");
    }
    Region inner = nested ? region(state, state.name.at()) : null;
    for (MachinePart part : parts) {
      if (part instanceof MachinePart.Hook hook) {
        state.hooks.add(hook);
      } else if (part instanceof MachinePart.Region region) {
        fill(region(state, region.at()), region.parts());
      } else if (inner != null) {
        fill(inner, List.of(part));
      } else if (part instanceof MachinePart.Transition it && !parallel && !leaves(it, state)) {
        throw state.name.at().error("'" + state.name.text() + "' needs an 'initial' state inside");
      } else {
        note(part, state.region);
      }
    }
  }

  private static boolean leaves(MachinePart.Transition transition, State state) {
    return transition.from().text().equals(state.name.text());
  }

  private void note(MachinePart part, Region region) {
    if (part instanceof MachinePart.Variable variable) {
      variables.add(variable);
    } else if (part instanceof MachinePart.Failure failure) {
      failures.add(failure.state());
    } else if (part instanceof MachinePart.Transition transition) {
      transitions.add(transition);
      for (Name end : List.of(transition.from(), transition.to())) {
        mentions
            .computeIfAbsent(end.text(), unused -> new ArrayList<>())
            .add(new Mention(end, region));
      }
    }
  }

  private void placeInitial(Region region) {
    if (region.initial == null) {
      throw region.at.error("an 'initial' state is missing here");
    }
    State state = states.get(region.initial.text());
    if (state == null) {
      add(region.initial, region);
    } else if (state.region.index != region.index) {
      throw region
          .initial
          .at()
          .error(
              "'%s' is a state of another region, at %s; each state needs a name of its own"
                  .formatted(state.name.text(), state.name.at()));
    }
  }

  private void placeMentioned(List<Mention> all) {
    Mention outermost = Collections.min(all, Comparator.comparingInt(it -> it.region.index));
    if (states.containsKey(outermost.name.text())) {
      return;
    }
    for (Mention other : all) {
      if (!outermost.region.holds(other.region)) {
        throw other
            .name
            .at()
            .error(
                "'%1$s' is mentioned in two regions; write 'state %1$s' where it belongs"
                    .formatted(other.name.text()));
      }
    }
    add(outermost.name, outermost.region);
  }

  private void checkPath(MachinePart.Transition transition) {
    Map<Integer, Integer> entered = new HashMap<>();
    for (Region at = state(transition.to()).region; at.parent != null; at = at.parent.region) {
      entered.put(at.parent.index, at.index);
    }
    for (Region at = state(transition.from()).region; at.parent != null; at = at.parent.region) {
      if (entered.getOrDefault(at.parent.index, at.index) != at.index) {
        throw transition.from().at().error("a transition cannot join two parallel regions");
      }
    }
  }
}
