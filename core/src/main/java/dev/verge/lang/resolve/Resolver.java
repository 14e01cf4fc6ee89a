package dev.verge.lang.resolve;

import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.lang.logic.FormulaPrinter;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.SpecOrigin;
import dev.verge.lang.logic.UserDefined;
import dev.verge.lang.syntax.SourceText;
import dev.verge.lang.syntax.Statement;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compiles text to the forms that engines take. */
public final class Resolver {
  /** Ample for the deepest nesting allowed; only the pages that are touched cost memory. */
  private static final long STACK_BYTES = 128L << 20;

  private Resolver() {}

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

  /**
   * Resolves a specification and all that it imports, and takes a further step with the model. The
   * work runs on a thread of its own, so that deep nesting does not depend on the caller's stack.
   *
   * @throws VergeException at the first fault
   */
  public static <T> T resolve(
      SourceText source, Settings settings, BiFunction<SpecModel, SpecOrigin, T> step) {
    return onDeepStack(source, () -> read(source, settings, false, step));
  }

  /** The same with the libraries of the first release, to read a snapshot that it saved. */
  public static <T> T resolveAsFirstReleased(
      SourceText source, Settings settings, Function<SpecModel, T> step) {
    return onDeepStack(
        source, () -> read(source, settings, true, (model, origin) -> step.apply(model)));
  }

  private static <T> T onDeepStack(SourceText source, Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Thread thread = new Thread(null, task, "verge-resolver", STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new VergeException(source.name() + ": interrupted", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException fault) {
        throw fault;
      } else if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IllegalStateException(e);
    }
  }

  /** Whether the language has a function or a distribution of that name. */
  public static boolean isBuiltIn(String name) {
    return BuiltInFunctions.NAMES.contains(name) || DistributionResolver.NAMES.contains(name);
  }

  private static <T> T read(
      SourceText source,
      Settings settings,
      boolean firstRelease,
      BiFunction<SpecModel, SpecOrigin, T> step) {
    ImportFolder folder =
        new ImportFolder(
            settings.confinedTo(), Objects.requireNonNullElseGet(settings.copies(), HashMap::new));
    Imports imports = Imports.of(source, folder, firstRelease);
    Scope scope = new Scope(imports.statements(), settings);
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
    Map<String, String> constants = builder.verify(imports, new FormulaPrinter(model));
    Map<String, String> sources = new LinkedHashMap<>(Map.of(source.name(), source.stored()));
    imports.sources().forEach(it -> sources.put(it.name(), it.stored()));
    // The copies also hold the tables that distributions read.
    new TreeMap<>(folder.copies()).forEach(sources::putIfAbsent);
    return step.apply(
        model,
        new SpecOrigin(descriptions(scope), constants, Collections.unmodifiableMap(sources)));
  }

  private static Map<String, String> descriptions(Scope scope) {
    Map<String, String> descriptions = new LinkedHashMap<>();
    scope.judged.forEach(
        (name, statement) ->
            descriptions.put(
                name,
                statement instanceof Statement.Require it
                    ? it.description()
                    : ((Statement.Machine) statement).description()));
    return Collections.unmodifiableMap(descriptions);
  }
}
