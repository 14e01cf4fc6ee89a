package dev.verge.online;

import dev.verge.Action;
import dev.verge.Options;
import dev.verge.engine.signal.Stage;
import dev.verge.engine.signal.TermStage;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.term.Cells;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.CurrentSample;
import dev.verge.plan.Plan;
import dev.verge.plan.Strategy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** What follows the verdicts in a step: their flags, the outputs, and the rules. */
final class RulesAndOutputs implements Stateful {
  private record Flag(RuleSubject requirement, boolean violated, int cell) {}

  private final Cells cells;

  /** Those of machines. A requirement sets its own. */
  private final Flag[] flags;

  private final Stage[] stages;

  /** The last stages, which have no state, and which nothing reads unless a rule fires. */
  private final Stage[] arguments;

  private final LiveRule[] rules;

  RulesAndOutputs(
      Plan plan,
      CurrentSample present,
      Options options,
      Function<String, RuleSubject> requirements) {
    cells = present.cells;
    List<Flag> polled = new ArrayList<>();
    for (Plan.Flag flag : plan.flags()) {
      RuleSubject subject = requirements.apply(flag.requirement());
      if (subject instanceof LiveRequirement requirement) {
        requirement.publishTo(cells, flag.violated(), flag.cell());
      } else {
        polled.add(new Flag(subject, flag.violated(), flag.cell()));
      }
    }
    flags = polled.toArray(Flag[]::new);
    Stage[] all = present.create(plan.reactions(), options);
    int eager = all.length;
    while (eager > 0
        && all[eager - 1] instanceof TermStage term
        && isOnlyAnArgument(plan, term.cell())) {
      eager--;
    }
    stages = Arrays.copyOf(all, eager);
    arguments = Arrays.copyOfRange(all, eager, all.length);
    rules = new LiveRule[plan.rules().size()];
    Arrays.setAll(rules, index -> rule(plan, index, requirements));
  }

  private static boolean isOnlyAnArgument(Plan plan, int cell) {
    return !plan.outputs().containsValue(cell)
        && plan.rules().stream().noneMatch(rule -> rule.condition() == cell);
  }

  private LiveRule rule(Plan plan, int index, Function<String, RuleSubject> requirements) {
    Formula condition = plan.model().rules().get(index).condition();
    List<RuleSubject> followed = new ArrayList<>();
    for (CompiledRequirement compiled :
        plan.binds() ? plan.compiledRequirements() : List.<CompiledRequirement>of()) {
      Term violated = new Term.Violated(compiled.claim().name());
      if (compiled.strategy() instanceof Strategy.ByBindings it
          && !it.live().prefix().variables().isEmpty()
          && Trees.contains(new Term.Truth(condition), part -> false, violated::equals)) {
        followed.add(requirements.apply(compiled.claim().name()));
      }
    }
    boolean bare = !followed.isEmpty() && condition instanceof Formula.Holds(Term.Violated unused);
    return new LiveRule(plan.rules().get(index), cells, followed, bare);
  }

  /** Whether it has flags or stages that every sample may change. */
  boolean computesEverySample() {
    return flags.length + stages.length > 0;
  }

  void onAction(String name, Consumer<Action> handler) {
    Arrays.stream(rules)
        .filter(rule -> rule.name().equals(name))
        .forEach(rule -> rule.listen(handler));
  }

  void onRule(int index, Consumer<Action> handler) {
    rules[index].listen(handler);
  }

  /** Reacts to a sample, or else to the mere passing of time. */
  void run(long time, boolean sampled) {
    for (Flag flag : flags) {
      cells.setFlag(flag.cell, flag.requirement.flag(flag.violated));
    }
    for (Stage stage : stages) {
      if (sampled) {
        stage.sample(time);
      } else {
        stage.advance(time);
      }
    }
    boolean fires = false;
    for (LiveRule rule : rules) {
      fires |= rule.test(time);
    }
    if (fires) {
      fire(time);
    }
  }

  private void fire(long time) {
    for (Stage argument : arguments) {
      argument.sample(time);
    }
    for (LiveRule rule : rules) {
      rule.fire();
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    for (Stage stage : stages) {
      stage.transfer(channel);
    }
    for (LiveRule rule : rules) {
      rule.transfer(channel);
    }
  }
}
