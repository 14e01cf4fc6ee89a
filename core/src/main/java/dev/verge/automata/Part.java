package dev.verge.automata;

import java.util.List;
import java.util.stream.IntStream;

/** A formula's monitor: one table, or monitors of its operands that run side by side. */
public sealed interface Part {
  /** One table. */
  record Whole(Table table) implements Part {}

  /** A conjunction if {@code all}, else a disjunction. */
  record Split(boolean all, List<Part> parts) implements Part {}

  default List<Table> tables() {
    return switch (this) {
      case Whole whole -> List.of(whole.table);
      case Split split -> split.parts.stream().flatMap(part -> part.tables().stream()).toList();
    };
  }

  /** False only if no run leads to the verdict with these {@link Prospects}. */
  default boolean mayReach(int permanent) {
    return switch (this) {
      case Whole(Table table) ->
          !table.isDeterministic()
              || IntStream.of(table.prospects)
                  .anyMatch(flags -> (flags & Prospects.OPEN) == (permanent & Prospects.OPEN));
      case Split(boolean all, List<Part> parts) ->
          all == (permanent == Prospects.SATISFIED)
              ? parts.stream().allMatch(part -> part.mayReach(permanent))
              : parts.stream().anyMatch(part -> part.mayReach(permanent));
    };
  }
}
