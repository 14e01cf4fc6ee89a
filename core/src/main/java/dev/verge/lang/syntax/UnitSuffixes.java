package dev.verge.lang.syntax;

import static dev.verge.lang.syntax.VergeParser.*;

import dev.verge.lang.units.MeasureUnit;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.Token;

/**
 * Finds the unit of motion after a number, as in {@code 60 km/h}. A word that can be read as a name
 * there is one: the {@code g} of <code>{ mu = 0.5 g = 2 }</code>, or of {@code P>=0.9 g > 0}.
 */
final class UnitSuffixes {
  /** The most tokens in a unit, as in {@code km/h/s}. */
  private static final int LONGEST = 5;

  private final SourceText source;
  private final List<? extends Token> raw;

  /** The numbers that stand directly in a block, and those of them that are in a machine. */
  private final BitSet inBlock = new BitSet();

  private final BitSet inMachine = new BitSet();

  /** The words that are used as states. */
  private final Set<String> states = new HashSet<>();

  UnitSuffixes(SourceText source, List<? extends Token> raw) {
    this.source = source;
    this.raw = raw;
    int blocks = 0;
    int brackets = 0;
    int statement = Token.EOF;
    for (int i = 0; i < raw.size(); i++) {
      int type = type(i);
      statement = blocks == 0 && TokenList.beginsStatement(type) ? type : statement;
      // Like a machine, and unlike an environment, it lists no states by themselves.
      statement = type == VergeParser.DYNAMICS ? MACHINE : statement;
      blocks += type == OPEN_BLOCK ? 1 : type == CLOSE_BLOCK ? -1 : 0;
      brackets += type == OPEN ? 1 : type == CLOSE ? -1 : 0;
      inBlock.set(i, (blocks == 1 || (blocks > 1 && statement == MACHINE)) && brackets <= 0);
      inMachine.set(i, statement == MACHINE);
      boolean linked = type(i - 1) == ARROW || type(i - 1) == INITIAL || type(i + 1) == ARROW;
      if (type == NAME && (type(i - 1) == DOT || (inBlock.get(i) && linked))) {
        states.add(raw.get(i).getText());
      }
    }
  }

  /** The index of the last token of a number with a unit that begins at an index; else -1. */
  int endOfMeasure(int index) {
    if (type(index) != NUMBER && type(index) != DURATION) {
      return -1;
    }
    // In 60km/h the lexer has already joined the first word to the number.
    boolean joined = type(index) == DURATION;
    int first = joined ? index : index + 1;
    if (!joined && (!isPiece(first) || raw.get(first).getLine() != raw.get(index).getLine())) {
      return -1;
    }
    String unit =
        raw.get(first).getText().replaceFirst(joined ? "^[0-9.]+([eE][+-]?[0-9]+)?" : "^", "");
    int end = MeasureUnit.ofLiteral(unit).isPresent() ? first : -1;
    for (int at = first + 1; at < first + LONGEST && continues(at); at++) {
      unit += raw.get(at).getText();
      end = type(at) != POWER && MeasureUnit.ofLiteral(unit).isPresent() ? at : end;
    }
    if (end < 0 || (!joined && isName(index, end))) {
      return -1;
    } else if (type(end + 1) == POWER && continues(end + 1)) {
      throw new SourcePosition(source, raw.get(end + 1).getStartIndex())
          .error("there is no such unit; for the power of a measure, put brackets around that");
    }
    return end;
  }

  private boolean isName(int number, int end) {
    int next = type(end + 1);
    int level = type(number - 1) == MINUS ? number - 1 : number;
    boolean threshold =
        type(level - 1) == RELATION
            && type(level - 2) == NAME
            && raw.get(level - 2).getText().equals("P")
            && type(level - 3) == COLON;
    // A probability or a mode's number follows no operator, and has no unit.
    boolean operand = type(number - 1) >= RELATION && type(number - 1) <= POWER;
    boolean listed = !operand || next == WHEN || states.contains(raw.get(end).getText());
    boolean state =
        inBlock.get(number)
            && end == number + 1
            && (next == ARROW || (listed && !inMachine.get(number)));
    return threshold || state || next == ASSIGN || next == TILDE || next == OPEN;
  }

  private boolean continues(int index) {
    return isPiece(index) && TokenList.touch(raw.get(index - 1), raw.get(index));
  }

  private boolean isPiece(int index) {
    return switch (type(index)) {
      case NAME, DIVIDE, POWER, NUMBER, STRAY -> true;
      default -> false;
    };
  }

  private int type(int index) {
    return index >= 0 && index < raw.size() ? raw.get(index).getType() : Token.EOF;
  }
}
