package dev.verge.lang.syntax;

import static dev.verge.lang.syntax.VergeParser.*;

import dev.verge.Rational;
import dev.verge.VergeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads the lines of {@code example} blocks, which compiling passes over. */
public final class ExampleParser {
  private static final String SPACE = "[\\s\\h\\u200B-\\u200D\\u2060]";
  private static final Pattern INDENT = Pattern.compile(SPACE + "*+");
  private static final Pattern OUTER_SPACE =
      Pattern.compile("^" + SPACE + "++|(?<!" + SPACE + ")" + SPACE + "++$");

  /** A cell and the bar after it. In double quotes it may hold a bar. */
  private static final Pattern CELL = Pattern.compile("\\G((?:\\h*+\"[^\"]*+\")*+[^|]*+)\\|");

  private static final String FORMS =
      "expected 'expect REQUIREMENT OUTCOME [at TIME] [margin NUMBER]', 'expect action"
          + " NAME[(VALUE, ...)] [at TIME]' or 'expect no action NAME'";

  private final Map<String, String> constants = new LinkedHashMap<>();
  private final List<Example.Row> table = new ArrayList<>();
  private final List<String> logs = new ArrayList<>();
  private final List<Example.Expectation> expectations = new ArrayList<>();
  private @Nullable String context;

  /** The line that is being read: its place, its tokens, and the next of those. */
  private SourcePosition at;

  private List<? extends Token> words = List.of();
  private int next;

  private ExampleParser(SourcePosition at) {
    this.at = at;
  }

