package dev.verge.lang.syntax;

import static dev.verge.lang.syntax.VergeParser.*;

import dev.verge.lang.text.NameSuggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Stops the parser at the first fault, and says it in plain words. */
final class SyntaxErrors extends DefaultErrorStrategy {
  private static final String REQUIREMENT = "; a requirement is written 'require NAME: FORMULA'";

  static final String OPEN_TERM =
      "the window of a term is written with square brackets; an open end is turned outwards, as in mean]0, 5[(x)";

  static final String IN_EXAMPLE =
      "each line of an example is a row of its table, as in | 0 | 1.5 |, or begins with 'expect',"
          + " 'set', 'log' or 'context'; the '}' at its end has a line of its own";

  private final SourceText source;

  SyntaxErrors(SourceText source) {
    this.source = source;
  }

  static String stray(String character) {
    return switch (character) {
      case "\"", "“", "”", "„" -> "this text has no closing quote on its line";
      case "`" -> "this name is empty, or has no closing backtick on its line";
      case "‘" -> "text takes double quotes";
      case "\0" -> "the file holds a NUL character; save it in the UTF-8 encoding";
      default -> {
        int code = character.codePointAt(0);
        yield "unexpected character "
            + (code > ' ' && code < 127 ? "'" + character + "'" : String.format("U+%04X", code))
            + "; a name that holds it needs backticks";
      }
    };
  }

  static String mismatch(Token opener, SourcePosition at, Token closer) {
    return "this '%s' does not close the '%s' at %s%s"
        .formatted(
            closer.getText(),
            opener.getText(),
            at,
            opener.getType() == OPEN && closer.getType() == CLOSE_WINDOW ? "; " + OPEN_TERM : "");
  }

  @Override
  public void sync(Parser parser) {}

  @Override
  public Token recoverInline(Parser parser) {
    throw new InputMismatchException(parser);
  }

  @Override
  public void reportError(Parser parser, RecognitionException fault) {
    Token found = fault.getOffendingToken();
    int index = found.getTokenIndex();
    Token before = index > 0 ? parser.getTokenStream().get(index - 1) : null;
    boolean further = fault instanceof NoViableAltException e && !e.getStartToken().equals(found);
    IntervalSet expected = further ? new IntervalSet() : fault.getExpectedTokens();
    boolean laterLine = before != null && found.getLine() > before.getLine();
    boolean statement = TokenList.beginsStatement(found.getType()) || found.getType() == EXAMPLE;
    String wanted = wanted(expected, before == null || laterLine);
    // What is missing at the end of a statement is reported there, and not on the next line.
    if (before != null && (found.getType() == Token.EOF || (laterLine && statement))) {
      throw new SourcePosition(source, before.getStopIndex() + 1)
          .error(
              (wanted.isEmpty() ? "something is missing" : "expected " + wanted)
                  + " after "
                  + quoted(before));
    }
    String hint = predictionHint(parser, found).orElseGet(() -> hint(found, before, expected));
    String cause =
        wanted.isEmpty()
            ? "unexpected " + quoted(found)
            : "expected " + wanted + ", but found " + quoted(found);
    throw new SourcePosition(source, Math.max(0, found.getStartIndex()))
        .error(
            cause
                + (hint.isEmpty()
                        && (lacksName(parser, before)
                            || (laterLine && expected.contains(Token.EOF)))
                    ? REQUIREMENT
                    : hint));
  }

  /** Whether a formula seems to stand where a statement, or a requirement's name, should. */
  private static boolean lacksName(Parser parser, @Nullable Token before) {
    return before == null
        || (parser.getContext() instanceof VergeParser.RequirementContext it && it.COLON() == null);
  }

