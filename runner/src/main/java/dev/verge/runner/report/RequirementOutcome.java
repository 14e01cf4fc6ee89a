package dev.verge.runner.report;

import java.util.Locale;

/** How one requirement did in one run, worst first. Only {@link #PASSED} is evidence for it. */
public enum RequirementOutcome {
  /** The log could not be judged. */
  ERROR(Status.ERROR),
  VIOLATED(Status.VIOLATED),
  INCONCLUSIVE(Status.INCONCLUSIVE),
  OPEN(Status.OPEN),
  /** Its premise never held, or it never had an object. */
  UNTESTED(Status.OPEN),
  PASSED(Status.PASSED);

  private final Status colour;

  RequirementOutcome(Status colour) {
    this.colour = colour;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Text in this outcome's colour. */
  public String paint(TerminalStyle style, String text) {
    return style.of(colour, text);
  }
}
