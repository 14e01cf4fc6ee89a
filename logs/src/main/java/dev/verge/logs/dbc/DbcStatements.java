package dev.verge.logs.dbc;

import dev.verge.logs.values.Fault;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The statements and tokens of a DBC file. Files that were edited by hand often lack semicolons, so
 * a statement also ends where a line starts with a keyword.
 */
final class DbcStatements {
  private static final Set<String> KEYWORDS =
      Set.copyOf(
          List.of(
              """
              VERSION NS_ NS_DESC_ BS_ BU_ BO_ SG_ EV_ CM_ BA_DEF_ BA_ VAL_ CAT_DEF_ CAT_ FILTER \
              BA_DEF_DEF_ EV_DATA_ ENVVAR_DATA_ SGTYPE_ SGTYPE_VAL_ BA_DEF_SGTYPE_ BA_SGTYPE_ \
              SIG_TYPE_REF_ VAL_TABLE_ SIG_GROUP_ SIG_VALTYPE_ SIGTYPE_VALTYPE_ BO_TX_BU_ \
              BA_DEF_REL_ BA_REL_ BA_DEF_DEF_REL_ BU_SG_REL_ BU_EV_REL_ BU_BO_REL_ SG_MUL_VAL_\
              """
                  .split(" ", -1)));
  private static final String PUNCTUATION = ":;,|@()[]\"";
  private static final Pattern DIGITS = Pattern.compile("[0-9]{1,18}");
  private static final int LONGEST_WORD = 1_000;

  /** The start of a line that bears on decoding, and that prose would hardly have. */
  private static final Pattern STATEMENT =
      Pattern.compile(
          "[ \\t]*+(?:(?:BO_|VAL_|SIG_VALTYPE_|SG_MUL_VAL_) ++\\d|BA_(?:DEF_)*+ ++(?:BO_ ++)?\"|SG_ [^\\n@]*+@[01]|VAL_TABLE_ )");

  private final String text;
  private final Matcher statements;
  private int at;
  private int start;

  /** Takes text whose lines end in line feeds. */
  DbcStatements(String text) {
    this.text = text;
    statements = STATEMENT.matcher(text);
  }

  /** The line on which the present statement starts. */
  long line() {
    return 1 + text.chars().limit(start).filter(letter -> letter == '\n').count();
  }

  /** Skips what is left of this statement, and returns the next one's keyword; empty at the end. */
  String next() {
    while (start < at && hasToken()) {
      skipToken();
    }
    while (skipSpace() && text.charAt(at) == ';') {
      at++;
    }
    start = at;
    String keyword = text.substring(at, wordEnd(at));
    if (at < text.length() && !KEYWORDS.contains(keyword)) {
      throw unexpected("a keyword of DBC files, such as BO_ or SG_,");
    }
    at += keyword.length();
    return keyword;
  }

  /** Whether the statement has more. */
  boolean hasToken() {
    int from = at;
    if (!skipSpace() || text.charAt(at) == ';') {
      return false;
    }
    if (startsStatement(from, at)) {
      at = from;
      return false;
    }
    return true;
  }

  /** Whether the next token starts with a character. */
  boolean sees(char first) {
    return hasToken() && text.charAt(at) == first;
  }

  /** Moves past a mark, if it is next. */
  boolean takes(char mark) {
    boolean seen = sees(mark);
    at += seen ? 1 : 0;
    return seen;
  }

  void expect(char mark) {
    if (!takes(mark)) {
      throw unexpected("'" + mark + "'");
    }
  }

  /** A name, or a number as it is spelled. */
  String word(String what) {
    if (!hasToken() || wordEnd(at) == at || wordEnd(at) - at > LONGEST_WORD) {
      throw unexpected(what);
    }
    int from = at;
    at = wordEnd(at);
    return text.substring(from, at);
  }

  double number(String what) {
    String word = word(what);
    try {
      return new BigDecimal(word).doubleValue();
    } catch (NumberFormatException e) {
      throw new Fault(what + " is " + Fault.quote(word) + ", which is not a number");
    }
  }

  /** A whole number from 0 to a limit. */
  long whole(String what, long most) {
    return whole(word(what), what, most);
  }

  static long whole(String word, String what, long most) {
    if (!DIGITS.matcher(word).matches() || Long.parseLong(word) > most) {
      throw new Fault(
          what + " is " + Fault.quote(word) + ", and must be a whole number up to " + most);
    }
    return Long.parseLong(word);
  }

  /** A text in quotes. */
  String string(String what) {
    if (!takes('"')) {
      throw unexpected(what + " in quotes");
    }
    int from = at;
    for (; at < text.length(); at++) {
      if (text.charAt(at) == '"' && (text.charAt(at - 1) != '\\' || endsStatement(at + 1))) {
        return text.substring(from, at++).replace("\\\"", "\"");
      }
    }
    throw new Fault("a quote never closes");
  }

  /** Moves past a comment's text, in which people leave quotes of their own. */
  void skipComment() {
    while (hasToken() && !sees('"')) {
      skipToken();
    }
    if (!takes('"')) {
      return;
    }
    for (; at < text.length(); at++) {
      if (text.charAt(at) == '"' && endsStatement(at + 1)) {
        at++;
        return;
      }
      // A comment must not swallow the statements after it, such as a value table.
      if (text.charAt(at) == '\n' && statements.region(at + 1, text.length()).lookingAt()) {
        break;
      }
    }
    throw new Fault("the comment does not end in a quote and a semicolon");
  }

  /** Whether only a semicolon lies between a position and the next statement. */
  private boolean endsStatement(int position) {
    int next = spaceEnd(position);
    if (next < text.length() && text.charAt(next) == ';') {
      next = spaceEnd(next + 1);
      return next == text.length() || text.charAt(next) == ';' || isKeyword(next);
    }
    return next == text.length() || startsStatement(position, next);
  }

  private boolean startsStatement(int spaceFrom, int word) {
    for (int position = spaceFrom; position < word; position++) {
      if (text.charAt(position) == '\n') {
        return isKeyword(word);
      }
    }
    return false;
  }

  private boolean isKeyword(int position) {
    return KEYWORDS.contains(text.substring(position, wordEnd(position)));
  }

  private void skipToken() {
    if (sees('"')) {
      string("a text");
    } else {
      at = Math.max(at + 1, wordEnd(at));
    }
  }

  private boolean skipSpace() {
    at = spaceEnd(at);
    return at < text.length();
  }

  /** Comments that start with two slashes count as space. */
  private int spaceEnd(int from) {
    int end = from;
    while (end < text.length()) {
      if (text.startsWith("//", end)) {
        end = text.indexOf('\n', end);
        end = end < 0 ? text.length() : end;
      } else if (isSpace(text.charAt(end))) {
        end++;
      } else {
        break;
      }
    }
    return end;
  }

  private int wordEnd(int from) {
    int end = from;
    while (end < text.length()
        && !isSpace(text.charAt(end))
        && PUNCTUATION.indexOf(text.charAt(end)) < 0) {
      end++;
    }
    return end;
  }

  private static boolean isSpace(char letter) {
    return letter <= ' ' || Character.isSpaceChar(letter);
  }

  private Fault unexpected(String what) {
    return new Fault(
        "expected "
            + what
            + (hasToken()
                ? " but found " + Fault.quote(text.substring(at, Math.max(at + 1, wordEnd(at))))
                : " but the statement ends"));
  }
}
