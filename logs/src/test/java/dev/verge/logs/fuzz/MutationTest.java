package dev.verge.logs.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MutationTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(Target.class)
  void damagedSeedsAreReadOrRefused(Target target) throws IOException, SQLException {
    Random random = new Random(6);
    List<byte[]> seeds = target.seeds(folder);
    for (byte[] seed : seeds) {
      assertThat(target.run(seed, folder)).isGreaterThanOrEqualTo(2);
      for (int trial = 0; trial < Math.min(40, 200 / seeds.size()); trial++) {
        byte[] damaged =
            Arrays.copyOf(seed, trial % 5 == 0 ? 1 + random.nextInt(seed.length) : seed.length);
        damaged[random.nextInt(damaged.length)] =
            trial % 2 == 0 ? (byte) random.nextInt() : seed[random.nextInt(seed.length)];
        target.run(damaged, folder);
      }
    }
  }
}
