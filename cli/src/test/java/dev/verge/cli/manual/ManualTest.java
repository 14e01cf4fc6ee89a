package dev.verge.cli.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.verge.Loader;
import dev.verge.cli.manual.Page.Block;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.commonmark.node.IndentedCodeBlock;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Follows each page from top to bottom. docs/development.md says how blocks are marked. */
class ManualTest {
  @TempDir static Path home;
  private static Desk desk;

  @BeforeAll
  static void open() throws Exception {
    desk = new Desk(home);
  }

  @AfterAll
  static void close() {
    desk.close();
  }

  @TestFactory
  Stream<DynamicTest> everyBlockIsRun() {
    return Page.all().stream().map(page -> dynamicTest(page.toString(), () -> follow(page)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "```\nverge --version\n```",
        "    verge --version",
        "```text\noutput of nothing\n```",
        "```diagram\nverge --version\n```",
        "```verge\nrequire r: G (\n```",
        "```verge file=unnamed.verge\nrequire r: G x > 0\n```",
        "```json\n{\"time\": 0,,}\n```",
        "```sh\nverge check\n```",
        "```sh\nverge check && true\ntrue\n```",
        "```sh\nverge --version   # exits with 1\n```",
        "```sh\nverge check   # exits with 1\n```",
        "```sh run=" + "nowhere\ntrue\n```",
        "```console\n$ verge --version\nMerge ...\n```",
        "```console\n$ verge check\n...\n```",
        "```java\nSystem.out.println(1);\n```\n```text\n2\n```",
      })
  void aWrongOrUnmarkedBlockFails(String text) throws IOException {
    Page page = Page.read(Files.writeString(home.resolve("wrong.md"), text));
    assertThatThrownBy(() -> follow(page)).isInstanceOf(AssertionError.class);
  }

  private static void follow(Page page) throws Exception {
    assertThat(page.nodes(IndentedCodeBlock.class)).as("blocks with no fence").isEmpty();
    desk.clear();
    for (Block block : page.blocks()) {
      try {
        follow(page, block);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError(page + ":" + block.line() + ": " + e.getMessage(), e);
      }
    }
  }

  private static void follow(Page page, Block block) throws Exception {
    if (block.mark("run").isPresent()) {
      String name = block.mark("run").orElseThrow();
      assertThat(isRunElsewhere(name)).as("a step of CI or a test runs '%s'", name).isTrue();
      return;
    }
    block.mark("file").ifPresent(name -> assertThat(Page.text(page.file())).contains("`" + name));
    Path file = desk.folder().resolve(block.mark("file").orElse("block." + block.language()));
    Files.createDirectories(file.getParent());
    Files.writeString(file, block.text());
    switch (block.language()) {
      case "sh", "console" -> desk.run("--" + block.language(), block.text());
      case "verge" -> compile(file);
      case "csv", "json", "jsonl", "trace" -> desk.run("--sh", "verge signals '" + file + "'");
      case "dbc", "candump" -> assertThat(block.mark("file")).isPresent();
      case "java" -> java(block, file);
      case "c" -> desk.run("--sh", "gcc -std=c99 -Wall -Wextra -Werror -I. -fsyntax-only " + file);
      case "text" ->
          assertThat(page.blocks())
              .as("the block of Java or Python whose output this is")
              .anyMatch(
                  code ->
                      code.language().matches("java|python")
                          && code.next().equals(Optional.of(block)));
      case "python" -> {} // python/tests/test_manual.py runs it
      case "diagram" -> assertThat(block.text()).containsPattern("[─│]");
      default -> fail("nothing runs a block marked '%s'", block.language());
    }
  }

  /** A page that has built an extension may use it. */
  private static void compile(Path specification) throws IOException {
    Loader loader = new Loader();
    try (Stream<Path> files = Files.list(desk.folder())) {
      files.filter(file -> file.toString().endsWith(".jar")).forEach(loader::extend);
    }
    loader.load(specification);
  }

  private static void java(Block block, Path saved) throws Exception {
    if (block.mark("file").isPresent()) {
      javac(saved);
      return;
    }
    String program =
        """
        import dev.verge.*;
        import dev.verge.runner.*;
        import java.nio.file.*;
        import java.util.*;
        class Example { public static void main(String[] arguments) throws Exception {
        %s
        } }
        """
            .formatted(block.text());
    javac(Files.writeString(home.resolve("Example.java"), program));
    desk.run(
        "--console",
        "$ java -XX:TieredStopAtLevel=1 -cp \"../classes:$TEST_CLASS_PATH\" Example\n"
            + block
                .next()
                .filter(next -> next.language().equals("text"))
                .map(Block::text)
                .orElse(""));
  }

  private static void javac(Path source) {
    String classes = home.resolve("classes").toString();
    String[] arguments = {
      "-proc:none", "-cp", classes + ":" + Desk.CLASS_PATH, "-d", classes, source.toString()
    };
    StringWriter messages = new StringWriter();
    PrintWriter out = new PrintWriter(messages);
    int exit = ToolProvider.findFirst("javac").orElseThrow().run(out, out, arguments);
    assertThat(exit).withFailMessage(messages::toString).isZero();
  }

  /** Whether a step of CI gives the name to {@code .ci/block}, or a test asks for its block. */
  private static boolean isRunElsewhere(String name) {
    String use = "(?m)^[^#\n]*(\\.ci/block\"? |run=)" + name + "(?![\\w-])";
    return Page.files("{.ci/steps/*.sh,*/src/test/**.java}")
        .map(Page::text)
        .anyMatch(Pattern.compile(use).asPredicate());
  }
}
