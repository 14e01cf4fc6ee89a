package dev.verge.cli.manual;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/** A Markdown file of the manual. */
record Page(Path file, Node document) {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  /** A fenced block, whose first line is a language and then marks such as {@code file=a.csv}. */
  record Block(FencedCodeBlock node) {
    String language() {
      return node.getInfo().split(" ", 2)[0];
    }

    Optional<String> mark(String name) {
      return Stream.of(node.getInfo().split(" "))
          .filter(word -> word.startsWith(name + "="))
          .map(word -> word.substring(name.length() + 1))
          .findFirst();
    }

    String text() {
      return node.getLiteral();
    }

    int line() {
      return node.getSourceSpans().getFirst().getLineIndex() + 1;
    }

    /** The block that follows with no prose between. */
    Optional<Block> next() {
      return node.getNext() instanceof FencedCodeBlock next
          ? Optional.of(new Block(next))
          : Optional.empty();
    }
  }

  /** Every page, or the one that {@code -Dpage=NAME} names. */
  static List<Page> all() {
    return files("{,docs/}" + System.getProperty("page", "*") + ".md").map(Page::read).toList();
  }

  /** The project's files that match a pattern, in order. */
  static Stream<Path> files(String glob) {
    PathMatcher wanted = ROOT.getFileSystem().getPathMatcher("glob:" + glob);
    return under(ROOT.toFile()).filter(file -> wanted.matches(ROOT.relativize(file))).sorted();
  }

  private static Stream<Path> under(File file) {
    if (Set.of(".git", "target", "node_modules").contains(file.getName())) {
      return Stream.empty();
    }
    return file.isDirectory()
        ? Stream.of(file.listFiles()).flatMap(Page::under)
        : Stream.of(file.toPath());
  }

  static Page read(Path file) {
    Parser parser =
        Parser.builder()
            .extensions(List.of(TablesExtension.create()))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS)
            .build();
    return new Page(file, parser.parse(text(file)));
  }

  static String text(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  <T extends Node> Stream<T> nodes(Class<T> kind) {
    return within(document).filter(kind::isInstance).map(kind::cast);
  }

  private static Stream<Node> within(Node node) {
    Stream<Node> children = Stream.iterate(node.getFirstChild(), Objects::nonNull, Node::getNext);
    return Stream.concat(Stream.of(node), children.flatMap(Page::within));
  }

  List<Block> blocks() {
    return nodes(FencedCodeBlock.class).map(Block::new).toList();
  }

  /** The headings' anchors, as GitHub makes them. */
  List<String> anchors() {
    return nodes(Heading.class)
        .map(heading -> TextContentRenderer.builder().build().render(heading).strip())
        .map(text -> text.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  @Override
  public String toString() {
    return ROOT.relativize(file).toString();
  }
}
