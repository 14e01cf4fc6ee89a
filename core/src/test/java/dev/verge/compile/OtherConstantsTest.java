package dev.verge.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verge.Loader;
import dev.verge.Log;
import dev.verge.Monitor;
import dev.verge.Options;
import dev.verge.Report;
import dev.verge.Specification;
import dev.verge.Verdict;
import dev.verge.VergeException;
import dev.verge.groups.SampleGroups;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.resolve.Resolver;
import dev.verge.lang.syntax.SourceText;
import dev.verge.online.MonitorTemplate;
import dev.verge.plan.Plan;
import dev.verge.reference.Resolved;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@link Specification#with} gives what compiling with those constants would. */
class OtherConstantsTest {
  private static final Options ALL = Options.defaults().withSeries(true).withActions(true);
  private static final String CONSTANTS = "const a = 1\nconst b = 2\n";
  private static final List<String> VALUES =
      List.of("0.1", "0.3", "1", "2", "2.5", "-1.5", "0", "3", "1/3", "1e300", "inf");

  private static Log log(Random random, int size) {
    long[] times = new long[size];
    Arrays.setAll(times, row -> row * 1_000_000_000L);
    Log log = Log.of(times).with("n", random.longs(size, 0, 4).toArray());
    for (String name : List.of("x", "y")) {
      double[] values = random.ints(size, -20, 40).mapToDouble(it -> it / 10.0).toArray();
      values[random.nextInt(size)] *= random.nextInt(4) == 0 ? Double.NaN : 1;
      log = log.with(name, values);
    }
    return log;
  }

  private static String spell(Report report) {
    StringBuilder text = new StringBuilder(report.toString().replaceAll("\\[D@\\w+", ""));
    report.requirements().values().forEach(it -> text.append(Arrays.toString(it.series())));
    return text.toString();
  }

  private static void compare(String text, Random random, int trials, int size) {
    Specification first = Specification.parse(text);
    for (int trial = 0; trial < trials; trial++) {
      String a = VALUES.get(random.nextInt(VALUES.size()));
      String b = VALUES.get(random.nextInt(VALUES.size()));
      Log log = log(random, size);
      String expected;
      try {
        expected =
            spell(
                new Loader().set("a", a).set("b", b).parse("specification", text).check(log, ALL));
      } catch (VergeException e) {
        assertThatThrownBy(() -> first.with(Map.of("a", a, "b", b)).check(log, ALL))
            .hasMessage(e.getMessage());
        continue;
      }
      Specification changed = first.with(Map.of("a", a)).with(Map.of("b", b));
      assertThat(CompiledSpecification.of(changed).origin())
          .isEqualTo(
              CompiledSpecification.of(
                      new Loader().set("a", a).set("b", b).parse("specification", text))
                  .origin());
      assertThat(spell(changed.check(log, ALL)))
          .as("%s with %s and %s", text, a, b)
          .isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "require r: G x > 3 * a - b",
        "require r: G (x > a | x < b)",
        "require r: F (x > a & x < b)",
        "require r: G (x > a -> F y > b)",
        "require r: x > a U (y > b & X x < b)",
        "require r: G[0,9] (x > a | x < b)\nrequire s: G x < a",
        "require r: G x' - x < a",
        "require r: G (x > 1 -> y > a * x + b)",
        "require r: G[0,9] x / a < clamp(y, b, 2)",
        "require r: G[0,9] x > a\nconst unused = clamp(1, a, 2)",
        "require r: G[0,9] x > max(a, 2)",
        "let above(z, limit) = z > limit\nrequire r: G above(x, a) & F above(y, b)",
        "require r: F[0,b] x > a",
        "input n: int\nrequire r: G n < a + x * b",
        "input n: int\nrequire r: G n < a",
        "require r: G (if a > b then x > a else y > b)",
        "require r: G x ^ a < b",
        "input x expires 500ms\nrequire r: G (age(x) < a | y > b)",
        "require r: G x > a\noutput o = b * y\non violated(r): stop(x - a, b)\non y > b: go()",
        "require r: G x > a\nmachine m {\ninitial calm\ncalm -> bad when y > b\nerror bad\n}",
        "noise x + normal(0, 1)\nrequire r: P>=0.5 (G[0,3] x > a)\nrequire s: G y > a",
      })
  void eachKindOfUse(String text) {
    compare(CONSTANTS + text, new Random(text.hashCode()), 8, 20);
    compare(CONSTANTS + text, new Random(text.hashCode()), 1, 2500);
  }

