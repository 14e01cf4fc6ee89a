package dev.verge.analysis.explain;

import dev.verge.Signal;
import dev.verge.lang.logic.FormulaPrinter;
import dev.verge.lang.logic.Term;
import dev.verge.lang.text.Spelling;
import dev.verge.plan.Plan;
import dev.verge.plan.PredictionPlan;
import dev.verge.plan.SimulationPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Says how a requirement's future is predicted, and above all which inputs stand still in it. */
record PredictionNotes(Plan plan, FormulaPrinter printer) {
  Stream<String> of(String requirement) {
    return plan.catalog().predictions().stream()
        .filter(prediction -> prediction.requirement().equals(requirement))
        .map(this::note)
        .distinct();
  }

  private String note(PredictionPlan prediction) {
    List<Signal> signals = plan.model().signals();
    List<String> moving = new ArrayList<>();
    List<String> still = new ArrayList<>();
    for (SimulationPlan.Copy copy : prediction.runs().copies()) {
      if (copy.from() < signals.size()) {
        (prediction.motion().moving().contains(copy.to()) ? moving : still)
            .add(Spelling.name(signals.get(copy.from()).name()));
      }
    }
    return printer.print(prediction.term())
        + (prediction.isSampled()
            ? " is simulated"
            : prediction.kind() == Term.Prediction.Question.RISK
                ? " is exact"
                : " follows one future")
        + (moving.isEmpty() ? "" : "; it moves " + String.join(", ", moving))
        + (still.isEmpty() ? "" : "; it holds still " + String.join(", ", still));
  }
}
