package dev.verge.runner.check;

import dev.verge.Loader;
import dev.verge.Specification;
import dev.verge.Type;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a specification is compiled from: a file, or else a formula.
 *
 * @param only as for {@link Loader#only}
 * @param skip as for {@link Loader#skip}
 * @param texts the files that compiling has read, by path; they are not read again
 */
public record SpecificationSource(
    @Nullable String file,
    @Nullable String formula,
    Map<String, String> constants,
    List<Path> extensions,
    List<String> only,
    List<String> skip,
    Map<String, String> texts) {

  /** One that judges every requirement. */
  public SpecificationSource(
      @Nullable String file,
      @Nullable String formula,
      Map<String, String> constants,
      List<Path> extensions,
      Map<String, String> texts) {
    this(file, formula, constants, extensions, List.of(), List.of(), texts);
  }

  /** Compiles it for a log that gives its variables these types. */
  public Specification compile(Map<String, Type> types) {
    Loader loader = new Loader().keep(texts);
    constants.forEach(loader::set);
    only.forEach(loader::only);
    skip.forEach(loader::skip);
    types.forEach(loader::assume);
    extensions.forEach(loader::extend);
    return file == null
        ? loader.parse("-f", "require formula: " + formula)
        : loader.load(Path.of(file));
  }

  public SpecificationSource withExtensions(List<Path> jars) {
    return new SpecificationSource(file, formula, constants, jars, only, skip, texts);
  }
}
