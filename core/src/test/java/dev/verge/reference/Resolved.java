package dev.verge.reference;

import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.resolve.DeepStack;
import dev.verge.lang.resolve.Resolver;
import dev.verge.lang.syntax.SourceText;
import java.util.Map;

/** Models with no plan, for tests of what comes before one. */
public final class Resolved {
  private Resolved() {}

  public static SpecModel model(SourceText source) {
    return model(source, new Resolver.Settings(Map.of(), Map.of(), Map.of(), null, null));
  }

  public static SpecModel model(SourceText source, Resolver.Settings settings) {
    return DeepStack.call(
        source.name(),
        () -> new Resolver(source, settings, false).resolve(settings.constants()).model());
  }
}
