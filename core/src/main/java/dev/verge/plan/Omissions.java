package dev.verge.plan;

import dev.verge.logic.Direction;
import dev.verge.logic.Formula;
import dev.verge.logic.Spelling;
import dev.verge.logic.Term;
import dev.verge.logic.Trees;
import dev.verge.signal.Inputs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a requirement leaves untested, although its author is likely to think it tested. */
final class Omissions {
  /** Sensors start a moment apart, so a wait of less than one part in so many is not told. */
  private static final int NOTABLE = 100;

  /** The start of a text whose first {@code G} has neither brackets around it nor a name. */
  private static final String BARE = "(P\\b[^(]*\\(\\s*)?((G|always|globally)\\b|\\[]|□)";

  private final Duty duty;
  private final long longestAgo;

  Omissions(Duty duty) {
    this.duty = duty;
    List<Term> terms = new ArrayList<>();
    Trees.visit(duty.claim().formula(), (Formula unused) -> {}, terms::add);
    long longest = 0;
    for (Term term : terms) {
      longest = term instanceof Term.Ago ago ? Math.max(longest, ago.nanos()) : longest;
    }
    longestAgo = longest;
  }

  /** What one run left out. */
  List<String> in(Inputs run) {
    List<String> notes = new ArrayList<>();
    long start = run.start(duty.inputs());
    if (start > run.samples() / NOTABLE && start < run.samples()) {
      notes.add(
          "It is not judged at the first %s of %s samples, when an input had had no value yet."
              .formatted(start, run.samples()));
    }
    if (run.samples() > 0 && run.now() - run.firstTime() < longestAgo) {
      notes.add(
          "The run is shorter than the "
              + Spelling.seconds(longestAgo)
              + " s that 'ago' looks back, so that comparison was never made.");
    }
    return notes;
  }

  /** The slip of writing {@code G a -> b} for {@code G (a -> b)}, or the like with and, or or. */
  static Optional<String> ofBrackets(Duty duty) {
    Formula first = duty.claim().formula();
    String stray = null;
    while (symbol(first).isPresent()) {
      List<Formula> operands = Trees.operands(first);
      if (first instanceof Formula.Implies || !operands.stream().allMatch(Trees::looksAhead)) {
        stray = symbol(first).get();
      }
      first = operands.getFirst();
    }
    return stray != null
            && first instanceof Formula.Always always
            && always.direction() == Direction.FUTURE
            && Pattern.compile(BARE).matcher(duty.claim().text()).lookingAt()
        ? Optional.of(
            "Its G ends before the '%1$s': it is read as (G a) %1$s b. For every sample, write G (a %1$s b)."
                .formatted(stray))
        : Optional.empty();
  }

  private static Optional<String> symbol(Formula formula) {
    return switch (formula) {
      case Formula.Implies unused -> Optional.of("->");
      case Formula.Iff unused -> Optional.of("<->");
      case Formula.And unused -> Optional.of("&");
      case Formula.Or unused -> Optional.of("|");
      default -> Optional.empty();
    };
  }
}
