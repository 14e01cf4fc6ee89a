package dev.verge.lang.syntax;

import static dev.verge.lang.syntax.VergeParser.*;
import static dev.verge.lang.syntax.VergeParser.EXISTS;
import static dev.verge.lang.syntax.VergeParser.FORALL;
import static dev.verge.lang.syntax.VergeParser.FREEZE;
import static dev.verge.lang.syntax.VergeParser.INDEXED;
import static dev.verge.lang.syntax.VergeParser.REDUCE;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/** A source's tokens, with units joined to their numbers and brackets paired. */
final class TokenList {
  /** Nanoseconds in each unit of time. */
  static final Map<String, Long> UNITS =
      Map.of(
          "ns", 1L,
          "us", 1_000L,
          "µs", 1_000L,
          "μs", 1_000L,
          "ms", 1_000_000L,
          "s", 1_000_000_000L,
          "min", 60_000_000_000L,
          "h", 3_600_000_000_000L);

  private final SourceText source;
  private final List<CommonToken> tokens = new ArrayList<>();
  private final int[] partners;

  TokenList(SourceText source) {
    this.source = source;
    VergeLexer lexer = new VergeLexer(CharStreams.fromString(source.text()));
    List<? extends Token> raw = PredictionWords.afterLexer(lexer.getAllTokens());
    UnitSuffixes suffixes = new UnitSuffixes(source, raw);
    for (int i = 0; i < raw.size(); i++) {
      CommonToken token = (CommonToken) raw.get(i);
      int end = suffixes.endOfMeasure(i);
      if (end >= 0 && !isNumberedMember(token)) {
        token.setType(DURATION);
        token.setStopIndex(raw.get(end).getStopIndex());
        tokens.add(token);
        i = end;
      } else if (token.getType() == STRAY) {
        throw at(token).error(SyntaxErrors.stray(token.getText()));
      } else if (token.getType() == EXAMPLE && !token.getText().endsWith("}")) {
        throw new SourcePosition(source, token.getStopIndex() + 1).error(SyntaxErrors.IN_EXAMPLE);
      } else if (isExampleWithoutQuotes(raw, i)) {
        throw at(raw.get(i + 1)).error("an example's name takes double quotes");
      } else if (isUnit(raw, i)) {
        tokens.getLast().setType(DURATION);
        tokens.getLast().setStopIndex(token.getStopIndex());
      } else if (isNumberedMember(token)) {
        CommonToken dot = new CommonToken(token);
        dot.setType(DOT);
        dot.setStopIndex(dot.getStartIndex());
        token.setStartIndex(token.getStartIndex() + 1);
        tokens.add(dot);
        tokens.add(token);
      } else {
        tokens.add(token);
      }
    }
    partners = new int[tokens.size()];
    OpenWindows.mark(this);
    pair();
    PredictionWords.mark(this);
    BinderWords.mark(this);
    ContextualWords.mark(this);
  }

  int size() {
    return tokens.size();
  }

  CommonToken get(int index) {
    return tokens.get(index);
  }

  /** A token's type; outside the text, {@code EOF}. */
  int type(int index) {
    return type(tokens, index);
  }

  static int type(List<? extends Token> tokens, int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index).getType() : Token.EOF;
  }

  /** The index of the bracket that closes the one at an index. */
  int partner(int index) {
    return partners[index];
  }

  /** Whether nothing, not even a space, parts a token from the next. */
  boolean touchesNext(int index) {
    return index + 1 < size() && touch(get(index), get(index + 1));
  }

  /** Whether a token is the last on its line. */
  boolean endsLine(int index) {
    return index < 0 || index + 1 >= size() || get(index).getLine() != get(index + 1).getLine();
  }

  SourcePosition at(Token token) {
    return new SourcePosition(source, token.getStartIndex());
  }

  /** Whether a token is that word, standing as a name and not after a dot. */
  boolean isWord(int index, String word) {
    return type(index) == NAME && type(index - 1) != DOT && get(index).getText().equals(word);
  }

  static boolean isName(int type) {
    return type == NAME || (type >= FROM && type <= QUOTED);
  }

  /** Whether a token begins an operand that is about a set of objects, a freeze or a search. */
  static boolean beginsBinder(int type) {
    return type == FORALL
        || type == EXISTS
        || type == FREEZE
        || type == REDUCE
        || type == INDEXED
        || type == EXTREME;
  }

  static boolean beginsStatement(int type) {
    return type >= INPUT && type <= NOISE;
  }

  static boolean touch(Token left, Token right) {
    return left.getStopIndex() + 1 == right.getStartIndex();
  }

  /** {@code 5 s}, but not the {@code h} of <code>{ mu = 0.5 h = 2 }</code>. */
  private boolean isUnit(List<? extends Token> raw, int index) {
    Token token = raw.get(index);
    int next = type(raw, index + 1);
    return token.getType() == NAME
        && type(size() - 1) == NUMBER
        && tokens.getLast().getLine() == token.getLine()
        && UNITS.containsKey(token.getText())
        && next != ASSIGN
        && next != TILDE
        && next != OPEN;
  }

  /** <code>example name {</code> with a row of a table below it. */
  private static boolean isExampleWithoutQuotes(List<? extends Token> raw, int index) {
    return type(raw, index + 3) == BAR
        && raw.get(index + 2).getType() == OPEN_BLOCK
        && raw.get(index + 1).getType() == NAME
        && raw.get(index).getText().equals("example");
  }

  /** The {@code .2} of {@code gear.2}. */
  private boolean isNumberedMember(Token token) {
    int last = type(size() - 1);
    return token.getType() == NUMBER
        && (isName(last) || last == PREFIX_LETTER || last == INFIX_LETTER)
        && touch(tokens.getLast(), token)
        && token.getText().startsWith(".");
  }

  private void pair() {
    Deque<Integer> open = new ArrayDeque<>();
    int[] depths = new int[CLOSE_BLOCK + 1];
    for (int i = 0; i < size(); i++) {
      int type = type(i);
      if (type == OPEN || type == OPEN_WINDOW || type == OPEN_BLOCK) {
        open.push(i);
        // Each level of states may bring a region, and the machine and an action have braces too.
        int limit =
            type == OPEN_BLOCK ? 2 * SourcePosition.MAX_NESTING + 2 : SourcePosition.MAX_NESTING;
        if (++depths[type] > limit) {
          throw at(get(i)).tooDeep();
        }
      } else if (type == CLOSE || type == CLOSE_WINDOW || type == CLOSE_BLOCK) {
        if (open.isEmpty()) {
          throw at(get(i)).error("this '" + get(i).getText() + "' closes nothing");
        }
        int opener = open.pop();
        if (type(opener) != type - 1) {
          throw at(get(i)).error(SyntaxErrors.mismatch(get(opener), at(get(opener)), get(i)));
        }
        depths[type - 1]--;
        partners[opener] = i;
      }
    }
    if (!open.isEmpty()) {
      Token opener = get(open.pop());
      throw at(opener).error("this '" + opener.getText() + "' is never closed");
    }
  }
}
