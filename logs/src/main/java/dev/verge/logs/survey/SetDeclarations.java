package dev.verge.logs.survey;

import dev.verge.Type;
import dev.verge.lang.text.Spelling;
import dev.verge.logs.LogSurvey;
import dev.verge.logs.values.ColumnHeading;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the sets of objects in a log, and writes the statement that declares each. */
public final class SetDeclarations {
  private static final int MOST_FIELDS = 12;
  private static final int MOST_SETS = 8;

  /** An array of fewer numbers is more likely a vector than a set. */
  private static final int MANY_NUMBERS = 16;

  private static final Pattern ELEMENT = Pattern.compile("([^\\[]+)\\[0](?:/([^\\[]+))?");
  private static final Pattern IDENTITY =
      Pattern.compile(
          "(?i)((track(ing)?|obj(ect)?|veh(icle)?|car|agent|actor|target|obstacle|ped(estrian)?)[ _-]?)?(uu)?id(/value)?");

  private SetDeclarations() {}

  /** The declarations, to paste into a specification. */
  public static List<String> of(LogSurvey survey) {
    Map<String, List<LogSurvey.Entry>> arrays = new LinkedHashMap<>();
    for (LogSurvey.Entry entry : survey.signals()) {
      Matcher element = ELEMENT.matcher(entry.name());
      if (element.matches() && entry.values() > entry.unknown()) {
        arrays.computeIfAbsent(element.group(1), unused -> new ArrayList<>()).add(entry);
      }
    }
    List<String> declarations = new ArrayList<>();
    if (survey.timeColumn() != null) {
      List<LogSurvey.Entry> columns = outsideArrays(survey.signals());
      tableIdentity(columns)
          .ifPresent(id -> declarations.add(declare("tracks", "", id, columns, "")));
    }
    arrays.forEach(
        (array, parts) -> {
          String name = shortest(array, List.copyOf(arrays.keySet()));
          String from = " from " + Spelling.text(array);
          if (!parts.getFirst().name().endsWith("]")) {
            String prefix = array + "[0]/";
            declarations.add(
                declare(name, from, identity(parts, prefix).orElse(null), parts, prefix));
          } else if (isLong(array, survey)) {
            declarations.add("objects " + name + from);
          }
        });
    return declarations.stream().limit(MOST_SETS).toList();
  }

  /** The column that says which object a row is about, if there seems to be one. */
  static Optional<LogSurvey.Entry> tableIdentity(List<LogSurvey.Entry> signals) {
    return identity(outsideArrays(signals), "").filter(SetDeclarations::namesSeveral);
  }

  private static List<LogSurvey.Entry> outsideArrays(List<LogSurvey.Entry> signals) {
    return signals.stream().filter(it -> !it.name().contains("[0]")).toList();
  }

  /** Whether a column has several values, and does not merely number the rows. */
  private static boolean namesSeveral(LogSurvey.Entry column) {
    return column.texts().size() > 1
        || (column.min() < column.max()
            && column.max() - column.min() + 1 != (double) column.values());
  }

  private static boolean isLong(String array, LogSurvey survey) {
    return survey.signals().stream()
        .anyMatch(
            it ->
                it.name().equals(array + "[" + (MANY_NUMBERS - 1) + "]")
                    || (it.name().equals(array + "/length") && it.max() >= MANY_NUMBERS));
  }

  private static Optional<LogSurvey.Entry> identity(List<LogSurvey.Entry> parts, String prefix) {
    return parts.stream()
        .filter(it -> IDENTITY.matcher(it.name().substring(prefix.length())).matches())
        .findFirst();
  }

  /** Fields with a type come first, since a type applies to the bare names before it too. */
  private static String declare(
      String name,
      String from,
      LogSurvey.@Nullable Entry identity,
      List<LogSurvey.Entry> parts,
      String prefix) {
    List<String> paths =
        parts.stream()
            .filter(it -> !it.equals(identity) && !isLengthOfArray(it))
            .map(it -> it.name().substring(prefix.length()))
            .toList();
    List<String> typed = new ArrayList<>();
    List<String> plain = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (LogSurvey.Entry part : parts) {
      String path = part.name().substring(prefix.length());
      if (paths.contains(path)
          && !part.equals(identity)
          && typed.size() + plain.size() < MOST_FIELDS) {
        String field = shortest(path, paths);
        String type =
            part.type() == Type.TEXT || part.type() == Type.BOOL ? ": " + part.type().label() : "";
        if (taken.add(field)) {
          (type.isEmpty() ? plain : typed)
              .add(field + type + (field.equals(path) ? "" : " from " + Spelling.text(path)));
        }
      }
    }
    typed.addAll(plain);
    String by =
        identity == null ? "" : " by " + Spelling.text(identity.name().substring(prefix.length()));
    return "objects " + name + from + by + " { " + String.join(", ", typed) + " }";
  }

  private static boolean isLengthOfArray(LogSurvey.Entry entry) {
    return entry.name().endsWith("/length") && entry.type() == Type.INT;
  }

  /** The fewest last steps of a path that no other path ends in, as one word. */
  private static String shortest(String path, List<String> paths) {
    int start = path.lastIndexOf('/');
    while (start > 0) {
      String end = path.substring(start);
      if (paths.stream().filter(other -> ("/" + other).endsWith(end)).count() == 1) {
        break;
      }
      start = path.lastIndexOf('/', start - 1);
    }
    return word(ColumnHeading.of(path.substring(start + 1)).base());
  }

  private static String word(String text) {
    String word = text.replaceAll("[^A-Za-z0-9]+", "_").replaceAll("^_|_$", "");
    return word.isEmpty() ? "value" : Character.isDigit(word.charAt(0)) ? "n" + word : word;
  }
}
