package dev.verge.reference;

import dev.verge.logic.Model;
import dev.verge.resolve.Resolver;
import dev.verge.syntax.Source;
import java.util.Map;
import java.util.function.Function;

/** Models with no plan, for tests of what comes before one. */
public final class Resolved {
  private Resolved() {}

  public static Model model(Source source) {
    return model(source, new Resolver.Settings(Map.of(), Map.of(), Map.of(), null, null));
  }

  public static Model model(Source source, Resolver.Settings settings) {
    return Resolver.resolve(source, settings, Function.identity());
  }
}
