package dev.verge.runner.report;

import java.util.Locale;

/** How one requirement did in one run, worst first. Only {@link #PASSED} is evidence for it. */
public enum RequirementOutcome {
  /** The log could not be judged. */
  ERROR(Status.ERROR, "error"),
  VIOLATED(Status.VIOLATED, "FAIL"),
  INCONCLUSIVE(Status.INCONCLUSIVE, "????"),
  OPEN(Status.OPEN, "OPEN"),
  /** Its premise never held, or it never had an object. */
  UNTESTED(Status.OPEN, "untested"),
  PASSED(Status.PASSED, "PASS");

  private final Status colour;
  private final String mark;

  RequirementOutcome(Status colour, String mark) {
    this.colour = colour;
    this.mark = mark;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Its word in a text report, in its colour. */
  public String mark(TerminalStyle style) {
    return style.of(colour, mark);
  }
}
