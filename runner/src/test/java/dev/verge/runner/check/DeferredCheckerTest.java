package dev.verge.runner.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Checker;
import dev.verge.Log;
import dev.verge.Options;
import dev.verge.Report;
import dev.verge.Specification;
import dev.verge.compile.CompiledSpecification;
import dev.verge.engine.clock.RecordedRows;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeferredCheckerTest {
  @ParameterizedTest
  @CsvSource({"3, 5", "40, 2", "4, 100"})
  void itReportsWhatACheckerOfItsOwnWould(int pieces, int rows) {
    Specification specification = Specification.parse("require r: G x > 0.3");
    Checker plain = specification.newChecker(Options.defaults());
    DeferredChecker deferred =
        new DeferredChecker(
            () -> CompiledSpecification.of(specification).newRecordingChecker(Options.defaults()),
            () -> specification.newChecker(Options.defaults()));
    Random random = new Random(1);
    for (long from = 0; from < (long) pieces * rows; from += rows) {
      Log piece =
          Log.of(LongStream.range(from, from + rows).toArray())
              .with("x", random.doubles(rows).toArray());
      plain.add(piece);
      deferred.add(new RecordedRows(piece, List.of(piece), null));
    }
    Report report = deferred.finish();
    assertThat(report.samples()).isEqualTo((long) pieces * rows);
    assertThat(report.requirement("r").episodes())
        .isNotEmpty()
        .isEqualTo(plain.finish().requirement("r").episodes());
  }
}
