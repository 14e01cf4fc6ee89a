package dev.verge.lang.syntax;

import static dev.verge.lang.syntax.VergeParser.ASSIGN;
import static dev.verge.lang.syntax.VergeParser.BY;
import static dev.verge.lang.syntax.VergeParser.CLOSE;
import static dev.verge.lang.syntax.VergeParser.CLOSE_BLOCK;
import static dev.verge.lang.syntax.VergeParser.CLOSE_WINDOW;
import static dev.verge.lang.syntax.VergeParser.DOT;
import static dev.verge.lang.syntax.VergeParser.EXISTS;
import static dev.verge.lang.syntax.VergeParser.FORALL;
import static dev.verge.lang.syntax.VergeParser.FREEZE;
import static dev.verge.lang.syntax.VergeParser.FROM;
import static dev.verge.lang.syntax.VergeParser.IN;
import static dev.verge.lang.syntax.VergeParser.INDEXED;
import static dev.verge.lang.syntax.VergeParser.INFIX_LETTER;
import static dev.verge.lang.syntax.VergeParser.NAME;
import static dev.verge.lang.syntax.VergeParser.OBJECTS;
import static dev.verge.lang.syntax.VergeParser.OPEN;
import static dev.verge.lang.syntax.VergeParser.OPEN_BLOCK;
import static dev.verge.lang.syntax.VergeParser.OPEN_WINDOW;
import static dev.verge.lang.syntax.VergeParser.PREFIX_LETTER;
import static dev.verge.lang.syntax.VergeParser.REDUCE;
import static dev.verge.lang.syntax.VergeParser.STRING;
import static dev.verge.lang.syntax.VergeParser.WHERE;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds where the words of sets of objects and of {@code freeze} are keywords. None is reserved:
 * each is one only in a row of tokens that could mean nothing else, as in {@code forall c in}.
 */
final class BinderWords {
  private static final Set<String> REDUCTIONS = Set.of("count", "min", "max", "sum");

  private final TokenList tokens;
  private final Set<String> sets = new HashSet<>();

  private BinderWords(TokenList tokens) {
    this.tokens = tokens;
  }

  static void mark(TokenList tokens) {
    BinderWords words = new BinderWords(tokens);
    for (int i = 0; i < tokens.size(); i++) {
      words.markDeclaration(i);
    }
    words.markBinders();
  }

  private void markDeclaration(int i) {
    if (!tokens.isWord(i, "objects") || !isLabel(i + 1)) {
      return;
    }
    int after = tokens.type(i + 2) == FROM && tokens.type(i + 3) == STRING ? i + 4 : i + 2;
    boolean by =
        tokens.isWord(after, "by")
            && (after > i + 2 || tokens.type(after + 1) == STRING || tokens.endsLine(i - 1));
    if (by
        || after > i + 2
        || (tokens.type(after) == OPEN_BLOCK
            && tokens.endsLine(i - 1)
            && !tokens.endsLine(i)
            && depth(i) == 0)) {
      tokens.get(i).setType(OBJECTS);
      sets.add(tokens.get(i + 1).getText());
      if (by) {
        tokens.get(after).setType(BY);
      }
    }
  }

  /** How many braces are open before a token. */
  private int depth(int index) {
    int depth = 0;
    for (int i = 0; i < index; i++) {
      depth += tokens.type(i) == OPEN_BLOCK ? 1 : tokens.type(i) == CLOSE_BLOCK ? -1 : 0;
    }
    return depth;
  }

  private void markBinders() {
    // The brackets that are open, and in each the binders whose bodies have not ended.
    Deque<Integer> open = new ArrayDeque<>();
    Deque<Integer> waiting = new ArrayDeque<>();
    for (int i = 0; i < tokens.size(); i++) {
      int type = tokens.type(i);
      if (TokenList.beginsStatement(type) || type == OBJECTS) {
        dropBinders(open);
      } else if (type == OPEN || type == OPEN_WINDOW || type == OPEN_BLOCK) {
        open.push(i);
      } else if (type == CLOSE || type == CLOSE_WINDOW || type == CLOSE_BLOCK) {
        dropBinders(open);
        open.pop();
      } else if ((tokens.isWord(i, "forall") || tokens.isWord(i, "exists"))
          && isLabel(i + 1)
          && tokens.isWord(i + 2, "in")
          && isLabel(i + 3)) {
        tokens.get(i).setType(tokens.isWord(i, "forall") ? FORALL : EXISTS);
        tokens.get(i + 2).setType(IN);
        enter(open, i);
      } else if (tokens.isWord(i, "freeze")
          && isLabel(i + 1)
          && tokens.type(i + 2) == ASSIGN
          && !tokens.endsLine(i)) {
        tokens.get(i).setType(FREEZE);
        waiting.push(i);
        enter(open, i);
      } else if (type == NAME && REDUCTIONS.contains(tokens.get(i).getText()) && isReduction(i)) {
        tokens.get(i).setType(REDUCE);
        tokens.get(i + 3).setType(IN);
        if (tokens.isWord(i + 5, "where")) {
          tokens.get(i + 5).setType(WHERE);
        }
      } else if (tokens.isWord(i, "in") && !waiting.isEmpty() && tokens.type(i - 1) != ASSIGN) {
        waiting.pop();
        tokens.get(i).setType(IN);
      } else if (isIndexed(i)) {
        // Round brackets end an operand, and those of a window do not.
        tokens.get(i).setType(INDEXED);
        tokens.get(i + 1).setType(OPEN);
        tokens.get(i + 3).setType(CLOSE);
      }
    }
  }

  private void enter(Deque<Integer> open, int binder) {
    open.push(binder);
    if (open.size() > 6 * SourcePosition.MAX_NESTING) {
      throw tokens.at(tokens.get(binder)).tooDeep();
    }
  }

  private void dropBinders(Deque<Integer> open) {
    while (!open.isEmpty()
        && List.of(FORALL, EXISTS, FREEZE).contains(tokens.type(open.element()))) {
      open.pop();
    }
  }

  private boolean isReduction(int i) {
    return tokens.type(i + 1) == OPEN
        && isLabel(i + 2)
        && tokens.isWord(i + 3, "in")
        && isLabel(i + 4);
  }

  /** {@code cars["AV"]}. Without quotes, {@code ranges[3]} is more likely meant as a column. */
  private boolean isIndexed(int i) {
    return TokenList.isName(tokens.type(i))
        && tokens.type(i - 1) != DOT
        && tokens.type(i + 1) == OPEN_WINDOW
        && tokens.type(i + 3) == CLOSE_WINDOW
        && tokens.partner(i + 1) == i + 3
        && (tokens.type(i + 2) == STRING
            || tokens.type(i + 4) == DOT
            || sets.contains(tokens.get(i).getText()));
  }

  private boolean isLabel(int index) {
    int type = tokens.type(index);
    return TokenList.isName(type) || type == PREFIX_LETTER || type == INFIX_LETTER;
  }
}
