package dev.verge.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs small programs under the finished jar. */
class AgentTest {
  private static final Path JAR = Path.of("target/verge-agent.jar").toAbsolutePath();
  private static final Path EXAMPLE = Path.of("../examples/agent").toAbsolutePath();

  @TempDir Path folder;

  private record Run(int exit, String out, String err) {}

  private void compile(Path source) {
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-d", folder.toString(), source.toString()))
        .isZero();
  }

  private Run java(String agent, String... main) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                "."));
    if (agent != null) {
      command.add("-javaagent:" + JAR + "=" + agent);
    }
    command.addAll(List.of(main));
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    int exit =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start()
            .waitFor();
    return new Run(exit, Files.readString(out), Files.readString(err));
  }

  /** Compiles a class called Main, and runs it under a specification. */
  private Run run(String specification, String options, String source) throws Exception {
    compile(Files.writeString(folder.resolve("Main.java"), source));
    Files.writeString(folder.resolve("spec.verge"), specification);
    return java("spec.verge" + options, "Main");
  }

  @Test
  void theExampleCollidesOnIceAloneAndStopsWithTheAgent() throws Exception {
    compile(EXAMPLE.resolve("Car.java"));
    assertThat(java(null, "Car", "0.65").out).startsWith("stopped");
    assertThat(java(null, "Car", "0.1").out).startsWith("collided");
    Run watched =
        java(
            EXAMPLE.resolve("car.verge")
                + ",sample=Car.tick,clock=Car.time,on=brake:Car.emergencyBrake",
            "Car",
            "0.1");
    assertThat(watched.out).startsWith("stopped");
    assertThat(watched.err).contains("no_collision: currently_satisfied", "PASSED");
  }

  @Test
  void aShieldLimitsTheCommandOfARunningProgram() throws Exception {
    Run run =
        run(
            """
            input v from field "Main.v"
            input u from field "Main.u"
            dynamics every 1s { v' = v + u * dt }
            require r: G v <= 30
            output most = greatest(u in 0..8: risk(r, 1s) == 0)
            on u > most: limit(most)
            """,
            ",sample=Main.tick,on=limit:Main.limit",
            """
            public class Main {
              double v = 10, u = 8;
              void tick() { v += u; }
              void limit(double most) { u = most; }
              public static void main(String[] a) {
                Main car = new Main();
                for (int i = 0; i < 3; i++) car.tick();
                System.out.print(car.v);
              }
            }
            """);
    assertThat(run.out).isEqualTo("30.0");
  }

  private static final String PAIR =
      """
      input low from field "Range.low"
      input high: int from field "Range.high"
      require ordered: G low <= high
      """;

  private static final String SHIFT =
      """
      class Range { double low; long high = 1; void shift() { low += 5; high += 5; high += 0; } }
      public class Main { public static void main(String[] a) { Range r = new Range(); r.shift(); r.shift(); } }
      """;

  @Test
  void eachChangeIsASampleAndARepeatIsNot() throws Exception {
    assertThat(run(PAIR, "", SHIFT).err)
        .contains("ordered is violated", "VIOLATED after 4 samples in 1 monitor");
  }

  @Test
  void aSampleMethodHidesHalfUpdatedState() throws Exception {
    assertThat(run(PAIR, ",sample=Range.shift", SHIFT).err).contains("PASSED after 2 samples");
  }

  @Test
  void writesAreSeenFromAnyClassAndOfAnyType() throws Exception {
    Run run =
        run(
            """
        input f from field "Base.f"
        input lit: bool from field "Base.on"
        input gear: text from field "Base.gear"
        input boxed from field "Base.boxed"
        input limit from field "Limits.limit"
        on lit & gear == "R" & f > limit & boxed == 2: report(f, gear, limit)
        """,
            ",on=report:Base.report",
            """
        enum Gear { D, R }
        class Limits { static double limit; }
        class Base { float f; boolean on; Gear gear = Gear.D; Integer boxed;
          private void report(float f, String gear, double limit) { System.out.println(f + gear + limit); } }
        class Sub extends Base { Sub() { boxed = 2; } }
        class Hider extends Base { float f; }
        public class Main { public static void main(String[] a) {
          Limits.limit = 7;
          Hider hider = new Hider(); hider.on = true; hider.gear = Gear.R; hider.boxed = 2; hider.f = 9;
          Sub sub = new Sub(); sub.on = true; sub.gear = Gear.R; sub.f = 3; Limits.limit = 2.5;
        } }
        """);
    assertThat(run.out).isEqualTo("3.0R2.5\n");
  }

  @Test
  void aCallIsOneEventEvenThroughAnOverrideAndADeadlinePassesInSilence() throws Exception {
    Run run =
        run(
            """
        input ask: event from call "Link.ask"
        input reply: event from call "Link.reply"
        require answered: G (ask -> F[0, 50ms] reply)
        on violated(answered): late()
        """,
            ",on=late:Main.late",
            """
        class Link { void ask() {} void reply() {} }
        class Logged extends Link { void ask() { super.ask(); } }
        public class Main {
          static final java.util.concurrent.CountDownLatch LATE = new java.util.concurrent.CountDownLatch(1);
          static void late() { LATE.countDown(); }
          public static void main(String[] a) throws Exception {
            Link link = new Logged(); link.ask();
            System.out.println(LATE.await(60, java.util.concurrent.TimeUnit.SECONDS) + " " + (link != null));
          } }
        """);
    assertThat(run.out).isEqualTo("true true\n");
    assertThat(run.err).contains("VIOLATED after 1 samples");
  }

  private static final String COUNTERS =
      """
      class Counter { int n; }
      public class Main { public static void main(String[] a) throws Exception {
        Thread[] threads = new Thread[4];
        for (int t = 0; t < 4; t++) {
          threads[t] = new Thread(() -> { Counter c = new Counter(); for (int i = 0; i < 20000; i++) c.n++; });
          threads[t].start();
        }
        for (Thread thread : threads) thread.join();
        Counter last = new Counter(); last.n = 1;
        java.lang.ref.WeakReference<Counter> weak = new java.lang.ref.WeakReference<>(last);
        last = null;
        System.gc();
        System.out.println(weak.get() == null ? "collected" : "kept");
      } }
      """;

  @Test
  void eachObjectHasItsMonitorUnderThreadsAndIsNotKeptAlive() throws Exception {
    String rises =
        "input n: int from field \"Counter.n\"\nrequire rises: G (n > 1 -> Y n >= 1)\nrequire small: G n < 20000";
    Run run = run(rises, "", COUNTERS);
    assertThat(run.out).isEqualTo("collected\n");
    assertThat(run.err)
        .contains(
            "rises: currently_satisfied in 5",
            "small: violated in 4, currently_satisfied in 1",
            "after 80001 samples in 5 monitors");
    Run shared = java("spec.verge,scope=program", "Main");
    assertThat(shared.out).isEqualTo("collected\n");
    assertThat(shared.err).contains("small: violated\n", "in 1 monitor");
  }

  @Test
  void faultsOfTheMonitorAndOfActionsSpareTheProgramAndAreNoPass() throws Exception {
    Run run =
        run(
            "input n: int from field \"Main.n\"\nrequire r: G n * n >= 0\non n == 1: fail()",
            ",on=fail:Main.fail",
            """
        public class Main { static long n;
          static void fail() { throw new IllegalStateException("oops"); }
          public static void main(String[] a) { n = 1; n = 1L << 40; n = 2; System.out.println("done"); } }
        """);
    assertThat(run.exit).isZero();
    assertThat(run.out).isEqualTo("done\n");
    assertThat(run.err).contains("Main.fail failed", "oops", "arithmetic overflow", "INCONCLUSIVE");
  }

  @Test
  void aBindingThatMatchesNothingIsNeverSilent() throws Exception {
    Run misspelt = run("input x from field \"Range.lwo\"\nrequire r: G x > 0", "", SHIFT);
    assertThat(misspelt.exit).isEqualTo(2);
    assertThat(misspelt.err).contains("declares no field 'lwo'", "'low'");
    Files.writeString(
        folder.resolve("spec.verge"),
        PAIR.replace("<=", "<= 100 +")
            + "input e: event from call \"Gone.go\"\nrequire never: G !e");
    assertThat(java("spec.verge", "Main").err).contains("nothing matched Gone.go", "INCONCLUSIVE");
    Files.writeString(folder.resolve("spec.verge"), "require r: G x > 0");
    assertThat(java("spec.verge", "Main").err).contains("'x' is not bound");
  }

  @Test
  void theProgramSeesNoneOfTheAgentsLibraries() throws Exception {
    Run run =
        run(
            "input n from field \"Main.n\"\nrequire r: G n < 5",
            "",
            """
        public class Main { static int n = 1; public static void main(String[] a) {
          n++;
          for (String name : new String[] {"org/objectweb/asm/Type", "org/antlr/v4/runtime/Lexer", "dev/verge/Monitor"})
            System.out.println(ClassLoader.getSystemResource(name + ".class"));
        } }
        """);
    assertThat(run.out).isEqualTo("null\nnull\nnull\n");
    assertThat(run.err).contains("PASSED");
  }

  @Test
  void itPassesOnTheNotesOfARequirement() throws Exception {
    assertThat(run(PAIR.replace("G low <= high", "low < 99"), "", SHIFT).err)
        .contains("ordered: It is about the first sample only");
  }
}
