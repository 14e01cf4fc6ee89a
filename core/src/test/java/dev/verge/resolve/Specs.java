package dev.verge.resolve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.verge.VergeException;
import dev.verge.logic.Model;
import dev.verge.logic.Printer;
import dev.verge.reference.Resolved;
import dev.verge.syntax.Source;

/** Short ways to resolve text, in which {@code ⏎} ends a line. */
final class Specs {
  private Specs() {}

  static Model model(String text) {
    return Resolved.model(Source.of("spec", text.replace('⏎', '\n')));
  }

  /** The first requirement, fully bracketed. */
  static String printed(Model model) {
    return new Printer(model).print(model.claims().getFirst().formula());
  }

  static String error(String text) {
    VergeException fault = catchThrowableOfType(VergeException.class, () -> model(text));
    assertThat(fault).as("the error").isNotNull();
    return fault.getMessage();
  }
}
