package dev.verge.runner.evidence;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.verge.VergeException;
import dev.verge.runner.report.IoMessages;
import dev.verge.runner.report.RequirementOutcome;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a {@link Baseline} as a stream, so that episodes and series take no memory. */
public final class BaselineReader {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();
  private static final Set<String> FIGURES = Set.of("margin", "margin_hops", "robustness", "hops");

  @FunctionalInterface
  private interface FieldReader {
    /** Reads the value at which the parser stands, or leaves it to be skipped. */
    void read(String name) throws IOException;
  }

  @FunctionalInterface
  private interface ElementReader {
    void read() throws IOException;
  }

  private final JsonParser json;
  private final List<Baseline.Run> runs = new ArrayList<>();
  private boolean several;
  private boolean byRobustness;
  private @Nullable LogFolder folder;
  private @Nullable Provenance provenance;

  private BaselineReader(JsonParser json) {
    this.json = json;
  }

  /**
   * Reads what {@code verge check --json} printed, in this release or an earlier one.
   *
   * @throws VergeException if the file is anything else, or has no result
   */
  public static Baseline read(Path file) {
    String advice = ". A baseline is what 'verge check --json' printed";
    try (JsonParser json = FACTORY.createParser(Files.newInputStream(file))) {
      if (json.nextToken() == null) {
        throw new VergeException(
            file + " is empty" + advice + ", and the new report must go to another file");
      }
      BaselineReader reader = new BaselineReader(json);
      reader.run("", "");
      reader.expect(json.nextToken() == null, "the end of the file");
      if (reader.runs.isEmpty()) {
        throw new VergeException(file + " has no result of any requirement" + advice);
      }
      return new Baseline(
          file.toString(),
          reader.runs,
          reader.several,
          reader.byRobustness,
          reader.folder,
          reader.provenance);
    } catch (JsonProcessingException e) {
      String cause = e.getOriginalMessage();
      boolean cut = e instanceof JsonEOFException || cause.startsWith("Unexpected end-of-input");
      String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
      throw new VergeException(file + line + ": " + (cut ? "it is cut short" : cause) + advice, e);
    } catch (IOException e) {
      throw new VergeException(file + ": " + IoMessages.of(e), e);
    }
  }

  /** An object that is a run, or that holds runs under "logs" or "keys". */
  private void run(String log, String key) throws IOException {
    Map<String, MatrixCell> cells = new LinkedHashMap<>();
    List<String> reasons = new ArrayList<>();
    long[] nanos = {0};
    fields(
        field -> {
          switch (field) {
            case "logs" -> {
              several = true;
              fields(name -> run(name, ""));
            }
            case "keys" -> fields(name -> run(log, name));
            case "requirements" -> fields(name -> cells.put(name, cell()));
            case "reasons" -> elements(() -> reasons.add(text()));
            case "judged" -> judged();
            default -> nanos[0] += towardsLength(field);
          }
        });
    if (byRobustness) {
      cells.replaceAll((name, cell) -> withReasons(name, cell, reasons));
    }
    if (!cells.isEmpty()) {
      runs.add(new Baseline.Run(log, key, nanos[0], cells));
    }
  }

  private MatrixCell cell() throws IOException {
    Map<String, Double> figures = new HashMap<>();
    Map<String, String> words = new HashMap<>();
    long[] episodesAndNanos = new long[2];
    fields(
        field -> {
          if (FIGURES.contains(field)) {
            figures.put(field, real());
          } else if (field.equals("episodes")) {
            elements(
                () -> {
                  episodesAndNanos[0]++;
                  fields(part -> episodesAndNanos[1] += towardsLength(part));
                });
          } else if (json.currentToken().isScalarValue()) {
            words.put(field, json.getText());
          }
        });
    expect(words.containsKey("verdict") && figures.containsKey("robustness"), "a result");
    boolean old = !figures.containsKey("margin");
    expect(old == byRobustness || runs.isEmpty(), "results of one release");
    byRobustness |= old;
    return new MatrixCell(
        outcome(words),
        Objects.requireNonNull(figures.get(old ? "robustness" : "margin")),
        figures.getOrDefault(old ? "hops" : "margin_hops", 0.0),
        episodesAndNanos[0],
        episodesAndNanos[1]);
  }

