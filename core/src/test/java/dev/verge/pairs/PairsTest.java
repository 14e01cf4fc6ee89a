package dev.verge.pairs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Fold;
import dev.verge.Loader;
import dev.verge.Specification;
import dev.verge.VergeException;
import dev.verge.pairs.Piece.Claim;
import dev.verge.pairs.Piece.Quantity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Every two features work together, side by side and one inside the other, or are refused by name.
 * To work is to give, in a check and live, what the naive reference does.
 */
class PairsTest {
  private static final int LOGS = Integer.getInteger("logs", 5);

  /** A third feature for every pair, in a longer run. */
  private static final List<Feature> ALSO =
      Stream.ofNullable(System.getProperty("also"))
          .flatMap(names -> Stream.of(names.split(",")))
          .map(Feature::valueOf)
          .toList();

  /**
   * All that is refused. A line refuses each feature on its left together with ({@code +}), or
   * around ({@code >}), each on its right.
   */
  private static final String REFUSED =
      """
      DENSE_HOLD DENSE_LINEAR + OPEN_WINDOW NEXT PREVIOUS PRIME AGE OPERATOR TIMER NOISE SAMPLED RISK PREDICTION
      DENSE_LINEAR + DENSE_HOLD MODES
      RISK PREDICTION + NOISE SAMPLED ASSUMING AGE BELIEF MACHINE TIMER VARIABLE
      NOISE + MACHINE TIMER VARIABLE
      CONTEXT + EVENT
      OUTPUT RULE + WINDOW UNBOUNDED ALWAYS NEXT UNTIL PRIME OPEN_WINDOW
      AGO AGO_OF_FORMULA DURATION OPERATOR > WINDOW UNBOUNDED ALWAYS NEXT UNTIL PRIME OPEN_WINDOW
      OBSERVED PARAMETER HIDDEN MODES MACHINE TIMER VARIABLE > WINDOW UNBOUNDED ALWAYS NEXT UNTIL PRIME OPEN_WINDOW
      OBSERVED MODES MACHINE TIMER > PAST_WINDOW PAST PREVIOUS
      OBSERVED PARAMETER HIDDEN > BELIEF OBSERVED PARAMETER HIDDEN
      OBSERVED PARAMETER HIDDEN MODES > MACHINE TIMER VARIABLE MODES
      PRIME > AGE BELIEF AGO DURATION PARAMETER HIDDEN VARIABLE
      PRIME > MINIMUM MEAN INTEGRAL COUNT RATE SLOPE WHEN BRANCH CONDITION
      MINIMUM MEAN INTEGRAL COUNT RATE WHEN CONDITION > WINDOW UNBOUNDED ALWAYS NEXT UNTIL PRIME OPEN_WINDOW
      OPERATOR > MODES
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void writeImport() throws IOException {
    Files.writeString(folder.resolve("definitions.verge"), "let twice(p) = p & !!p");
  }

  @ParameterizedTest
  @EnumSource
  void worksWithEachOtherOrIsRefusedByName(Feature first) {
    List<String> faults = new ArrayList<>();
    for (Feature second : Feature.values()) {
      if (first.compareTo(second) <= 0) {
        attempt(first, "+", second, draft -> beside(draft, first, second), faults);
      }
      if (fits(first, second)) {
        attempt(first, ">", second, draft -> first.around(draft, second.alone(draft)), faults);
      }
    }
    assertThat(faults).isEmpty();
  }

  private static Piece beside(Draft draft, Feature first, Feature second) {
    Piece piece = first.isWritten() ? first.alone(draft) : draft.number("real");
    return second.isWritten() ? draft.beside(piece, second.alone(draft)) : piece;
  }

  private static boolean fits(Feature outer, Feature inner) {
    return outer.takes != null
        && inner.isWritten()
        && (outer.takes == Claim.class || inner.alone(new Draft(Set.of(), 0)) instanceof Quantity);
  }

  private static void attempt(
      Feature first,
      String how,
      Feature second,
      Function<Draft, Piece> write,
      List<String> faults) {
    if (ALSO.stream()
        .anyMatch(third -> isRefused(third, "+", first) || isRefused(third, "+", second))) {
      return;
    }
    Set<Feature> features = EnumSet.of(first, second);
    features.addAll(ALSO);
    IntFunction<Trial> trials =
        seed -> {
          Draft draft = new Draft(features, seed);
          return new Trial(draft, draft.claim(write.apply(draft)));
        };
    String text = trials.apply(0).text();
    int seed = 0;
    try {
      Specification specification = compile(text, first, second, isRefused(first, how, second));
      while (specification != null && seed < LOGS) {
        trials.apply(++seed).run(specification);
      }
    } catch (AssertionError | RuntimeException e) {
      faults.add("%s %s %s on log %d: %s\n%s\n".formatted(first, how, second, seed, e, text));
    }
  }

  /** Null if it is refused as it should be. */
  private static Specification compile(
      String text, Feature first, Feature second, boolean refused) {
    Loader loader =
        new Loader()
            .function("same", 1, arguments -> arguments[0])
            .operator("throughout", Fold.of(Double.POSITIVE_INFINITY, Math::min));
    Specification specification;
    try {
      specification = loader.parseConfined("pair.verge", text, folder);
    } catch (VergeException e) {
      if (!refused) {
        throw e;
      }
      assertThat(e.getMessage().lines().findFirst().orElseThrow())
          .containsPattern("^\\S+\\.verge:\\d+:\\d+: ")
          .containsPattern(first.called)
          .containsPattern(second.called);
      return null;
    }
    assertThat(refused).as("refused").isFalse();
    return specification;
  }

  private static boolean isRefused(Feature first, String how, Feature second) {
    return REFUSED
        .lines()
        .anyMatch(
            line ->
                lists(line, first, "+", second)
                    || lists(line, second, "+", first)
                    || (how.equals(">") && lists(line, first, ">", second)));
  }

  private static boolean lists(String line, Feature left, String how, Feature right) {
    List<String> words = List.of(line.split(" ", -1));
    int middle = words.indexOf(how);
    return middle > 0
        && words.subList(0, middle).contains(left.name())
        && words.subList(middle, words.size()).contains(right.name());
  }
}
