package dev.verge.lang.resolve;

import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.lang.logic.Polarity;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.SpecOrigin;
import dev.verge.lang.logic.UserDefined;
import dev.verge.lang.syntax.SourceText;
import dev.verge.lang.syntax.Statement;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Compiles text to the forms that engines take. It parses once, and can then resolve for any values
 * of the constants, from any thread. Both need a {@link DeepStack}.
 */
public final class Resolver {
  private final Settings settings;
  private final SourceText source;
  private final ImportFolder folder;
  private final Imports imports;
  private final List<Statement> statements;

  /**
   * What the caller knows that the text does not say.
   *
   * @param constants specification text that replaces the values of constants
   * @param assumedTypes inputs known to exist, with their types where use does not settle them
   * @param customs what the user defines in Java, by name
   * @param confinedTo the only folder from which the text may read files, if there is a limit
   * @param copies the texts of files by their paths, to which each file that is read is added
   */
  public record Settings(
      Map<String, String> constants,
      Map<String, Type> assumedTypes,
      Map<String, UserDefined> customs,
      @Nullable Path confinedTo,
      @Nullable Map<String, String> copies) {}

  /** What a text means, and how it was written. */
  public record Resolution(SpecModel model, SpecOrigin origin) {}

  /**
   * Parses a specification and all that it imports.
   *
   * @param firstRelease whether to take that release's libraries, to read a snapshot that it saved
   * @throws VergeException at the first fault
   */
  public Resolver(SourceText source, Settings settings, boolean firstRelease) {
    this.source = source;
    this.settings = settings;
    folder =
        new ImportFolder(
            settings.confinedTo(),
            Objects.requireNonNullElseGet(settings.copies(), ConcurrentHashMap::new));
    imports = Imports.of(source, folder, firstRelease);
    statements = imports.statements();
  }

  /** Whether the language has a function or a distribution of that name. */
  public static boolean isBuiltIn(String name) {
    return BuiltInFunctions.NAMES.contains(name) || DistributionResolver.NAMES.contains(name);
  }

  /**
   * Resolves with these constants in place of those that the settings have.
   *
   * @throws VergeException at the first fault
   */
  public Resolution resolve(Map<String, String> values) {
    return resolve(values, List.of());
  }

  /** The same with some constants taken for unknown reals, which fails where a value is needed. */
  public Resolution resolve(Map<String, String> values, List<String> unknowns) {
    Scope scope = scope(values);
    scope.unknowns = unknowns;
    DefinitionChecker.check(scope);
    TypeInference inference = new TypeInference(scope);
    ModelBuilder builder = new ModelBuilder(scope, inference, folder);
    SpecModel model = builder.build();
    // A use that came before its input's type was known is read again, now that it is.
    // So is a set of objects, now that it is known which of its fields are read.
    if (inference.settle() || !scope.sets.isEmpty()) {
      builder = new ModelBuilder(scope, inference, folder);
      model = builder.build();
    }
    Map<String, String> constants = builder.verify(imports, model);
    Map<String, String> sources = new LinkedHashMap<>(Map.of(source.name(), source.stored()));
    imports.sources().forEach(it -> sources.put(it.name(), it.stored()));
    // The copies also hold the tables that distributions read.
    new TreeMap<>(folder.copies()).forEach(sources::putIfAbsent);
    return new Resolution(
        SearchVariables.leaveOut(model),
        new SpecOrigin(descriptions(scope), constants, Collections.unmodifiableMap(sources)));
  }

  /** How some requirements depend on one constant, where the others have these values. */
  public Polarity polarity(Map<String, String> values, String constant, List<String> requirements) {
    return PolarityAnalysis.of(scope(values), constant, requirements);
  }

  private Scope scope(Map<String, String> values) {
    return new Scope(
        statements,
        new Settings(
            values, settings.assumedTypes, settings.customs, settings.confinedTo, settings.copies));
  }

  private static Map<String, String> descriptions(Scope scope) {
    Map<String, String> descriptions = new LinkedHashMap<>();
    scope.requirements.forEach(
        (name, statement) ->
            descriptions.put(
                name,
                statement instanceof Statement.Require it
                    ? it.description()
                    : ((Statement.Machine) statement).description()));
    return Collections.unmodifiableMap(descriptions);
  }
}
