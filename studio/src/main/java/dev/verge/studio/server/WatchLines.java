package dev.verge.studio.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verge.runner.report.JsonWriter;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The latest lines of a running {@code verge watch --json}. Reading them never holds it up. */
public final class WatchLines {
  private static final int KEPT = 20_000;
  private static final Pattern VIOLATION =
      Pattern.compile(
          "\\{\"time\":[^,]*,(.*?)(?:\"\\w+\":true,)*\"verdicts\":\\{[^}]*:\"violated\"");

  /** By key, the last line with a violation among those that are no longer kept. */
  private final Map<String, String> violations = new LinkedHashMap<>();

  private final String[] lines = new String[KEPT];
  private final boolean followed;
  private long count;
  private boolean ended;

  private WatchLines(boolean followed) {
    this.followed = followed;
  }

  /** For a studio that follows nothing. */
  public static WatchLines none() {
    return new WatchLines(false);
  }

  /** Reads the stream from now on, on a thread of its own. */
  public static WatchLines of(InputStream stream) {
    WatchLines feed = new WatchLines(true);
    BufferedReader reader = new BufferedReader(new InputStreamReader(stream, UTF_8));
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try {
                reader.lines().forEach(feed::add);
              } finally {
                feed.end();
              }
            });
    return feed;
  }

  private synchronized void add(String line) {
    int place = (int) (count++ % KEPT);
    if (count > KEPT) {
      Matcher violation = VIOLATION.matcher(lines[place]);
      if (violation.lookingAt() && violations.size() < KEPT) {
        violations.put(violation.group(1), lines[place]);
      }
    }
    lines[place] = line;
  }

  private synchronized void end() {
    ended = true;
  }

  /**
   * The lines from a number on, as far as they are still kept, as strings in a JSON object, and the
   * violations among those that are not.
   */
  byte[] since(long number) throws IOException {
    List<String> news = new ArrayList<>();
    List<String> missed;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (JsonWriter json = new JsonWriter(out)) {
      json.writeStartObject();
      json.writeBooleanField("followed", followed);
      synchronized (this) {
        for (long line = Math.max(Math.max(0, number), count - KEPT); line < count; line++) {
          news.add(lines[(int) (line % KEPT)]);
        }
        missed = number < count - KEPT ? List.copyOf(violations.values()) : List.of();
        json.writeNumberField("next", count);
        json.writeBooleanField("ended", ended);
      }
      json.writeStringsField("missed", missed);
      json.writeStringsField("lines", news);
      json.writeEndObject();
    }
    return out.toByteArray();
  }
}
