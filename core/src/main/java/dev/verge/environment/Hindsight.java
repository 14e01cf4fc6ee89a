package dev.verge.environment;

import dev.verge.logic.Formula;
import dev.verge.logic.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Conditions that may look back without windows, evaluated in {@link Ternary} values with a memory
 * that fits in a word: two bits for each past operator, all zero before the first sample.
 */
final class Hindsight {
  static final int MAX_OPERATORS = 24;

  private final List<Formula> leaves = new ArrayList<>();

  /** Every part, each after its operands. */
  private final List<Part> parts = new ArrayList<>();

  private final Map<Formula, Integer> indices = new HashMap<>();
  private final int[] results;
  private int operators;

  /** {@code place} is a leaf's index, or the shift of a past operator's bits. */
  private record Part(Formula formula, List<Integer> operands, int place, boolean leaf) {}

  /** The conditions are in normal form. */
  Hindsight(List<Formula> conditions) {
    results = conditions.stream().mapToInt(this::add).toArray();
  }

  private int add(Formula formula) {
    Integer known = indices.get(formula);
    if (known != null) {
      return known;
    }
    if (Trees.isPropositional(formula)) {
      parts.add(new Part(formula, List.of(), leaves.size(), true));
      leaves.add(formula);
    } else {
      List<Integer> operands = Trees.operands(formula).stream().map(this::add).toList();
      int shift = formula instanceof Formula.Temporal ? 2 * operators++ : 0;
      parts.add(new Part(formula, operands, shift, false));
    }
    indices.put(formula, parts.size() - 1);
    return parts.size() - 1;
  }

  /** How many past operators there are. */
  int operators() {
    return operators;
  }

  /** The propositional parts, whose values make a <em>letter</em>. */
  List<Formula> leaves() {
    return leaves;
  }

  /** Room for the values of all parts. */
  int[] newValues() {
    return new int[parts.size()];
  }

  /** A condition's value after {@link #step}. */
  int result(int condition, int[] values) {
    return values[results[condition]];
  }

  /** Reads the letter that starts at an offset, fills in the values, and gives the new memory. */
  long step(long memory, byte[] letters, int offset, int[] values) {
    long next = 0;
    for (int index = 0; index < values.length; index++) {
      Part part = parts.get(index);
      if (part.leaf) {
        values[index] = letters[offset + part.place];
      } else if (part.formula instanceof Formula.Temporal) {
        // Storing the distance from the first value makes a fresh memory zero.
        int first = isUniversal(part.formula) ? Ternary.TRUE : Ternary.FALSE;
        int before = Math.abs(first - (int) (memory >>> part.place & 3));
        int left = values[part.operands.getFirst()];
        int right = values[part.operands.getLast()];
        values[index] = temporal(part.formula, before, left, right);
        int kept = part.formula instanceof Formula.Next ? left : values[index];
        next |= (long) Math.abs(first - kept) << part.place;
      } else {
        values[index] = junction(part, values);
      }
    }
    return next;
  }

  private static boolean isUniversal(Formula operator) {
    return operator instanceof Formula.Always
        || operator instanceof Formula.Release
        || (operator instanceof Formula.Next next && next.weak());
  }

  private static int temporal(Formula operator, int before, int left, int right) {
    return switch (operator) {
      case Formula.Always always -> Math.min(right, before);
      case Formula.Eventually eventually -> Math.max(right, before);
      case Formula.Until until -> Math.max(right, Math.min(left, before));
      case Formula.Release release -> Math.min(right, Math.max(left, before));
      default -> before;
    };
  }

  private static int junction(Part part, int[] values) {
    int value = values[part.operands.getFirst()];
    for (int index = 1; index < part.operands.size(); index++) {
      int operand = values[part.operands.get(index)];
      value =
          part.formula instanceof Formula.And ? Math.min(value, operand) : Math.max(value, operand);
    }
    return value;
  }
}
