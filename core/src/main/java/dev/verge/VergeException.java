package dev.verge;

/** Bad input. The message is fit to show a user: it names the file, line and cause. */
public class VergeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public VergeException(String message) {
    super(message);
  }

  public VergeException(String message, Throwable cause) {
    super(message, cause);
  }
}
