package dev.verge.cli.launch;

import java.util.ResourceBundle;

/**
 * Drops what libraries send to {@link System.Logger}, since standard error is for Verge's own
 * message.
 */
public final class SilentLoggers extends System.LoggerFinder {
  @Override
  public System.Logger getLogger(String name, Module module) {
    return new Silent(name);
  }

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