  @Test
  void randomFormulas() {
    Random random = new Random(7);
    for (int trial = 0; trial < Integer.getInteger("cases", 25); trial++) {
      compare(CONSTANTS + "require r: " + formula(random, 3), random, 4, 12);
    }
  }

  private static String formula(Random random, int depth) {
    if (depth == 0 || random.nextInt(5) == 0) {
      return pick(
              random,
              "x",
              "y",
              "x",
              "y",
              "x'",
              "mean[0,2](x * a)",
              "ago(y + a, 1)",
              "when(x > b, y)",
              "duration[0,3](y < a)",
              "max(x, b)")
          + pick(random, " > ", " <= ", " == ")
          + pick(random, "a", "b", "a + b", "1", "a * 3");
    }
    String left = "(" + formula(random, depth - 1) + ")";
    return random.nextBoolean()
        ? pick(random, "G", "F", "G[0,2]", "F[1,3]", "!", "X") + left
        : left
            + pick(random, " & ", " | ", " -> ", " U ", " U[0,2] ")
            + "("
            + formula(random, depth - 1)
            + ")";
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  @Test
  void aMonitorHasTheNewValueAndTakesTheSnapshotsOfOneCompiledSo() {
    String text = CONSTANTS + "require r: G x > a";
    Monitor compiled = new Loader().set("a", "5.5").parse("text", text).newMonitor();
    Monitor changed = Specification.parse(text).with(Map.of("a", "5.5")).newMonitor();
    changed.restore(compiled.snapshot());
    changed.input("x").set(5.0);
    changed.step(0);
    assertThat(changed.requirement("r").verdict()).isEqualTo(Verdict.VIOLATED);
  }

  @Test
  void otherRealsShareAPlanUnlessTheyShapeIt() {
    assertThat(plans("require r: G (y > 1 -> x > a * y)\nrequire s: G[0,9] mean[0,2](x) < a"))
        .isOne();
    assertThat(plans("require r: G (y > 1 -> F x > a)\noutput o = a * x")).isOne();
    assertThat(plans("require r: F (x > a & x < 7)")).isEqualTo(3);
    assertThat(plans("require r: F[0,a] x > 0")).isEqualTo(3);
  }

  @Test
  void aThresholdOrAFactorNeedsNoResolving() {
    assertThat(isThreshold("G (y > 1 -> x > a * y)")).isTrue();
    assertThat(isThreshold("G (y > 1 -> F x > a)")).isTrue();
    assertThat(isThreshold("G[0,5] (x > a & x < 7)")).isTrue();
    assertThat(isThreshold("G (x > a & x < 7)")).isFalse();
    assertThat(isThreshold("G x > 3 * a")).isFalse();
    assertThat(isThreshold("G[0,a] x > a")).isFalse();
  }

  private static boolean isThreshold(String formula) {
    Resolver resolver =
        new Resolver(
            SourceText.of("text", CONSTANTS + "require r: " + formula),
            new Resolver.Settings(Map.of(), Map.of(), Map.of(), null, null),
            false);
    RequirementSelection all = new RequirementSelection(List.of(), List.of());
    SharedPlans shared = shared(resolver.resolve(Map.of()).model());
    return ThresholdConstants.of(List.of("a"), Map.of(), resolver, all, shared).isPresent();
  }

  private static SharedPlans shared(SpecModel first) {
    Plan plan = SpecificationCompiler.plan(first);
    return new SharedPlans(new SampleGroups(plan, new MonitorTemplate(plan)));
  }

  private static long plans(String text) {
    SharedPlans shared = shared(Resolved.model(SourceText.of("text", CONSTANTS + text)));
    return Stream.of("2.5", "3", "8.25", "2.5")
        .map(a -> Resolved.model(SourceText.of("text", "const a = " + a + "\n" + text)))
        .map(model -> shared.find(model).groups())
        .distinct()
        .count();
  }

  @Test
  void noFileIsReadAgain(@TempDir Path folder) throws IOException {
    Path limits = Files.writeString(folder.resolve("limits.verge"), CONSTANTS);
    Path main =
        Files.writeString(
            folder.resolve("main.verge"), "import \"limits.verge\"\nrequire r: G x > a");
    Specification loaded = Specification.load(main);
    Files.delete(limits);
    Files.delete(main);
    Log log = Log.of(new long[] {0}).with("x", new double[] {4});
    assertThat(loaded.with(Map.of("a", "2.5")).check(log).requirement("r").margin()).isEqualTo(1.5);
    assertThatThrownBy(() -> loaded.with(Map.of("c", "1"))).hasMessageContaining("no such const");
  }
}
