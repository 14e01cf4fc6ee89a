package dev.verge.studio.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;

/** The latest lines of a running {@code verge watch --json}. Reading them never holds it up. */
public final class Feed {
  private static final int KEPT = 20_000;

  private final String[] lines = new String[KEPT];
  private final boolean followed;
  private long count;
  private boolean ended;

  private Feed(boolean followed) {
    this.followed = followed;
  }

  /** For a studio that follows nothing. */
  public static Feed none() {
    return new Feed(false);
  }

  /** Reads the stream from now on, on a thread of its own. */
  public static Feed of(InputStream stream) {
    Feed feed = new Feed(true);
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
    lines[(int) (count++ % KEPT)] = line;
  }

  private synchronized void end() {
    ended = true;
  }

  /** The lines from a number on, as far as they are still kept, as strings in a JSON object. */
  byte[] since(long number) throws IOException {
    List<String> news = new ArrayList<>();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
      json.writeStartObject();
      json.writeBooleanField("followed", followed);
      synchronized (this) {
        for (long line = Math.max(Math.max(0, number), count - KEPT); line < count; line++) {
          news.add(lines[(int) (line % KEPT)]);
        }
        json.writeNumberField("next", count);
        json.writeBooleanField("ended", ended);
      }
      json.writeFieldName("lines");
      json.writeArray(news.toArray(String[]::new), 0, news.size());
      json.writeEndObject();
    }
    return out.toByteArray();
  }
}
