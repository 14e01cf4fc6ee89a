package dev.verge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A check's time in each state, against the beliefs of a monitor that are summed one by one. */
class StateCoverageTest {
  private static final Specification ROAD =
      Specification.parse(
          """
          environment road {
            dry when index == 0  wet when index >= 1  ice when index >= 2  flooded when index > 9
            dry -> wet 0.1  dry -> ice 0.1  wet -> dry 0.1  wet -> ice 0.2  ice -> dry 0.1  ice -> wet 0.1
          }
          require r: G (road.ice -> index < 5)
          output b0 = belief(road.dry)
          output b1 = belief(road.wet)
          output b2 = belief(road.ice)
          output b3 = belief(road.flooded)
          """);

  @ParameterizedTest
  @ValueSource(ints = {1, 300, 5000})
  void eachSamplesStateLastsUntilTheNext(int size) {
    Random random = new Random(size);
    long[] times = new long[size];
    double[] index = new double[size];
    for (int row = 1; row < size; row++) {
      times[row] = times[row - 1] + 1000 + random.nextInt(1000);
      index[row] = random.nextInt(20) == 0 ? random.nextInt(3) : index[row - 1];
    }
    long[] known = new long[4];
    double[] estimated = new double[4];
    Monitor monitor = ROAD.newMonitor();
    for (int row = 0; row + 1 < size; row++) {
      monitor.input("index").set(index[row]);
      monitor.step(times[row]);
      long length = times[row + 1] - times[row];
      if (index[row] < 2) {
        known[(int) index[row]] += length;
      } else {
        for (int state = 0; state < 4; state++) {
          estimated[state] += monitor.output("b" + state).value() * (double) length;
        }
      }
    }
    var coverage = ROAD.check(Log.of(times).with("index", index)).coverage();
    assertThat(coverage)
        .extracting(Report.StateCoverage::state)
        .containsExactly("dry", "wet", "ice", "flooded");
    for (int state = 0; state < 4; state++) {
      assertThat(coverage.get(state).known()).isEqualTo(known[state]);
      assertThat((double) coverage.get(state).estimated()).isCloseTo(estimated[state], within(1.0));
    }
  }
}