  /** The examples that stand in a text itself, and not in its imports. */
  public static List<Example> examples(SourceText source) {
    List<Example> examples = new ArrayList<>();
    Set<String> names = new HashSet<>();
    TokenList tokens = new TokenList(source);
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.type(i) == EXAMPLE) {
        Example example = new ExampleParser(tokens.at(tokens.get(i))).example(tokens.get(i));
        if (!names.add(example.name())) {
          throw example.at().error("another example has this name");
        }
        examples.add(example);
      }
    }
    return examples;
  }

  private Example example(Token block) {
    SourcePosition start = at;
    String text = block.getText();
    Token name = lexer(text.substring("example".length())).nextToken();
    int afterName = text.offsetByCodePoints("example".length(), name.getStopIndex() + 1);
    int body = text.indexOf('{', afterName) + 1;
    int offset = start.offset() + text.codePointCount(0, body);
    int number = block.getLine() + (int) text.chars().limit(body).filter(c -> c == '\n').count();
    for (String line : text.substring(body, text.length() - 1).split("\n", -1)) {
      Matcher indent = INDENT.matcher(line);
      int first = indent.lookingAt() ? indent.end() : 0;
      at = new SourcePosition(start.source(), offset + first);
      if (line.startsWith("|", first)) {
        row(line.substring(first + 1), number);
      } else {
        directive(line.substring(first));
      }
      offset += line.codePointCount(0, line.length()) + 1;
      number++;
    }
    if (expectations.isEmpty()) {
      throw start.error("this example has no 'expect' line, so it could not fail");
    } else if (table.isEmpty() == logs.isEmpty()) {
      throw start.error("an example takes either a table or 'log \"FILE\"'");
    } else if (table.size() == 1) {
      throw start.error("this example's table needs a header, and a row below it");
    }
    return new Example(
        LiteralValues.unquoted(name), start, constants, table, logs, context, expectations);
  }

  private void row(String text, int line) {
    List<String> cells = new ArrayList<>();
    int width = table.isEmpty() ? Integer.MAX_VALUE : table.getFirst().cells().size();
    int end = 0;
    for (Matcher cell = CELL.matcher(text); cells.size() < width && cell.find(); end = cell.end()) {
      String value = strip(cell.group(1));
      boolean quoted = value.length() > 1 && value.startsWith("\"") && value.endsWith("\"");
      cells.add(quoted ? value.substring(1, value.length() - 1).replace("\"\"", "\"") : value);
    }
    String rest = strip(text.substring(end));
    if (!rest.isEmpty() && !rest.startsWith("#") && !rest.contains("|")) {
      throw at.error("a row ends with '|'");
    } else if ((!rest.isEmpty() && !rest.startsWith("#"))
        || (!table.isEmpty() && cells.size() < width)) {
      throw at.error("this row must have as many cells as the header, which has " + width);
    }
    // Markdown has a rule under the header.
    if (table.size() != 1 || !cells.stream().allMatch(cell -> cell.matches(":?-+:?"))) {
      table.add(new Example.Row(line, cells));
    }
  }

  private void directive(String line) {
    words = lexer(line).getAllTokens();
    next = 0;
    if (words.isEmpty()) {
      return;
    } else if (accept("expect")) {
      expectations.add(expectation());
    } else if (accept("set")) {
      String name = name("expected 'set NAME = VALUE'");
      if (!accept("=") || next == words.size()) {
        throw at.error("expected 'set NAME = VALUE'");
      } else if (constants.put(name, textUpTo()) != null) {
        throw at.error("'" + name + "' is set twice");
      }
    } else if (accept("log")) {
      logs.add(path());
    } else if (accept("context")) {
      if (context != null) {
        throw at.error("'context' is given twice");
      }
      context = path();
    } else {
      throw at.error(SyntaxErrors.IN_EXAMPLE);
    }
    if (next < words.size()) {
      throw at.error("unexpected '" + words.get(next).getText() + "' on this line");
    }
  }

  private Example.Expectation expectation() {
    if (accept("no", "action")) {
      return new Example.NoAction(at, name(FORMS));
    } else if (accept("action")) {
      String name = name(FORMS);
      List<Object> arguments = accept("(") ? new ArrayList<>() : null;
      while (arguments != null && !accept(")")) {
        if (!arguments.isEmpty() && !accept(",")) {
          throw at.error(FORMS);
        }
        Object value = literal(textUpTo(",", ")"));
        arguments.add(value instanceof Rational number ? number.doubleValue() : value);
      }
      return new Example.ExpectedAction(at, name, arguments, time());
    }
    return new Example.ExpectedResult(at, name(FORMS), name(FORMS), time(), margin());
  }

  private OptionalLong time() {
    if (!accept("at")) {
      return OptionalLong.empty();
    }
    if (literal(textUpTo("margin")) instanceof Rational seconds) {
      Rational nanos = seconds.multiply(Rational.of(1_000_000_000));
      if (nanos.isWhole() && nanos.numerator().bitLength() < Long.SIZE) {
        return OptionalLong.of(nanos.numerator().longValue());
      }
    }
    throw at.error("'at' takes a time on the run's clock, such as 2.5 or 500ms");
  }

  private OptionalDouble margin() {
    if (!accept("margin")) {
      return OptionalDouble.empty();
    }
    return switch (literal(textUpTo("at"))) {
      case Rational number -> OptionalDouble.of(number.doubleValue());
      case Double number -> OptionalDouble.of(number);
      default -> throw at.error("'margin' takes a number");
    };
  }

  /** A {@link Rational} where the number is exact; else a double, a string or a Boolean. */
  private Object literal(String text) {
    try {
      int sign = text.matches("[-\u2212\u2013].*") ? -1 : 1;
      Expr value =
          SpecificationParser.expression(SourceText.of("", text.substring(sign < 0 ? 1 : 0)));
      return switch (value) {
        case Expr.Numeral it -> it.value().multiply(Rational.of(sign));
        case Expr.Measure it -> sign * it.value().multiply(it.unit().sizeInSi()).doubleValue();
        case Expr.Name it when it.text().equals("inf") -> sign * Double.POSITIVE_INFINITY;
        case Expr.Text it when sign > 0 -> it.value();
        case Expr.Bool it when sign > 0 -> it.value();
        default -> throw new VergeException("not a literal");
      };
    } catch (VergeException e) {
      throw at.error("expected a number, a text, true or false, but found '" + text + "'");
    }
  }

  private boolean accept(String... texts) {
    for (int i = 0; i < texts.length; i++) {
      if (next + i >= words.size() || !words.get(next + i).getText().equals(texts[i])) {
        return false;
      }
    }
    next += texts.length;
    return true;
  }

  private String name(String otherwise) {
    if (next == words.size() || !words.get(next).getText().matches("(?s)[\\p{L}_`].*")) {
      throw at.error(otherwise);
    }
    return LiteralValues.unquoted(words.get(next++));
  }

  private String path() {
    if (next == words.size() || words.get(next).getType() != STRING) {
      throw at.error("expected a file's name in double quotes");
    }
    return LiteralValues.unquoted(words.get(next++));
  }

  /** Takes the text before any of some words, or before the end of the line. */
  private String textUpTo(String... ends) {
    StringBuilder text = new StringBuilder();
    for (;
        next < words.size() && !Arrays.asList(ends).contains(words.get(next).getText());
        next++) {
      text.append(
          text.isEmpty() || TokenList.touch(words.get(next - 1), words.get(next)) ? "" : " ");
      text.append(words.get(next).getText());
    }
    return text.toString();
  }

  private static VergeLexer lexer(String text) {
    return new VergeLexer(CharStreams.fromString(text));
  }

  private static String strip(String text) {
    return OUTER_SPACE.matcher(text).replaceAll("");
  }
}
