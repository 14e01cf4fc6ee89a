package dev.verge.online;

import dev.verge.Fold;
import dev.verge.Sampling;
import dev.verge.Signal;
import dev.verge.lang.logic.Distribution;
import dev.verge.lang.logic.Dynamics;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.MachineDef;
import dev.verge.lang.logic.ModeAutomaton;
import dev.verge.lang.logic.NoiseModel;
import dev.verge.lang.logic.ObjectVariable;
import dev.verge.lang.logic.RequirementDef;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.UserDefined;
import dev.verge.lang.logic.Window;

/**
 * The label under which {@link SpecificationHash} hashes each record of a specification. The labels
 * are part of the snapshot format: a record may be renamed, but its label never changes.
 */
final class RecordLabels {
  private RecordLabels() {}

  static String of(Record record) {
    return switch (record) {
      case Formula it -> ofFormula(it);
      case Term it -> ofTerm(it);
      case Distribution it -> ofDistribution(it);
      case SpecModel it -> "Model";
      case SpecModel.Rule it -> "Rule";
      case RequirementDef it -> "Claim";
      case RequirementDef.Chance it -> "Chance";
      case Environment it -> "Environment";
      case Environment.State it -> "State";
      case Environment.Observation it -> "Observation";
      case Environment.Transition it -> "Transition";
      case ModeAutomaton it -> "Modes";
      case ModeAutomaton.Mode it -> "Mode";
      case ModeAutomaton.Edge it -> "Edge";
      case MachineDef it -> "Machine";
      case MachineDef.Variable it -> "Variable";
      case MachineDef.State it -> "State";
      case MachineDef.Region it -> "Region";
      case MachineDef.Transition it -> "Transition";
      case MachineDef.Assign it -> "Assign";
      case MachineDef.Raise it -> "Raise";
      case Dynamics it -> "Dynamics";
      case Dynamics.Equation it -> "Equation";
      case NoiseModel it -> "Noise";
      case Window it -> "Window";
      case UserDefined.Computation it -> "Computation";
      case UserDefined.Temporal it -> "Temporal";
      case Signal it -> "Signal";
      case Signal.Column it -> "Column";
      case Signal.Reports it -> "Reports";
      case Signal.Field it -> "Field";
      case Signal.Call it -> "Call";
      case Signal.ObjectSet it -> "ObjectSet";
      case Signal.Member it -> "Member";
      case ObjectVariable it -> "ObjectVariable";
      case Fold it -> "Fold";
      case Sampling it -> "Sampling";
      default -> throw new IllegalArgumentException("no label for " + record.getClass());
    };
  }

  private static String ofFormula(Formula formula) {
    return switch (formula) {
      case Formula.Constant it -> "Constant";
      case Formula.Compare it -> "Compare";
      case Formula.Holds it -> "Holds";
      case Formula.InState it -> "InState";
      case Formula.InMode it -> "InMode";
      case Formula.Paired it -> "Paired";
      case Formula.Not it -> "Not";
      case Formula.And it -> "And";
      case Formula.Or it -> "Or";
      case Formula.Implies it -> "Implies";
      case Formula.Iff it -> "Iff";
      case Formula.Conditional it -> "Conditional";
      case Formula.Next it -> "Next";
      case Formula.Always it -> "Always";
      case Formula.Eventually it -> "Eventually";
      case Formula.Until it -> "Until";
      case Formula.Release it -> "Release";
      case Formula.WeakUntil it -> "WeakUntil";
    };
  }

  private static String ofTerm(Term term) {
    return switch (term) {
      case Term.Real it -> "Real";
      case Term.Lifted it -> "Lifted";
      case Term.Exact it -> "Exact";
      case Term.Text it -> "Text";
      case Term.Read it -> "Read";
      case Term.Widen it -> "Widen";
      case Term.Apply it -> "Apply";
      case Term.Call it -> "Call";
      case Term.Folded it -> "Folded";
      case Term.Quantified it -> "Quantified";
      case Term.Reduction it -> "Reduction";
      case Term.Frozen it -> "Frozen";
      case Term.Past it -> "Past";
      case Term.Table it -> "Table";
      case Term.Shift it -> "Shift";
      case Term.Ago it -> "Ago";
      case Term.Reaches it -> "Reaches";
      case Term.Duration it -> "Duration";
      case Term.Aggregate it -> "Aggregate";
      case Term.Rate it -> "Rate";
      case Term.Slope it -> "Slope";
      case Term.Latest it -> "Latest";
      case Term.Choice it -> "Choice";
      case Term.HasValue it -> "HasValue";
      case Term.UpdateTime it -> "UpdateTime";
      case Term.Age it -> "Age";
      case Term.Truth it -> "Truth";
      case Term.Parameter it -> "Parameter";
      case Term.Belief it -> "Belief";
      case Term.Surprised it -> "Surprised";
      case Term.Violated it -> "Violated";
      case Term.Undecided it -> "Undecided";
      case Term.Risk it -> "Risk";
      case Term.Prediction it -> "Prediction";
      case Term.Draw it -> "Draw";
      case Term.Search it -> "Search";
      case Term.Active it -> "Active";
      case Term.Variable it -> "Variable";
      case Term.Raised it -> "Raised";
    };
  }

  private static String ofDistribution(Distribution distribution) {
    return switch (distribution) {
      case Distribution.Normal it -> "Normal";
      case Distribution.Uniform it -> "Uniform";
      case Distribution.LogNormal it -> "LogNormal";
      case Distribution.Laplace it -> "Laplace";
      case Distribution.Exponential it -> "Exponential";
      case Distribution.Gamma it -> "Gamma";
      case Distribution.Beta it -> "Beta";
      case Distribution.Weibull it -> "Weibull";
      case Distribution.StudentT it -> "StudentT";
      case Distribution.Mixture it -> "Mixture";
      case Distribution.Empirical it -> "Empirical";
      case Distribution.Drift it -> "Drift";
    };
  }
}
