package dev.verge.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Times the {@link PredictiveController} under the Java agent, each time in a JVM of its own. */
final class AgentOverhead {

  private static final Path CLASSES = Workloads.ROOT.resolve("bench/target/classes");
  private static final Path WORK = Workloads.ROOT.resolve("bench/target/instrumented");
  private static final String PROGRAM = PredictiveController.class.getName();

  private AgentOverhead() {}

  /**
   * The time that instrumenting visible writes adds, in percent of what sampling at every statement
   * adds.
   */
  static double percentOfEveryStatement() throws IOException, InterruptedException {
    double plain = time(CLASSES, List.of(), "plan");
    double visible = time(CLASSES, agent(1, ""), "plan");
    double everywhere =
        time(observingEveryStatement(), agent(1, ",sample=" + PROGRAM + ".observe"), "plan");
    System.err.printf(
        Locale.ROOT,
        "  ns a tick: %.0f plain, %.0f visible writes, %.0f every statement%n",
        plain,
        visible,
        everywhere);
    return 100 * (visible - plain) / (everywhere - plain);
  }

  /** Nanoseconds for writing the four inputs and judging so many requirements on them. */
  static double tick(int requirements) throws IOException, InterruptedException {
    return time(CLASSES, agent(requirements, ",sample=" + PROGRAM + ".sense"), "sense");
  }

  private static List<String> agent(int requirements, String options) throws IOException {
    String inputs =
        Stream.of("exist: bool", "surface: int", "speed", "gap")
            .map(
                input ->
                    "input "
                        + input
                        + " from field \""
                        + PROGRAM
                        + "."
                        + input.replaceAll(":.*", "")
                        + "\"\n")
            .collect(Collectors.joining());
    Path file = Files.createDirectories(WORK).resolve("cruise.verge");
    Files.writeString(file, inputs + CruiseSteps.OBSERVED + CruiseSteps.requirements(requirements));
    return List.of(
        "-javaagent:"
            + Workloads.ROOT.resolve("agent/target/verge-agent.jar")
            + "="
            + file
            + options);
  }

  /** Writes a copy of the program that calls {@code observe} before each line of its work. */
  private static Path observingEveryStatement() throws IOException {
    String file = PROGRAM.replace('.', '/') + ".class";
    ClassNode program = new ClassNode();
    new ClassReader(Files.readAllBytes(CLASSES.resolve(file))).accept(program, 0);
    for (MethodNode method : program.methods) {
      for (AbstractInsnNode node : method.instructions.toArray()) {
        if (node instanceof LineNumberNode && List.of("sense", "plan").contains(method.name)) {
          AbstractInsnNode first =
              Stream.iterate(node, AbstractInsnNode::getNext)
                  .filter(next -> next.getOpcode() >= 0)
                  .findFirst()
                  .orElseThrow();
          method.instructions.insertBefore(first, new VarInsnNode(Opcodes.ALOAD, 0));
          method.instructions.insertBefore(
              first, new MethodInsnNode(Opcodes.INVOKEVIRTUAL, program.name, "observe", "()V"));
        }
      }
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    program.accept(writer);
    Files.createDirectories(Objects.requireNonNull(WORK.resolve(file).getParent()));
    Files.write(WORK.resolve(file), writer.toByteArray());
    return WORK;
  }

  private static double time(Path classes, List<String> agent, String work)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(WholeProcess.JAVA, "-XX:+UseSerialGC"));
    command.addAll(agent);
    command.addAll(List.of("-cp", classes.toString(), PROGRAM, work));
    Process process = new ProcessBuilder(command).start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0 || (!agent.isEmpty() && !err.contains("PASSED"))) {
      throw new IllegalStateException(command + " did not pass: " + err);
    }
    return Double.parseDouble(out.substring(0, out.indexOf(' ')));
  }
}
