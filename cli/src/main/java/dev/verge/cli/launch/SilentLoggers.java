package dev.verge.cli.launch;

import java.util.ResourceBundle;

/**
 * Drops what libraries send to {@link System.Logger}, since standard error is for Verge's own
 * message. {@link System#exit} asks for a logger too, and the JDK opens jars until it has found two
 * finders: with {@link Second} in the same file of services, it stops at this one.
 */
public class SilentLoggers extends System.LoggerFinder {
  @Override
  public System.Logger getLogger(String name, Module module) {
    return new Silent(name);
  }

  /** Never used: it only has to be found. */
  public static final class Second extends SilentLoggers {}

  private record Silent(String getName) implements System.Logger {
    @Override
    public boolean isLoggable(Level level) {
      return false;
    }

    @Override
    public void log(Level level, ResourceBundle bundle, String message, Throwable thrown) {}

    @Override
    public void log(Level level, ResourceBundle bundle, String format, Object... arguments) {}
  }
}
