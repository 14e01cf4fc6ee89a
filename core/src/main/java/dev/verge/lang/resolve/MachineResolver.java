package dev.verge.lang.resolve;

import dev.verge.Type;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.MachineDef;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.syntax.Expr;
import dev.verge.lang.syntax.Expr.Name;
import dev.verge.lang.syntax.MachinePart;
import dev.verge.lang.syntax.SourcePosition;
import dev.verge.lang.syntax.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Resolves one machine, and the states and variables that formulas mention. */
final class MachineResolver implements ExpressionResolver.Owner {
  private final ExpressionResolver lowering;
  private final String name;
  private final UseSite site;
  private final StateHierarchy hierarchy;
  private final List<MachineDef.Variable> variables = new ArrayList<>();
  private final Map<String, Term.Variable> byName = new LinkedHashMap<>();

  MachineResolver(ExpressionResolver lowering, Statement.Machine written) {
    this.lowering = lowering;
    name = written.name().text();
    site = UseSite.machine(name);
    hierarchy = new StateHierarchy(written);
    Map<String, Name> taken = new HashMap<>();
    hierarchy.states.values().forEach(state -> Scope.declare(taken, state.name));
    for (MachinePart.Variable variable : hierarchy.variables) {
      Scope.declare(taken, variable.name());
      lowering.scope.checkFree(variable.name());
      declare(variable);
    }
    hierarchy.transitions.forEach(transition -> declareEvents(transition.actions()));
    lowering.timers |= hierarchy.transitions.stream().anyMatch(it -> it.after() != null);
    for (StateHierarchy.State state : hierarchy.states.values()) {
      state.hooks.forEach(hook -> declareEvents(hook.actions()));
    }
  }

  Term.@Nullable Variable variable(String variable) {
    return byName.get(variable);
  }

  @Override
  public ResolvedValue member(Name part, UseSite where) {
    if (where.machine() == null
        && lowering.timers
        && lowering.scope.time != SpecModel.Time.SAMPLES) {
      throw part.at()
          .error(
              "in dense time only machines can mention a machine, because formulas would miss"
                  + " what timers do between samples; use an error state");
    }
    Term variable = byName.get(part.text());
    StateHierarchy.State state = hierarchy.states.get(part.text());
    if (variable != null) {
      return ResolvedValue.of(variable);
    } else if (state != null) {
      return ResolvedValue.of(new Term.Active(name, state.index));
    }
    List<String> members = new ArrayList<>(hierarchy.states.keySet());
    members.addAll(byName.keySet());
    throw Scope.unknown("state or variable of '" + name + "'", part, members);
  }

  MachineDef resolve() {
    List<MachineDef.State> states = new ArrayList<>();
    for (StateHierarchy.State state : hierarchy.states.values()) {
      List<MachineDef.Action> entry = new ArrayList<>();
      List<MachineDef.Action> exit = new ArrayList<>();
      for (MachinePart.Hook hook : state.hooks) {
        (hook.entry() ? entry : exit).addAll(actions(hook.actions(), hook.entry()));
      }
      states.add(
          new MachineDef.State(
              state.name.text(),
              state.region.index,
              state.error,
              List.copyOf(state.regions),
              List.copyOf(entry),
              List.copyOf(exit)));
    }
    List<MachineDef.Transition> transitions = new ArrayList<>();
    for (MachinePart.Transition transition : hierarchy.transitions) {
      transitions.add(
          new MachineDef.Transition(
              hierarchy.state(transition.from()).index,
              hierarchy.state(transition.to()).index,
              guard(transition),
              delay(transition.after()),
              actions(transition.actions(), true)));
    }
    MachineDef machine =
        new MachineDef(
            name,
            List.copyOf(variables),
            List.copyOf(states),
            hierarchy.regions.stream().map(hierarchy::resolve).toList(),
            List.copyOf(transitions),
            List.of());
    return machine.withWarnings(DeadTransitions.of(machine, hierarchy));
  }

  private Formula guard(MachinePart.Transition transition) {
    Formula guard = lowering.condition(transition.when(), site);
    refuseLookback(new Term.Truth(guard), transition.from().at());
    return guard;
  }

  /** Terms with a memory are computed before the machines step, so they cannot read one. */
  private static void refuseLookback(Term whole, SourcePosition at) {
    for (Term part : Trees.find(whole, Term.class)) {
      if (Trees.remembers(part)
          && !(Trees.find(part, Term.OfMachine.class).isEmpty()
              && Trees.find(part, Term.Raised.class).isEmpty())) {
        throw at.error(
            "a machine cannot look back at a machine's states, variables or events;"
                + " keep the value in a variable, or use 'after'");
      }
    }
  }

  private void declare(MachinePart.Variable variable) {
    UseSite first = UseSite.of("a variable's first value");
    Type type = variable.type();
    if (type == Type.EVENT) {
      throw variable.name().at().error("a variable cannot be an event; use 'raise'");
    } else if (type == null) {
      type = lowering.wholeTerm(variable.value(), first).type();
    }
    String text = variable.name().text();
    byName.put(text, new Term.Variable(name, variables.size(), type));
    variables.add(
        new MachineDef.Variable(text, type, assigned(text, type, variable.value(), first)));
  }

  private void declareEvents(List<MachinePart.Action> actions) {
    for (MachinePart.Action action : actions) {
      if (action instanceof MachinePart.Raise(Name event, Expr after)) {
        lowering.timers |= after != null;
        Statement.Input input = lowering.scope.inputs.get(event.text());
        if (input == null || input.type() != Type.EVENT) {
          lowering.scope.checkFree(event);
        }
        if (byName.containsKey(event.text())) {
          throw event.at().error("'" + event.text() + "' is a variable, and cannot be raised");
        }
        lowering.raised.add(event.text());
      }
    }
  }

  private List<MachineDef.Action> actions(List<MachinePart.Action> written, boolean entering) {
    List<MachineDef.Action> actions = new ArrayList<>();
    for (MachinePart.Action action : written) {
      if (action instanceof MachinePart.Raise raise) {
        if (raise.after() != null && !entering) {
          throw raise.event().at().error("an exit action cannot delay a raise: its state is gone");
        }
        actions.add(new MachineDef.Raise(raise.event().text(), delay(raise.after())));
      } else if (action instanceof MachinePart.Assign(Name target, Expr value)) {
        Term.Variable variable = Scope.find("variable of '" + name + "'", target, byName);
        actions.add(
            new MachineDef.Assign(
                variable.index(), assigned(target.text(), variable.type(), value, site)));
      }
    }
    return List.copyOf(actions);
  }

  private Term assigned(String variable, Type type, Expr expr, UseSite where) {
    Term term = lowering.term(lowering.value(expr, where), TypeInference.kind(type), expr.at());
    refuseLookback(term, expr.at());
    boolean whole = term instanceof Term.Exact exact && ArithmeticBuilder.fitsInt(exact.value());
    if (type.isNumeric() && term.type().compareTo(type) > 0 && !whole) {
      throw expr.at()
          .error(
              "'%1$s' is of type %2$s, which cannot hold this; declare it as 'var %1$s: %3$s'"
                  .formatted(variable, type.label(), term.type().label()));
    }
    try {
      return ExpansionLimits.shallow(ArithmeticBuilder.convert(term, type), expr.at());
    } catch (ArithmeticException e) {
      throw expr.at().error(String.valueOf(e.getMessage()));
    }
  }

  private OptionalLong delay(@Nullable Expr after) {
    return after == null
        ? OptionalLong.empty()
        : OptionalLong.of(lowering.constants.positiveNanos(after, UseSite.CONSTANT));
  }
}
