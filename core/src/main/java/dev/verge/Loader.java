package dev.verge;

import dev.verge.compile.RequirementSelection;
import dev.verge.compile.SpecificationCompiler;
import dev.verge.lang.logic.UserDefined;
import dev.verge.lang.resolve.Resolver;
import dev.verge.lang.syntax.SourceText;
import dev.verge.lang.text.Spelling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Compiles specifications with settings other than the defaults, or with your own definitions. */
public final class Loader {
  private static final int MAX_ARGUMENTS = 255;

  private final Map<String, String> constants = new LinkedHashMap<>();
  private final Map<String, Type> types = new LinkedHashMap<>();
  private final Map<String, UserDefined> customs = new LinkedHashMap<>();
  private final List<String> only = new ArrayList<>();
  private final List<String> skip = new ArrayList<>();
  private @Nullable Map<String, String> copies;

  /** Overrides a {@code const} with specification text, such as {@code 4} or {@code 200ms}. */
  public Loader set(String constant, String value) {
    constants.put(constant, value);
    return this;
  }

  /**
   * Chooses requirements and machines by name, or by a pattern with {@code *} and {@code ?}. Those
   * that no call chooses are not reported, and need no inputs unless something else reads them.
   * Compiling fails if the pattern matches none.
   */
  public Loader only(String pattern) {
    only.add(pattern);
    return this;
  }

  /** Leaves out what a name or a pattern matches, even if {@link #only} chose it. */
  public Loader skip(String pattern) {
    skip.add(pattern);
    return this;
  }

  /** Gives the type of an input, for use where the specification does not declare it. */
  public Loader assume(String input, Type type) {
    types.put(input, type);
    return this;
  }

  /**
   * Takes files from a map of texts by path, and adds to it each file that must be read from disk.
   * With the map that results, another machine can compile the same specification.
   */
  public Loader keep(Map<String, String> files) {
    copies = files;
    return this;
  }

  /**
   * Adds a function of so many reals. It must have no state, and must not keep the array. It is not
   * called with a value that is missing, and may return NaN for "not known".
   */
  public Loader function(String name, int arity, ToDoubleFunction<double[]> value) {
    return define(new UserDefined.Computation(name, arity, false, value), arity, 1);
  }

  /** Like {@link #function}, for a formula that is true where its robustness is at least 0. */
  public Loader atom(String name, int arity, ToDoubleFunction<double[]> robustness) {
    return define(new UserDefined.Computation(name, arity, true, robustness), arity, 1);
  }

  /** Adds a past temporal operator, to be written as {@code name[from, to](formula)}. */
  public Loader operator(String name, Fold fold) {
    return operator(name, 0, unused -> fold);
  }

  /**
   * Adds a past temporal operator with so many constants after its formula. The factory is given
   * their values when a specification is compiled, and may throw to refuse them.
   */
  public Loader operator(String name, int constants, Function<double[], Fold> factory) {
    return define(new UserDefined.Temporal(name, constants, factory), constants, 0);
  }

  /**
   * Registers each {@link Extension} that a jar offers as a service. This runs the jar's code.
   *
   * @throws VergeException if it cannot be read, offers none, or fails
   */
  public Loader extend(Path jar) {
    ExtensionJar.register(jar, this);
    return this;
  }

  private Loader define(UserDefined custom, int count, int least) {
    String name = custom.name();
    String fault;
    if (!Spelling.name(name).equals(name) || Resolver.isBuiltIn(name)) {
      fault = "it is built in, or is no plain name";
    } else if (count < least || count > MAX_ARGUMENTS) {
      fault = "it must take from " + least + " to " + MAX_ARGUMENTS + " numbers";
    } else if (customs.putIfAbsent(name, custom) != null) {
      fault = "it is registered already";
    } else {
      return this;
    }
    throw new VergeException("cannot register '" + name + "': " + fault);
  }

  /** Compiles a file; its imports are relative to its folder. */
  public Specification load(Path file) {
    return compile(copies == null ? SourceText.read(file) : SourceText.read(file, copies), null);
  }

  /** Compiles text, which messages call {@code name}. */
  public Specification parse(String name, String text) {
    return compile(SourceText.of(name, text), null);
  }

  /**
   * Compiles text that is not trusted. Its imports are relative to the folder, and it can read no
   * file outside it.
   */
  public Specification parseConfined(String name, String text, Path folder) {
    return compile(SourceText.in(folder, name, text), folder);
  }

  private Specification compile(SourceText source, @Nullable Path folder) {
    // Its files are kept, since the text is compiled again if an old snapshot is restored.
    Map<String, String> files = copies == null ? new ConcurrentHashMap<>() : copies;
    Resolver.Settings settings =
        new Resolver.Settings(
            new LinkedHashMap<>(constants),
            new HashMap<>(types),
            new HashMap<>(customs),
            folder,
            files);
    RequirementSelection selection = new RequirementSelection(List.copyOf(only), List.copyOf(skip));
    return SpecificationCompiler.compile(source, settings, selection);
  }
}
