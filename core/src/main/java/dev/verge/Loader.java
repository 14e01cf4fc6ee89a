package dev.verge;

import dev.verge.resolve.Resolver;
import dev.verge.syntax.Source;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Compiles specifications with settings other than the defaults. */
public final class Loader {
  private final Map<String, String> constants = new LinkedHashMap<>();
  private final Map<String, Type> types = new LinkedHashMap<>();

  /** Overrides a {@code const} with specification text, such as {@code 4} or {@code 200ms}. */
  public Loader set(String constant, String value) {
    constants.put(constant, value);
    return this;
  }

  /** Gives the type of an input, for use where the specification does not declare it. */
  public Loader assume(String input, Type type) {
    types.put(input, type);
    return this;
  }

  /** Compiles a file; its imports are relative to its folder. */
  public Specification load(Path file) {
    return compile(Source.read(file));
  }

  /** Compiles text, which messages call {@code name}. */
  public Specification parse(String name, String text) {
    return compile(Source.of(name, text));
  }

  private Specification compile(Source source) {
    return Resolver.resolve(source, new Resolver.Settings(constants, types, null), Compiled::new);
  }
}
