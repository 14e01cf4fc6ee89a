package dev.verge.lang.syntax;

import static dev.verge.lang.syntax.VergeParser.*;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Finds where {@code if}, {@code then}, {@code else} and {@code in} are keywords. None is reserved:
 * {@code then} is one only after an operand that follows an {@code if}, where no name could stand.
 */
final class ContextualWords {
  /** Bounds the parser's recursion. The resolver counts the levels exactly. */
  private static final int MAX_OPEN = 6 * SourcePosition.MAX_NESTING;

  private ContextualWords() {}

  static void mark(TokenList tokens) {
    // The brackets that are open, each `if` that may be a keyword, and each `then` without its
    // `else`.
    Deque<Integer> open = new ArrayDeque<>();
    for (int i = 0; i < tokens.size(); i++) {
      int type = tokens.type(i);
      if (type == OPEN || type == OPEN_WINDOW || type == OPEN_BLOCK) {
        open.push(i);
      } else if (type == CLOSE || type == CLOSE_WINDOW || type == CLOSE_BLOCK) {
        while (tokens.partner(open.element()) != i) {
          open.pop();
        }
        open.pop();
      } else if (type == COMMA
          && !open.isEmpty()
          && tokens.type(open.element()) == OPEN
          && tokens.type(open.element() - 1) == WHEN) {
        // A guard in brackets has no comma, so this is the function.
        tokens.get(open.element() - 1).setType(NAME);
      } else if (tokens.isWord(i, "if") && mayBeginChoice(tokens, i)) {
        open.push(i);
      } else if (tokens.isWord(i, "then") && endsOperand(tokens.type(i - 1))) {
        if (!open.isEmpty() && tokens.type(open.element()) == NAME) {
          if (open.size() > MAX_OPEN) {
            throw tokens.at(tokens.get(i)).tooDeep();
          }
          tokens.get(open.pop()).setType(IF);
          tokens.get(i).setType(THEN);
          open.push(i);
        }
      } else if (tokens.isWord(i, "else") && endsOperand(tokens.type(i - 1))) {
        while (!open.isEmpty() && tokens.type(open.element()) == NAME) {
          open.pop();
        }
        if (!open.isEmpty() && tokens.type(open.element()) == THEN) {
          open.pop();
          tokens.get(i).setType(ELSE);
        }
      } else if (tokens.isWord(i, "in")
          && (TokenList.isName(tokens.type(i - 1))
              || tokens.type(i - 1) == STRING
              || tokens.type(i - 1) == DURATION)
          && tokens.type(i + 1) == OPEN
          && tokens.type(i + 2) == STRING) {
        tokens.get(i).setType(ONE_OF);
      }
    }
  }

  /** Whether an {@code if} stands where an expression can begin, and an operand follows it. */
  private static boolean mayBeginChoice(TokenList tokens, int index) {
    int next = tokens.type(index + 1);
    boolean sign =
        next == MINUS
            || next == PLUS
            || next == BAR
            || next == OPEN
            || next == NOT
            || next == PREFIX
            || TokenList.beginsBinder(next);
    return (sign || (endsOperand(next) && next != CLOSE && next != PRIME))
        && !tokens.isWord(index + 1, "then")
        && !tokens.isWord(index + 1, "else");
  }

  private static boolean endsOperand(int type) {
    return switch (type) {
      case NUMBER, DURATION, STRING, TRUE, FALSE, CLOSE, BAR, PRIME, PREFIX_LETTER, INFIX_LETTER ->
          true;
      case WHEN, AFTER -> true;
      default -> TokenList.isName(type);
    };
  }
}