  private RequirementOutcome outcome(Map<String, String> words) throws IOException {
    String stored = words.get("outcome");
    for (RequirementOutcome outcome : RequirementOutcome.values()) {
      if (outcome.label().equals(stored)) {
        return outcome;
      }
    }
    expect(stored == null, "an outcome such as 'passed'");
    return switch (String.valueOf(words.get("verdict"))) {
      case "violated" -> RequirementOutcome.VIOLATED;
      case "unknown" -> RequirementOutcome.INCONCLUSIVE;
      default ->
          "true".equals(words.get("vacuous"))
              ? RequirementOutcome.UNTESTED
              : RequirementOutcome.PASSED;
    };
  }

  /** The first release stored no outcome. Only a run's reasons tell of these two. */
  private static MatrixCell withReasons(String name, MatrixCell cell, List<String> reasons) {
    if (cell.outcome().compareTo(RequirementOutcome.UNTESTED) < 0) {
      return cell;
    }
    String open = "the run ends before " + name + " is settled (";
    String empty = " in " + name;
    RequirementOutcome outcome =
        reasons.stream().anyMatch(it -> it.startsWith("no sample ever") && it.endsWith(empty))
            ? RequirementOutcome.INCONCLUSIVE
            : reasons.stream().anyMatch(it -> it.startsWith(open))
                ? RequirementOutcome.OPEN
                : cell.outcome();
    return new MatrixCell(
        outcome, cell.margin(), cell.hops(), cell.episodes(), cell.nanosViolated());
  }

  /** What a field adds to the nanoseconds from its object's start to its end. */
  private long towardsLength(String field) throws IOException {
    if (!field.equals("start") && !field.equals("end")) {
      return 0;
    }
    expect(json.currentToken().isNumeric() && Math.abs(json.getDoubleValue()) < 1e10, "a time");
    boolean zero = Math.abs(json.getDoubleValue()) < 1e-10;
    long nanos = zero ? 0 : new BigDecimal(json.getText()).movePointRight(9).longValue();
    return field.equals("end") ? nanos : -nanos;
  }

  private void judged() throws IOException {
    Map<String, String> words = new HashMap<>();
    List<String> options = new ArrayList<>();
    Map<String, String> constants = new LinkedHashMap<>();
    List<String> leftOut = new ArrayList<>();
    List<HashedFile> files = new ArrayList<>();
    fields(
        field -> {
          switch (field) {
            case "verge" -> words.put(field, text());
            case "folder" -> folder = LogFolder.parse(text());
            case "options" -> elements(() -> options.add(text()));
            case "constants" -> fields(name -> constants.put(name, text()));
            case "left_out" -> elements(() -> leftOut.add(text()));
            case "files" -> elements(() -> files.add(file()));
            default -> {}
          }
        });
    provenance =
        new Provenance(words.getOrDefault("verge", ""), options, constants, leftOut, files);
  }

  private HashedFile file() throws IOException {
    Map<String, @Nullable String> words = new HashMap<>();
    fields(field -> words.put(field, json.getValueAsString()));
    return new HashedFile(
        String.valueOf(words.get("role")), String.valueOf(words.get("name")), words.get("sha256"));
  }

  private double real() throws IOException {
    if (json.currentToken().isNumeric()) {
      return json.getDoubleValue() + 0.0;
    } else if (json.currentToken() == JsonToken.VALUE_NULL) {
      return Double.NaN;
    }
    expect(json.getText().matches("-?inf"), "a number");
    return json.getText().equals("inf") ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
  }

  private String text() throws IOException {
    expect(json.currentToken() == JsonToken.VALUE_STRING, "text");
    return json.getText();
  }

  private void fields(FieldReader reader) throws IOException {
    expect(json.currentToken() == JsonToken.START_OBJECT, "an object");
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      json.nextToken();
      reader.read(name);
      json.skipChildren();
    }
  }

  private void elements(ElementReader reader) throws IOException {
    expect(json.currentToken() == JsonToken.START_ARRAY, "an array");
    while (json.nextToken() != JsonToken.END_ARRAY) {
      reader.read();
    }
  }

  private void expect(boolean found, String what) throws JsonParseException {
    if (!found) {
      String place = json.getParsingContext().pathAsPointer().toString();
      throw new JsonParseException(
          json, "expected " + what + (place.isEmpty() ? "" : " at " + place));
    }
  }
}
