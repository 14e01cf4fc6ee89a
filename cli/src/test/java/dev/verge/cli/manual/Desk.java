package dev.verge.cli.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Where a reader follows a page: a folder with the examples, and a shell that has verge. */
final class Desk implements AutoCloseable {
  static final String CLASS_PATH = System.getProperty("java.class.path");
  private static final Path JDK = Path.of(System.getProperty("java.home"), "bin");

  private final Path home;
  private final Process resident;

  Desk(Path home) throws IOException, InterruptedException {
    this.home = home;
    Path bin = Files.createDirectory(home.resolve("bin"));
    try (InputStream script = Desk.class.getResourceAsStream("verge")) {
      Files.copy(script, bin.resolve("verge"));
    }
    Files.createDirectory(folder());
    run("--sh", "chmod +x ../bin/verge\nmkfifo ../calls");
    resident =
        start(
                JDK.resolve("java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                CLASS_PATH,
                Resident.class.getName(),
                home.resolve("calls").toString())
            .redirectOutput(home.resolve("resident.log").toFile())
            .start();
  }

  Path folder() {
    return home.resolve("work");
  }

  /** Leaves only what a fresh installation has. */
  void clear() throws IOException, InterruptedException {
    run("--sh", "rm -rf ./*\nln -s ../bin/verge .\ncp -R \"$CHECKOUT/examples\" .");
  }

  /** Runs a block as {@code .ci/block} does, which the option tells its kind. */
  void run(String option, String block) throws IOException, InterruptedException {
    Path output = home.resolve("output");
    Process shell =
        start("bash", Page.ROOT.resolve(".ci/block").toString(), option)
            .redirectOutput(output.toFile())
            .start();
    try (OutputStream in = shell.getOutputStream()) {
      in.write(block.getBytes(UTF_8));
    }
    assertThat(shell.waitFor()).withFailMessage(() -> Page.text(output)).isZero();
  }

  private ProcessBuilder start(String... command) {
    ProcessBuilder builder = new ProcessBuilder(command);
    Map<String, String> variables = builder.environment();
    variables.merge("PATH", home.resolve("bin") + ":" + JDK, (old, ours) -> ours + ":" + old);
    variables.put("RESIDENT", home.toString());
    variables.put("CHECKOUT", Page.ROOT.toString());
    variables.put("TEST_CLASS_PATH", CLASS_PATH);
    variables.put("XDG_CACHE_HOME", home.resolve("cache").toString());
    variables.put("LC_ALL", "C.UTF-8");
    return builder.directory(folder().toFile()).redirectErrorStream(true);
  }

  @Override
  public void close() {
    resident.destroy();
  }
}
