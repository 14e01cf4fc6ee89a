package dev.verge.runner.report;

import java.util.regex.Pattern;

/** Writes users' text as a field of CSV that no spreadsheet runs as a formula. */
public final class CsvText {
  /** Where the list separator is a semicolon, a cell also starts after one, or after a line end. */
  private static final Pattern FORMULA =
      Pattern.compile("^(?=[\t\r])|(?:^|(?<=[;\t\r\n]))(?=[ \"]*+[=+\\-@])");

  private static final Pattern PLAIN = Pattern.compile("\\w+");

  private CsvText() {}

  /** The field, with an apostrophe before whatever starts like a formula. */
  public static String quote(String text) {
    return PLAIN.matcher(text).matches()
        ? text
        : '"' + FORMULA.matcher(text).replaceAll("'").replace("\"", "\"\"") + '"';
  }
}
