package dev.verge.lang.syntax;

import static dev.verge.lang.syntax.VergeParser.*;

import dev.verge.lang.logic.Operator;
import dev.verge.lang.syntax.Expr.Name;
import dev.verge.lang.syntax.Statement.Environment;
import dev.verge.lang.syntax.Statement.Modes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the statements that have braces: environments, modes and machines. */
record BlockBuilder(ExprBuilder exprs) {

  Environment environment(EnvironmentContext context) {
    List<Environment.State> states = new ArrayList<>();
    List<Environment.Share> initial = new ArrayList<>();
    List<Environment.Step> steps = new ArrayList<>();
    for (SurroundingContext item : context.surrounding()) {
      if (item instanceof StartContext start) {
        if (!initial.isEmpty()) {
          throw exprs.at(start.getStart()).error("'initial' is given twice");
        }
        for (ShareContext share : start.share()) {
          initial.add(new Environment.Share(exprs.name(share.label()), probability(share)));
        }
      } else if (item instanceof StepContext step) {
        steps.add(
            new Environment.Step(
                exprs.name(step.name()),
                exprs.name(step.label()),
                exprs.sum(step.sum()),
                exprs.optional(step.expression())));
      } else {
        states.add(state((SituationContext) item));
      }
    }
    return new Environment(
        exprs.name(context.label()), exprs.optional(context.sum()), states, initial, steps);
  }

  private @Nullable Expr probability(ShareContext share) {
    if (share.top == null) {
      return exprs.optional(share.expression());
    }
    Expr top = exprs.literal(share.top);
    return share.bottom == null
        ? top
        : new Expr.Chain(
            top.at(), List.of(top, exprs.literal(share.bottom)), List.of(Operator.DIVIDE));
  }

  private Environment.State state(SituationContext context) {
    List<Environment.Setting> parameters = new ArrayList<>();
    List<Environment.Setting> observations = new ArrayList<>();
    for (SettingContext setting : context.setting()) {
      (setting.op.getType() == ASSIGN ? parameters : observations)
          .add(
              new Environment.Setting(
                  exprs.name(setting.name()), exprs.expression(setting.expression())));
    }
    return new Environment.State(
        exprs.name(context.name()), exprs.optional(context.expression()), parameters, observations);
  }

  Modes modes(ModesContext context) {
    List<Name> modes = new ArrayList<>();
    List<Modes.Edge> edges = new ArrayList<>();
    for (ModeItemContext item : context.modeItem()) {
      Name from = exprs.name(item.getStart());
      modes.add(from);
      if (item.ARROW() != null) {
        Name to = item.to == null ? exprs.name(item.label()) : exprs.name(item.to);
        modes.add(to);
        edges.add(new Modes.Edge(from, to, exprs.optional(item.expression())));
      }
    }
    return new Modes(exprs.name(context.label(0)), exprs.name(context.label(1)), modes, edges);
  }

  /** The parts of a body that lies inside so many states. */
  List<MachinePart> parts(BodyContext body, int depth) {
    List<MachinePart> parts = new ArrayList<>();
    for (MemberContext member : body.member()) {
      SourcePosition at = exprs.at(member.getStart());
      if (member instanceof FailuresContext failures) {
        for (LabelContext state : failures.label()) {
          parts.add(new MachinePart.Failure(exprs.name(state)));
        }
      } else if (member instanceof StateContext && depth == SourcePosition.MAX_NESTING) {
        throw at.tooDeep();
      } else {
        parts.add(part(member, at, depth));
      }
    }
    return parts;
  }

  private MachinePart part(MemberContext member, SourcePosition at, int depth) {
    return switch (member) {
      case VariableContext it ->
          new MachinePart.Variable(
              exprs.name(it.label(0)),
              it.COLON() == null ? null : StatementBuilder.type(exprs.name(it.label(1))),
              exprs.expression(it.expression()));
      case FirstContext it -> new MachinePart.Initial(exprs.name(it.label()));
      case StateContext it ->
          new MachinePart.State(
              exprs.name(it.label()), it.body() == null ? List.of() : parts(it.body(), depth + 1));
      case RegionContext it -> new MachinePart.Region(at, parts(it.body(), depth));
      case HookContext it -> new MachinePart.Hook(at, it.ENTRY() != null, actions(it.actions()));
      default -> transition((TransitionContext) member, at);
    };
  }

  private MachinePart transition(TransitionContext context, SourcePosition at) {
    if (context.WHEN().size() > 1 || context.AFTER().size() > 1) {
      throw at.error("a transition takes at most one 'when' and one 'after'");
    }
    return new MachinePart.Transition(
        exprs.name(context.name()),
        exprs.name(context.label()),
        exprs.optional(context.expression(0)),
        exprs.optional(context.sum(0)),
        context.actions() == null ? List.of() : actions(context.actions()));
  }

  private List<MachinePart.Action> actions(ActionsContext context) {
    List<MachinePart.Action> actions = new ArrayList<>();
    for (ActionContext action : context.action()) {
      actions.add(
          action.label() == null
              ? new MachinePart.Assign(
                  exprs.name(action.name()), exprs.expression(action.expression()))
              : new MachinePart.Raise(exprs.name(action.label()), exprs.optional(action.sum())));
    }
    return actions;
  }
}
