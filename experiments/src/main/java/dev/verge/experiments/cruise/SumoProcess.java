package dev.verge.experiments.cruise;

import java.io.Closeable;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A SUMO of our own, with its files in a folder. */
final class SumoProcess implements Closeable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration RETRY = Duration.ofMillis(20);

  private final Path log;
  private final int port;
  private final Process process;

  /** Builds the network from plain XML, and starts the simulator. */
  SumoProcess(Path folder, String nodes, String edges, String routes) throws IOException {
    Files.createDirectories(folder);
    log = folder.resolve("sumo.log");
    Files.writeString(folder.resolve("nod.xml"), nodes);
    Files.writeString(folder.resolve("edg.xml"), edges);
    Files.writeString(folder.resolve("rou.xml"), routes);
    if (start(folder, "netconvert -n nod.xml -e edg.xml -o net.xml").onExit().join().exitValue()
        != 0) {
      throw new IOException("netconvert failed; see " + log);
    }
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    process =
        start(
            folder,
            "sumo -n net.xml -r rou.xml --no-step-log --no-warnings --collision.action none"
                + " --time-to-teleport -1 --xml-validation.net never --xml-validation.routes never"
                + (" --step-length " + Scenario.STEP + " --remote-port " + port));
  }

  /** Validation stays off, because SUMO would fetch its schemas from the web. */
  private Process start(Path folder, String command) throws IOException {
    String[] words = (command + " --xml-validation never").split(" ", -1);
    try {
      return new ProcessBuilder(words)
          .directory(folder.toFile())
          .redirectErrorStream(true)
          .redirectOutput(log.toFile())
          .start();
    } catch (IOException e) {
      throw new IOException(
          "cannot run " + words[0] + "; install SUMO (on Debian: apt-get install sumo)", e);
    }
  }

  /** Connects over loopback, as soon as SUMO listens. */
  Socket connect() throws IOException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      try {
        return new Socket(InetAddress.getLoopbackAddress(), port);
      } catch (ConnectException e) {
        if (!process.isAlive() || System.nanoTime() - deadline > 0) {
          close();
          throw new IOException("SUMO did not start; see " + log, e);
        }
        LockSupport.parkNanos(RETRY.toNanos());
      }
    }
  }

  @Override
  public void close() {
    process.destroy();
  }
}
