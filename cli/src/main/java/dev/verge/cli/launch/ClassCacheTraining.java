package dev.verge.cli.launch;

import dev.verge.cli.Main;
import dev.verge.cli.Terminal;
import dev.verge.runner.report.TerminalStyle;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Runs the usual commands once on an example, while the launcher's build has the JVM record the
 * classes that they load. Every recorded class adds a little to every start.
 */
public final class ClassCacheTraining {
  private ClassCacheTraining() {}

  /** The arguments are the folder of the cruise-control example, and its log as Parquet. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    String spec = folder.resolve("acc.verge").toString();
    String log = folder.resolve("drive.csv").toString();
    String context = "--context=" + folder.resolve("snow.csv");
    String[][] commands = {
      {"check", spec, log, context},
      {"check", spec, log, context, "--json", "--series"},
      {"check", "-f", "G[0,100] F[0,10] Speed1 > 5 & H[0,1s] (IVS1 > 1 S Speed2 < 30)", log},
      {"check", "-f", "G (Speed1 > 20 -> Speed2 > 10 U !(IVS1 > 25)) | F X Speed1 < 1", log},
      {"check", spec, arguments[1], context},
      {"mine", spec, log, context, "--find=clearance=-99..1", "--only=keeps_distance", "--json"},
      {"watch", spec, context},
      {"watch", spec, context, "--json", "--all"},
    };
    for (String[] command : commands) {
      try (InputStream in = Files.newInputStream(Path.of(log))) {
        OutputStream out = OutputStream.nullOutputStream();
        Main.run(new Terminal(in, out, System.err, new TerminalStyle(false), false), command);
      }
    }
    checkFrames();
    Main.main(new String[] {"--version"});
  }

  /** A CAN log also takes the path that all recordings of messages share. */
  private static void checkFrames() throws IOException {
    Path dbc = Files.createTempFile("verge", ".dbc");
    Path log = Files.createTempFile("verge", ".log");
    try {
      Files.writeString(
          dbc,
          """
          BO_ 1 A: 1 ECU
           SG_ x : 0|8@1+ (0.5,0) [0|0] "m" ECU
          BO_ 2 B: 1 ECU
           SG_ y : 0|8@1+ (1,0) [0|0] "" ECU
          VAL_ 2 y 1 "on";
          """);
      Files.writeString(log, "(0.0) can0 002#01\n(0.1) can0 001#01\n(0.2) can0 001#09\n");
      String formula = "G (`B/y` == \"on\" -> `A/x` < 2)";
      String[] command = {"check", "-f", formula, log.toString(), "--dbc", dbc.toString()};
      OutputStream out = OutputStream.nullOutputStream();
      Main.run(
          new Terminal(
              InputStream.nullInputStream(), out, System.err, new TerminalStyle(false), false),
          command);
    } finally {
      Files.delete(dbc);
      Files.delete(log);
    }
  }
}
