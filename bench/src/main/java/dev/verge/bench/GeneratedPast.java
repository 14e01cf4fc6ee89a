package dev.verge.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verge.Specification;
import dev.verge.codegen.GeneratedC;
import dev.verge.codegen.GeneratorOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** {@link LiveSteps#PAST} as generated C, compiled by itself with {@code gcc -O2}. */
final class GeneratedPast {
  private GeneratedPast() {}

  static double nanos() throws IOException, InterruptedException {
    Path folder = Workloads.ROOT.resolve("bench/target/generated-past");
    Files.createDirectories(folder.resolve("verge"));
    GeneratorOptions settings =
        new GeneratorOptions("past", OptionalLong.of(SineSignals.SECOND), OptionalInt.empty());
    for (Map.Entry<String, String> file :
        GeneratedC.of(Specification.parse(LiveSteps.PAST), settings).files().entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    Files.writeString(folder.resolve("past.c"), MonitorStarts.resource("past.c"));
    String samples = "-DSAMPLES=" + SineSignals.SAMPLES;
    run(folder, new byte[0], "gcc", "-std=c99", "-O2", samples, "past.c", "past_monitor.c", "-lm");

    SineSignals signals = new SineSignals(SineSignals.SAMPLES);
    ByteBuffer data = ByteBuffer.allocate(16 * SineSignals.SAMPLES).order(ByteOrder.nativeOrder());
    for (int i = 0; i < SineSignals.SAMPLES; i++) {
      data.putDouble(signals.x[i]).putDouble(signals.y[i]);
    }
    String[] figures = run(folder, data.array(), "./a.out").split(" ", 2);
    if (Double.parseDouble(figures[1]) != LiveSteps.regular(LiveSteps.PAST).call()) {
      throw new IllegalStateException("C and Java differ in the sum of the robustness values");
    }
    return Double.parseDouble(figures[0]);
  }

  private static String run(Path folder, byte[] input, String... command)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    try (OutputStream in = process.getOutputStream()) {
      in.write(input);
    }
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(command[0] + " failed: " + output);
    }
    return output;
  }
}
