package dev.verge.analysis.inspect;

import dev.verge.Signal;
import dev.verge.analysis.explain.Explainer;
import dev.verge.engine.automata.AutomatonGraph;
import dev.verge.engine.automata.TranslationStage;
import dev.verge.groups.GroupPlan;
import dev.verge.lang.logic.FormulaPrinter;
import dev.verge.lang.logic.RequirementDef;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import dev.verge.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The part of a specification that has the same samples, and a way to run other things on them. */
record GroupScope(
    GroupPlan group,
    FormulaPrinter printer,
    Function<SpecModel, Plan> planner,
    List<Signal> inputs) {
  SpecModel model() {
    return group.plan().model();
  }

  GroupScope withInputs(List<Signal> others) {
    return new GroupScope(group, printer, planner, List.copyOf(others));
  }

  boolean hasInput(String name) {
    return inputs.stream().anyMatch(it -> it.name().equals(name));
  }

  AutomatonGraph chart(String machine) {
    return new Explainer(group.plan())
        .stage(machine, TranslationStage.MONITOR, false, printer, printer::print);
  }

  /** Compiles the same inputs, environments and machines with other things to report. */
  Plan plan(List<RequirementDef> claims, Map<String, Term> outputs, List<SpecModel.Rule> rules) {
    List<String> reported = new ArrayList<>(claims.stream().map(RequirementDef::name).toList());
    model().machines().forEach(machine -> reported.add(machine.name()));
    return planner
        .apply(model().with(inputs, claims, outputs, rules, reported))
        .onSamplesOf(group.plan());
  }

  /** Text for a label: without its outer brackets, and of bounded length. */
  static String label(String printed) {
    int depth = 0;
    int closed = 0;
    while (closed < printed.length() && (closed == 0 || depth > 0)) {
      char letter = printed.charAt(closed++);
      depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
    }
    boolean wrapped = printed.startsWith("(") && closed == printed.length();
    String text = wrapped ? printed.substring(1, closed - 1) : printed;
    return text.length() > 300 ? text.substring(0, 300) + "…" : text;
  }
}
