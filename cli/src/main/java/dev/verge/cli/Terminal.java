package dev.verge.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verge.VergeException;
import dev.verge.runner.report.TerminalStyle;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/**
 * The streams that a command talks through.
 *
 * @param out unbuffered; unlike {@link System#out}, it does not hide a failure to write
 * @param style how to decorate text on {@code out}
 * @param interactive whether {@code err} is a screen, on which progress can be shown
 */
public record Terminal(
    InputStream in, OutputStream out, PrintStream err, TerminalStyle style, boolean interactive) {

  /** The process's own streams. The launcher says which of them are terminals. */
  static Terminal system() {
    boolean capable = !"dumb".equals(System.getenv("TERM"));
    boolean wanted = System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    return new Terminal(
        System.in,
        new StandardOutput(),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        new TerminalStyle(capable && wanted && Boolean.getBoolean("verge.stdout.terminal")),
        capable && Boolean.getBoolean("verge.stderr.terminal"));
  }

  public void print(String text) throws IOException {
    out.write(text.getBytes(UTF_8));
  }

  /** Remarks on standard error. */
  void note(String text) {
    err.println("note: " + TerminalStyle.harmless(text));
  }

  /** Names a closed pipe or a full disk as the cause of a failure. */
  private static final class StandardOutput extends FilterOutputStream {
    StandardOutput() {
      super(new FileOutputStream(FileDescriptor.out));
    }

    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      try {
        out.write(bytes, offset, length);
      } catch (IOException e) {
        throw new VergeException("cannot write to standard output: " + e.getMessage(), e);
      }
    }
  }
}