  private static String wanted(IntervalSet expected, boolean lineStart) {
    if (expected.contains(Token.EOF)) {
      return lineStart ? "a statement" : "an operator or a new statement";
    } else if (expected.contains(OPEN_BAR)) {
      return "a term or a formula";
    } else if (expected.contains(NAME)) {
      return "a name";
    }
    List<String> words = new ArrayList<>();
    for (int type : expected.toList()) {
      words.add(
          switch (type) {
            case STRING -> "text in double quotes";
            case NUMBER -> "a number";
            case ARROW -> "'->'";
            case TIMES -> "'*'";
            case CLOSE_BAR -> "'|'";
            case VergeParser.RANGE -> "'..'";
            case THEN -> "'then'";
            case ELSE -> "'else'";
            case VergeParser.IN -> "'in'";
            case VergeParser.WHERE -> "'where'";
            default -> VOCABULARY.getDisplayName(type);
          });
    }
    return String.join(" or ", words);
  }

  private static Optional<String> predictionHint(Parser parser, Token found) {
    if (parser.getContext() instanceof VergeParser.SearchContext) {
      return Optional.of("; a search is written greatest(u in -8 .. 2: CONDITION)");
    }
    return parser.getContext() instanceof VergeParser.EquationContext
            || (found.getType() == NAME && found.getText().matches("dynamics?"))
        ? Optional.of("; dynamics are written dynamics every 100ms { x' = x + v * dt }")
        : Optional.empty();
  }

  private static String hint(Token found, @Nullable Token before, IntervalSet expected) {
    String text = found.getText();
    int type = found.getType();
    if (type == ASSIGN && !expected.contains(NAME)) {
      return expected.contains(COLON) && before != null && TokenList.isName(before.getType())
          ? "; a requirement's name takes ':', and equality is '=='"
          : "; equality is '=='";
    } else if (type == IF) {
      return "; 'if' binds loosest, so put brackets around it: (if p then a else b)";
    } else if (before != null && before.getType() == NAME && before.getText().equals("if")) {
      return "; a choice is written 'if p then a else b'";
    } else if (type == PRIME) {
      return "; text takes double quotes";
    } else if (type == DIVIDE && (before == null || expected.contains(OPEN_BAR))) {
      Interval next = Interval.of(found.getStopIndex() + 1, found.getStopIndex() + 1);
      return found.getInputStream().getText(next).matches("\\w")
          ? "; a name with a slash needs backticks"
          : "; a comment starts with '#'";
    } else if (text.equals("<>")) {
      return "; 'not equal' is '!='";
    } else if (type == TIMES && before != null && before.getType() == TIMES) {
      return "; a power is written with '^'";
    } else if (type == COMMA && before != null && before.getType() == NUMBER) {
      return "; a decimal takes a point, and a window square brackets; one that is open at both ends is written ]0, 2[";
    } else if (text.equals("]") && expected.contains(COMMA)) {
      return "; a window has two ends, as in [0, 5], and a name with an index needs backticks";
    } else if (before != null && before.getText().matches("[GFXHOY]{2,}")) {
      return "; put a space between operator letters";
    } else if (text.matches("AND|OR|IMPLIES|UNTIL|SINCE")) {
      return "; the word is written in lower case";
    } else if (text.equals("prev") && expected.contains(NAME)) {
      return "; it takes a formula. For a number, x' is the next value and ago(x, 1s) an earlier one";
    } else if (text.equals("xor")) {
      return "; 'exactly one of two' is written (a) != (b)";
    } else if (type == NAME && expected.contains(Token.EOF)) {
      List<String> words = new ArrayList<>(List.of("and", "or", "implies", "until", "since"));
      for (int word = INPUT; word <= NOISE; word++) {
        words.add(VOCABULARY.getLiteralName(word).replace("'", ""));
      }
      return NameSuggestions.suggestion(text, words);
    } else if (expected.contains(NAME) && type != Token.EOF && Character.isLetter(text.charAt(0))) {
      return "; the word is reserved, so as a name it needs backticks";
    }
    return "";
  }

  private static String quoted(Token token) {
    String text = token.getText();
    return token.getType() == Token.EOF
        ? "nothing"
        : "'" + (text.length() > 40 ? text.substring(0, 40) + "..." : text) + "'";
  }
}
