package dev.verge.lang.syntax;

import static dev.verge.lang.syntax.TokenList.type;
import static dev.verge.lang.syntax.VergeParser.DYNAMICS;
import static dev.verge.lang.syntax.VergeParser.ENVIRONMENT;
import static dev.verge.lang.syntax.VergeParser.EVERY;
import static dev.verge.lang.syntax.VergeParser.EXTREME;
import static dev.verge.lang.syntax.VergeParser.IN;
import static dev.verge.lang.syntax.VergeParser.NAME;
import static dev.verge.lang.syntax.VergeParser.NUMBER;
import static dev.verge.lang.syntax.VergeParser.OPEN;
import static dev.verge.lang.syntax.VergeParser.OPEN_BLOCK;
import static dev.verge.lang.syntax.VergeParser.PRIME;
import static dev.verge.lang.syntax.VergeParser.RANGE;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/**
 * Finds where {@code dynamics}, {@code greatest} and {@code least} are keywords. None is reserved.
 */
final class PredictionWords {
  private PredictionWords() {}

  /**
   * The lexer's tokens with {@code dynamics} marked, and with {@code 0..} split in two: the lexer
   * takes that whole, or it would read {@code 0..2} as {@code 0.} and {@code .2}.
   */
  static List<Token> afterLexer(List<? extends Token> raw) {
    List<Token> tokens = new ArrayList<>();
    for (int i = 0; i < raw.size(); i++) {
      CommonToken token = (CommonToken) raw.get(i);
      if (token.getType() == RANGE && token.getText().length() > 2) {
        CommonToken number = new CommonToken(token);
        number.setType(NUMBER);
        number.setStopIndex(token.getStopIndex() - 2);
        tokens.add(number);
        token.setStartIndex(token.getStopIndex() - 1);
      } else if (token.getType() == NAME
          && token.getText().equals("dynamics")
          && type(raw, i - 1) != ENVIRONMENT
          && (type(raw, i + 1) == EVERY
              || (type(raw, i + 1) == OPEN_BLOCK && type(raw, i + 3) == PRIME))) {
        token.setType(DYNAMICS);
      }
      tokens.add(token);
    }
    return tokens;
  }

  /** Marks each {@code greatest(u in}. */
  static void mark(TokenList tokens) {
    for (int i = 0; i + 3 < tokens.size(); i++) {
      if (tokens.type(i) == NAME
          && tokens.type(i + 1) == OPEN
          && tokens.get(i + 3).getText().equals("in")
          && List.of("greatest", "least").contains(tokens.get(i).getText())) {
        tokens.get(i).setType(EXTREME);
        tokens.get(i + 3).setType(IN);
      }
    }
  }
}
