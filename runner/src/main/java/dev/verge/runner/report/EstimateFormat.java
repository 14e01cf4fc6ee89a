package dev.verge.runner.report;

import dev.verge.Estimate;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** A probability in words, and in JSON. */
final class EstimateFormat {

  private EstimateFormat() {}

  /** Adds its fields to an object. */
  static void write(Estimate estimate, JsonWriter json) throws IOException {
    json.writeRealField("probability", estimate.probability());
    json.writeFieldName("interval");
    json.writeArray(new double[] {estimate.low(), estimate.high()}, 0, 2);
    json.writeFieldName("holds");
    json.writeExact(estimate.holds().orElse(null));
    json.writeRealField("confidence", estimate.confidence());
    json.writeStringField("method", estimate.method().label());
    json.writeNumberField("runs", estimate.runs());
  }

  static void writeLosses(Estimate estimate, JsonWriter json) throws IOException {
    json.writeEach(
        "losses",
        estimate.losses(),
        loss -> {
          json.writeTimeField("start", loss.start());
          json.writeTimeField("end", loss.end());
          json.writeRealField("probability", loss.probability());
        });
  }

  /** The figure alone, or the interval if missing data leaves no figure. */
  static String brief(Estimate estimate) {
    return Double.isNaN(estimate.probability())
        ? interval(estimate)
        : figure(estimate.probability());
  }

  /** The lines of a text report. */
  static List<String> lines(Estimate estimate, ValueFormat figures) {
    List<String> lines = new ArrayList<>();
    lines.add("Probability " + brief(estimate) + basis(estimate) + ".");
    if (Double.isNaN(estimate.probability())) {
      lines.add("Missing data widens it: the interval spans every value that it could have had.");
    } else if (estimate.holds().isEmpty()) {
      lines.add("The threshold lies inside the interval; --runs can set a larger number of runs.");
    }
    for (Estimate.Loss loss : estimate.losses()) {
      String start = figures.time(loss.start());
      String when =
          loss.end() == loss.start()
              ? "at " + start
              : "from " + start + " to " + figures.time(loss.end());
      lines.add("Lost " + figure(loss.probability()) + " " + when + ".");
    }
    return lines;
  }

  private static String basis(Estimate estimate) {
    String method =
        switch (estimate.method()) {
          case EXACT -> "calculated exactly";
          case SEQUENTIAL -> "by sequential sampling";
          case FIXED_SIZE -> "by a sample of fixed size";
          case IMPORTANCE_SAMPLING -> "by importance sampling";
          case SPLITTING -> "by multilevel splitting";
        };
    if (estimate.method() == Estimate.Method.EXACT) {
      return ", " + method;
    }
    String range = Double.isNaN(estimate.probability()) ? "" : interval(estimate) + " ";
    String about = estimate.method() == Estimate.Method.SPLITTING ? "about " : "";
    String percent = BigDecimal.valueOf(estimate.confidence()).movePointRight(2).toPlainString();
    return " (%sat %s%s%% confidence), %s: %s"
        .formatted(range, about, percent, method, ValueFormat.count(estimate.runs(), "run"));
  }

  private static String interval(Estimate estimate) {
    return figure(estimate.low()) + " to " + figure(estimate.high());
  }

  /** Near 1 it is the rest that needs the digits. */
  private static String figure(double probability) {
    return probability > 0.999 && probability < 1
        ? "1 - " + ValueFormat.number(1 - probability)
        : ValueFormat.number(probability);
  }
}
