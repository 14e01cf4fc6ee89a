package dev.verge.runner.check;

import dev.verge.logs.Recording;
import java.io.PrintStream;

/** A bar that appears once a job has proved slow, and leaves no trace. Any thread may move it. */
public final class ProgressBar implements AutoCloseable {
  private static final long DELAY = 400_000_000;
  private static final long INTERVAL = 100_000_000;
  private static final int WIDTH = 30;
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintStream screen;
  private boolean wanted;
  private boolean shown;
  private long started;
  private long nextDraw;
  private int logs;
  private int finished;

  public ProgressBar(PrintStream screen, boolean wanted) {
    this.screen = screen;
    this.wanted = wanted;
  }

  /** One that is never shown. */
  public static ProgressBar silent() {
    return new ProgressBar(System.err, false);
  }

  synchronized void start(int logs) {
    this.logs = logs;
    started = System.nanoTime();
    nextDraw = started + DELAY;
  }

  /** One log is measured in bytes, and several in logs. */
  synchronized void reading(Recording recording) {
    draw(
        logs == 1
            ? (double) recording.bytesRead() / Math.max(1, recording.bytesTotal())
            : (double) finished / logs);
  }

  synchronized void finishedOne() {
    finished++;
  }

  private void draw(double fraction) {
    long now = System.nanoTime();
    if (!wanted || now - nextDraw < 0) {
      return;
    }
    nextDraw = now + INTERVAL;
    shown = true;
    int filled = Math.clamp(Math.round(fraction * WIDTH), 0, WIDTH);
    StringBuilder line = new StringBuilder(ERASE_LINE);
    line.repeat('█', filled).repeat('░', WIDTH - filled);
    line.append(' ').append((int) (100 * fraction)).append('%');
    if (logs > 1) {
      line.append("  ").append(finished).append(" of ").append(logs).append(" logs");
    }
    if (fraction > 0) {
      double left = (now - started) / 1e9 * (1 - fraction) / fraction;
      line.append("  ").append((long) Math.ceil(left)).append(" s left");
    }
    screen.print(line);
  }

  @Override
  public synchronized void close() {
    wanted = false;
    if (shown) {
      screen.print(ERASE_LINE);
    }
  }
}
