package dev.verge.runner.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verge.Log;
import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.VergeException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes numbered runs as CSV or JSON Lines, in a form that {@code --key run} reads back. */
public final class RunWriter {
  private final OutputStream out;
  private final List<Signal> signals;
  private final @Nullable JsonWriter json;
  private boolean headed;

  public RunWriter(OutputStream out, List<Signal> signals, boolean json) throws IOException {
    if (signals.stream().anyMatch(signal -> signal.name().equals("run"))) {
      throw new VergeException("an input is called 'run', like the column that numbers the runs");
    }
    this.out = new BufferedOutputStream(out, 1 << 16);
    this.signals = signals.stream().filter(signal -> !signal.name().equals("time")).toList();
    this.json = json ? new JsonWriter(out) : null;
  }

  public void write(int run, Log log) {
    try {
      for (int row = 0; row < log.size(); row++) {
        if (json == null) {
          writeCsv(run, log, row);
        } else {
          writeJson(json, run, log, row);
        }
      }
      (json == null ? out : json).flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void writeCsv(int run, Log log, int row) throws IOException {
    StringBuilder line = new StringBuilder();
    if (!headed) {
      headed = true;
      line.append("run,time");
      signals.forEach(signal -> line.append(',').append(CsvText.quote(signal.name())));
      line.append('\n');
    }
    line.append(run).append(',').append(ValueFormat.seconds(log.times()[row]));
    for (Signal signal : signals) {
      Object value = value(signal, log, row);
      line.append(',')
          .append(value == null ? "" : value instanceof String text ? CsvText.quote(text) : value);
    }
    out.write(line.append('\n').toString().getBytes(UTF_8));
  }

  private void writeJson(JsonWriter json, int run, Log log, int row) throws IOException {
    json.writeStartObject();
    json.writeNumberField("run", run);
    json.writeTimeField("time", log.times()[row]);
    for (Signal signal : signals) {
      Object value = value(signal, log, row);
      if (value != null) {
        json.writeFieldName(signal.name());
        json.writeExact(value instanceof Double real && real.isNaN() ? "NaN" : value);
      }
    }
    json.writeEndObject();
    json.writeRaw('\n');
  }

  /** Null where the row has no new value, and NaN where it is not known. */
  private static @Nullable Object value(Signal signal, Log log, int row) {
    Log.Column column = Objects.requireNonNull(log.columns().get(signal.name()));
    Object value =
        switch (column) {
          case Log.Reals it when signal.type() != Type.REAL && !Double.isNaN(it.values()[row]) ->
              it.values()[row] != 0;
          case Log.Reals it -> it.values()[row];
          case Log.Integers it ->
              it.values()[row] == Log.Integers.UNKNOWN ? null : it.values()[row];
          case Log.Rationals it -> it.values()[row];
          case Log.Texts it -> it.values()[row];
          case Log.Frames unused ->
              throw new VergeException(
                  "the set of objects '" + signal.name() + "' cannot be lifted");
        };
    return column.has(row) ? Objects.requireNonNullElse(value, Double.NaN) : null;
  }
}
