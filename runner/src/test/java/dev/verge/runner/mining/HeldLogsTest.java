package dev.verge.runner.mining;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Options;
import dev.verge.Specification;
import dev.verge.logs.LogOptions;
import dev.verge.runner.report.PassPolicy;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeldLogsTest {
  @Test
  void aLogIsReadOnceForAllThresholdsAndWindows(@TempDir Path folder)
      throws IOException, InterruptedException {
    Path log = Files.writeString(folder.resolve("log.csv"), "time,x\n0,5\n1.5,3\n2.5,0\n");
    Specification specification =
        Specification.parse(
            "const top = 9 const wait = 9s require r: G (x <= top & (x > 4 -> F[0, wait] x < 1))");
    HeldLogs logs =
        new HeldLogs(
            List.of(List.of(log)),
            types -> specification,
            Options.defaults(),
            LogOptions.defaults(),
            new PassPolicy(false, 0));
    logs.judge(Map.of(), name -> true);
    Files.delete(log);

    ConstantMiner miner = new ConstantMiner(logs, false);
    assertThat(miner.mine(ConstantRange.parse("top=0..9", null)).found())
        .hasValue(new BigDecimal("5"));
    assertThat(miner.mine(ConstantRange.parse("wait=0..9s", null)).found())
        .hasValue(new BigDecimal("2.5"));
  }
}
