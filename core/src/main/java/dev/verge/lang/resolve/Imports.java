package dev.verge.lang.resolve;

import dev.verge.lang.syntax.Expr.Name;
import dev.verge.lang.syntax.SourcePosition;
import dev.verge.lang.syntax.SourceText;
import dev.verge.lang.syntax.SpecificationParser;
import dev.verge.lang.syntax.Statement;
import dev.verge.lang.text.NameSuggestions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the statements of a file and of all that it imports, each file once. A file's own
 * constant, definition, input, environment or dynamics replaces an imported one of the same name.
 */
final class Imports {
  private static final List<String> LIBRARIES = List.of("driving", "patterns", "road", "traffic");
  private static final String LIBRARY_PREFIX = "library ";

  private final ImportFolder folder;
  private final List<Statement> all = new ArrayList<>();
  private final Map<String, SourceText> loaded = new LinkedHashMap<>();

  /** For each source whose imports are all in, those that it imports at any remove. */
  private final Map<SourceText, Set<SourceText>> below = new HashMap<>();

  /** Whether the rules of {@code driving} are to be those of the first release. */
  private final boolean firstRelease;

  private Imports(ImportFolder folder, boolean firstRelease) {
    this.firstRelease = firstRelease;
    this.folder = folder;
  }

  static Imports of(SourceText source, ImportFolder folder, boolean firstRelease) {
    Imports imports = new Imports(folder, firstRelease);
    imports.gather(source, 0);
    return imports;
  }

  /** The libraries and files that are imported, at any remove. */
  List<SourceText> sources() {
    return List.copyOf(loaded.values());
  }

  List<Statement> statements() {
    return loaded.isEmpty() ? all : withoutReplaced();
  }

  /**
   * Refuses a constant that nothing uses, and whose name is nearly that of an imported one that is
   * in use: it was meant to replace that.
   */
  void refuseMisspeltConstants(Predicate<String> isMentioned, Predicate<String> isUsed) {
    List<Name> constants =
        all.stream()
            .filter(statement -> statement instanceof Statement.Definition it && it.constant())
            .map(Statement::name)
            .toList();
    for (Name own : constants) {
      Set<SourceText> sources = below.getOrDefault(own.at().source(), Set.of());
      if (sources.isEmpty() || isUsed.test(own.text()) || isMentioned.test(own.text())) {
        continue;
      }
      List<String> imported =
          constants.stream()
              .filter(it -> sources.contains(it.at().source()))
              .map(Name::text)
              .toList();
      List<String> alike =
          imported.stream()
              .filter(it -> isUsed.test(it) && NameSuggestions.areAlike(it, own.text()))
              .toList();
      if (!alike.isEmpty() && !imported.contains(own.text())) {
        throw own.at()
            .error(
                "nothing uses the const '%s'; did you mean to replace the imported '%s'? If not, remove or rename it"
                    .formatted(own.text(), alike.getFirst()));
      }
    }
  }

  /** Whether a definition is a library's, and takes its arguments in SI units. */
  static boolean takesSi(Statement.Definition definition) {
    SourceText source = definition.name().at().source();
    return isLibrary(source) && !source.name().equals(LIBRARY_PREFIX + "patterns");
  }

  static boolean isLibrary(SourceText source) {
    return source.file() == null && source.name().startsWith(LIBRARY_PREFIX);
  }

  private void gather(SourceText source, int depth) {
    Set<SourceText> imported = new HashSet<>();
    for (Statement statement : SpecificationParser.statements(source)) {
      if (statement instanceof Statement.Import(Name name, boolean builtIn)) {
        SourceText other = include(name, builtIn, depth);
        Set<SourceText> further = below.get(other);
        if (further == null) {
          throw name.at().error("the imports go round in a circle through " + other.name());
        }
        imported.add(other);
        imported.addAll(further);
      } else {
        all.add(statement);
      }
    }
    below.put(source, imported);
  }

  private SourceText include(Name name, boolean builtIn, int depth) {
    String key = builtIn ? name.text() : folder.identity(name.text(), name.at()).toString();
    boolean former =
        firstRelease && builtIn && key.equals("driving") && !isLibrary(name.at().source());
    key = former ? "driving-1" : key;
    SourceText source = loaded.get(key);
    if (source == null) {
      if (depth == SourcePosition.MAX_NESTING) {
        throw name.at().tooDeep();
      }
      source =
          former
              ? SourceText.of(LIBRARY_PREFIX + key, text(key))
              : builtIn ? library(name) : folder.read(name.text(), name.at());
      loaded.put(key, source);
      gather(source, depth + 1);
    }
    return source;
  }

  private static SourceText library(Name name) {
    if (!LIBRARIES.contains(name.text())) {
      throw name.at()
          .error(
              "no library is called '"
                  + name.text()
                  + "' (a file's name takes double quotes)"
                  + NameSuggestions.suggestionOrChoices(name.text(), LIBRARIES));
    }
    return SourceText.of(LIBRARY_PREFIX + name.text(), text(name.text()));
  }

  /** The built-in library that defines a function. */
  static Optional<String> libraryWith(String function) {
    return LIBRARIES.stream()
        .filter(library -> text(library).contains("\nlet " + function + "("))
        .findFirst();
  }

  private static String text(String library) {
    try (InputStream in = Imports.class.getResourceAsStream(library + ".verge")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<Statement> withoutReplaced() {
    Map<String, Set<SourceText>> replaced = new HashMap<>();
    for (Statement statement : all) {
      String key = key(statement);
      if (key != null) {
        replaced
            .computeIfAbsent(key, unused -> new HashSet<>())
            .addAll(below.getOrDefault(statement.name().at().source(), Set.of()));
      }
      // A library may gain a function whose name a file beside it has always had.
      if (key != null
          && key.startsWith("function ")
          && !isLibrary(statement.name().at().source())) {
        Objects.requireNonNull(replaced.get(key))
            .addAll(loaded.values().stream().filter(Imports::isLibrary).toList());
      }
    }
    return all.stream()
        .filter(it -> !replaced.getOrDefault(key(it), Set.of()).contains(it.name().at().source()))
        .toList();
  }

  /** Statements with one key replace one another; null for those that cannot be replaced. */
  private static @Nullable String key(Statement statement) {
    String name = statement.name().text();
    return switch (statement) {
      case Statement.Definition it -> (it.parameters().isEmpty() ? "value " : "function ") + name;
      case Statement.Input it -> "value " + name;
      case Statement.ObjectSet it -> "value " + name;
      case Statement.Dynamics it -> name;
      case Statement.Environment it -> "environment " + name;
      default -> null;
    };
  }
}
