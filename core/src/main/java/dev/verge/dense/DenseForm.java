package dev.verge.dense;

import dev.verge.logic.Formula;
import dev.verge.logic.Formula.Compare;
import dev.verge.logic.Model;
import dev.verge.logic.Relation;
import dev.verge.logic.Term;
import dev.verge.logic.Trees;
import java.util.List;

/** Restates the parts of a formula whose normal form is right on samples only. */
public final class DenseForm {
  private DenseForm() {}

  /** The formula itself, unless the model's time is dense. */
  public static Formula of(Formula formula, Model model) {
    return model.time() == Model.Time.SAMPLES
        ? formula
        : Trees.replace(formula, part -> restate(part, model));
  }

  private static Formula restate(Formula part, Model model) {
    if (part instanceof Formula.WeakUntil(Formula p, Formula q)) {
      // As a release it would also hold where q starts just after the last instant of p.
      return Formula.WeakUntil.writtenOut(of(p, model), of(q, model));
    }
    if (model.time() == Model.Time.DENSE_LINEAR
        && Literal.comparesReals(part)
        && part instanceof Compare(Relation relation, Term a, Term b)
        && (relation == Relation.EQUAL || relation == Relation.UNEQUAL)) {
      // Only a signed difference can be interpolated.
      Formula equal =
          new Formula.And(
              List.of(new Compare(Relation.AT_LEAST, a, b), new Compare(Relation.AT_MOST, a, b)));
      return relation == Relation.EQUAL ? equal : new Formula.Not(equal);
    }
    return part;
  }
}
