package dev.verge.logs.values;

/** The cause of an error in a log. Whoever knows the file and the line catches it and adds them. */
public final class Fault extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_QUOTE = 60;

  public Fault(String cause) {
    super(cause, null, false, false);
  }

  /** What is wrong, fit to follow a file's name. */
  public String reason() {
    return String.valueOf(getMessage());
  }

  /** Text from a log in quotes, short and free of control characters. */
  public static String quote(String text) {
    String start = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    return "'" + start.replaceAll("\\p{Cc}", "?") + "'";
  }
}
