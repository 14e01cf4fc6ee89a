package dev.verge.studio.server;

import static dev.verge.logs.SavedValues.readBytes;
import static dev.verge.logs.SavedValues.writeBytes;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A second JVM that answers the page's questions, one at a time. Being a process, it can be stopped
 * at any point, even inside the solver, and cannot take the server with it if it runs out of
 * memory.
 */
public final class WorkerProcess {
  /** Answers a request with JSON. */
  @FunctionalInterface
  public interface Handler {
    byte[] answer(Map<String, String> fields) throws IOException;
  }

  private final Process process;
  private final DataOutputStream requests;
  private final DataInputStream answers;

  /**
   * Starts a class with its arguments, whose {@code main} calls {@link #serve}, with the options of
   * this JVM.
   */
  WorkerProcess(List<String> main) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(main);
    process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    requests = new DataOutputStream(process.getOutputStream());
    answers = new DataInputStream(process.getInputStream());
  }

  /** The worker's side: answers requests until the server has gone. */
  public static void serve(Handler handler) throws IOException {
    var unused =
        ProcessHandle.current()
            .parent()
            .map(server -> server.onExit().thenRun(() -> Runtime.getRuntime().halt(0)));
    DataInputStream in = new DataInputStream(System.in);
    DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
    System.setOut(System.err);
    try {
      while (true) {
        Map<String, String> fields = new HashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
          fields.put(new String(readBytes(in), UTF_8), new String(readBytes(in), UTF_8));
        }
        writeBytes(out, handler.answer(fields));
        out.flush();
      }
    } catch (EOFException end) {
      System.exit(0);
    }
  }

  byte[] ask(Map<String, String> fields) throws IOException {
    requests.writeInt(fields.size());
    for (Map.Entry<String, String> field : fields.entrySet()) {
      writeBytes(requests, field.getKey().getBytes(UTF_8));
      writeBytes(requests, field.getValue().getBytes(UTF_8));
    }
    requests.flush();
    return readBytes(answers);
  }

  /** Any thread may call this; {@link #ask} then fails. */
  void stop() {
    process.destroyForcibly();
  }
}
