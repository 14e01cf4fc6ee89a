package dev.verge.arithmetic;

import dev.verge.logic.Formula;
import dev.verge.logic.Trees;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * The steps of an automaton, walked once although their guards share parts.
 *
 * @param atoms what the guards combine
 * @param structure text that, with the atoms, fixes the steps
 */
record Guards(List<Formula> atoms, String structure) {
  static Guards of(List<Summary.Step> steps) {
    List<Formula> atoms = new ArrayList<>();
    StringBuilder structure = new StringBuilder();
    IdentityHashMap<Formula, Integer> seen = new IdentityHashMap<>();
    for (Summary.Step step : steps) {
      structure.append('\n').append(step.from()).append('>').append(step.to());
      walk(step.guard(), seen, atoms, structure);
    }
    return new Guards(atoms, structure.toString());
  }

  private static void walk(
      Formula guard,
      IdentityHashMap<Formula, Integer> seen,
      List<Formula> atoms,
      StringBuilder out) {
    Integer earlier = seen.putIfAbsent(guard, seen.size());
    if (earlier != null) {
      out.append(" #").append(earlier);
    } else if (guard instanceof Formula.Atom || guard instanceof Formula.Temporal) {
      out.append(" atom");
      atoms.add(guard);
    } else {
      out.append(
          guard instanceof Formula.And ? " and(" : guard instanceof Formula.Or ? " or(" : " not(");
      Trees.operands(guard).forEach(operand -> walk(operand, seen, atoms, out));
      out.append(')');
    }
  }
}
