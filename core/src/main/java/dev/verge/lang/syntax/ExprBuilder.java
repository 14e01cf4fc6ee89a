package dev.verge.lang.syntax;

import static dev.verge.lang.syntax.VergeParser.*;

import dev.verge.lang.logic.Operator;
import dev.verge.lang.logic.Relation;
import dev.verge.lang.syntax.Expr.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Turns the parser's levels of precedence into {@link Expr}s. */
record ExprBuilder(SourceText source) {

  SourcePosition at(Token token) {
    return new SourcePosition(source, token.getStartIndex());
  }

  Name name(ParserRuleContext context) {
    return name(context.getStart());
  }

  Name name(Token token) {
    return new Name(at(token), LiteralValues.unquoted(token));
  }

  Expr literal(Token token) {
    return LiteralValues.of(token, at(token));
  }

  @Nullable Expr optional(@Nullable ExpressionContext context) {
    return context == null ? null : expression(context);
  }

  @Nullable Expr optional(@Nullable SumContext context) {
    return context == null ? null : sum(context);
  }

  Expr expression(ExpressionContext context) {
    List<Expr> operands = map(context.disjunction(), this::disjunction);
    Expr result = operands.getLast();
    for (int i = operands.size() - 2; i >= 0; i--) {
      Token op = context.ops.get(i);
      Connective connective = op.getType() == IFF ? Connective.IFF : Connective.IMPLIES;
      result = new Expr.Logical(at(op), connective, null, List.of(operands.get(i), result));
    }
    for (BranchContext branch : context.branch().reversed()) {
      List<ExpressionContext> parts = branch.expression();
      result =
          new Expr.Conditional(
              at(branch.getStart()),
              expression(parts.getFirst()),
              expression(parts.getLast()),
              result);
    }
    return result;
  }

  private Expr disjunction(DisjunctionContext context) {
    return junction(
        Connective.OR,
        map(context.conjunction(), it -> junction(Connective.AND, map(it.binary(), this::binary))));
  }

  /** A loop, since a stream would take far more stack at each level of brackets. */
  private static <A, B> List<B> map(List<A> parts, Function<A, B> build) {
    List<B> built = new ArrayList<>();
    for (A part : parts) {
      built.add(build.apply(part));
    }
    return built;
  }

  private static Expr junction(Connective connective, List<Expr> operands) {
    Expr first = operands.getFirst();
    return operands.size() == 1 ? first : new Expr.Logical(first.at(), connective, null, operands);
  }

  private Expr binary(BinaryContext context) {
    List<PrefixedContext> operands = context.prefixed();
    List<InfixContext> infixes = context.infix();
    Expr result = prefixed(operands.getLast());
    for (int i = infixes.size() - 1; i >= 0; i--) {
      InfixContext infix = infixes.get(i);
      result = logical(infix.op, infix.window(), List.of(prefixed(operands.get(i)), result));
    }
    return result;
  }

  private Expr prefixed(PrefixedContext context) {
    Expr result = comparison(context.comparison());
    boolean doubtful = !context.prefix().isEmpty() && readsTwoWays(context.comparison());
    for (PrefixContext prefix : context.prefix().reversed()) {
      SourcePosition at = at(prefix.op);
      if (prefix.op.getType() == CHANCE) {
        Expr level = prefix.NUMBER() == null ? name(prefix.name()) : literal(prefix.getStop());
        level = prefix.MINUS() == null ? level : negated(level.at(), level);
        result = new Expr.Chance(at, relation(prefix.RELATION()), level, result);
      } else {
        result = logical(prefix.op, prefix.window(), List.of(result));
        if (doubtful && prefix.op.getType() == PREFIX_LETTER && prefix.window() == null) {
          result = new Expr.Doubtful(at, prefix.op.getText(), result);
        }
      }
      doubtful = false;
    }
    return result;
  }

  /** Whether a name could stand before it too: {@code -x > 0}, or {@code |p| - x > 0}. */
  private static boolean readsTwoWays(ComparisonContext context) {
    int first = context.getStart().getType();
    SumContext sum = context.sum(0);
    return first == MINUS
        || first == PLUS
        || (first == OPEN_BAR && isBarredName(sum.product(0)) && !sum.ops.isEmpty());
  }

  private static boolean isBarredName(ProductContext context) {
    return context.getStop().getTokenIndex() == context.getStart().getTokenIndex() + 2;
  }

  private Expr logical(Token op, @Nullable WindowContext window, List<Expr> operands) {
    Connective connective = Connective.spelled(op.getText());
    if (window != null && !connective.takesWindow()) {
      throw at(window.getStart()).error("'" + op.getText() + "' takes no window");
    }
    return new Expr.Logical(at(op), connective, bounds(window), operands);
  }

  private Expr.@Nullable Bounds bounds(@Nullable WindowContext window) {
    return window == null
        ? null
        : new Expr.Bounds(
            sum(window.sum(0)),
            sum(window.sum(1)),
            "(]".contains(window.getStart().getText()),
            ")[".contains(window.getStop().getText()));
  }

  private Expr comparison(ComparisonContext context) {
    List<Expr> operands = map(context.sum(), this::sum);
    if (operands.size() == 1) {
      return operands.getFirst();
    }
    List<Relation> relations = map(context.RELATION(), ExprBuilder::relation);
    return new Expr.Comparison(at(context.RELATION(0).getSymbol()), operands, relations);
  }

  private static Relation relation(TerminalNode node) {
    return switch (node.getText()) {
      case "<" -> Relation.LESS;
      case "<=", "≤" -> Relation.AT_MOST;
      case ">" -> Relation.GREATER;
      case ">=", "≥" -> Relation.AT_LEAST;
      case "==" -> Relation.EQUAL;
      default -> Relation.UNEQUAL;
    };
  }

  Expr sum(SumContext context) {
    return chain(
        map(context.product(), it -> chain(map(it.power(), this::power), it.ops)), context.ops);
  }

  private static Expr chain(List<Expr> operands, List<Token> ops) {
    Expr first = operands.getFirst();
    return ops.isEmpty()
        ? first
        : new Expr.Chain(first.at(), operands, map(ops, ExprBuilder::operator));
  }

  private static Operator operator(Token op) {
    return switch (op.getType()) {
      case PLUS -> Operator.ADD;
      case MINUS -> Operator.SUBTRACT;
      case TIMES -> Operator.MULTIPLY;
      case DIVIDE -> Operator.DIVIDE;
      default -> Operator.REMAINDER;
    };
  }

  /** A sign covers the powers after it: {@code -a ^ -b ^ c} is {@code -(a ^ -(b ^ c))}. */
  private Expr power(PowerContext context) {
    Expr result = null;
    for (SignedContext signed : context.signed().reversed()) {
      Expr base = atom(signed.atom());
      int primes = signed.PRIME().size();
      base = primes == 0 ? base : new Expr.Primed(base.at(), base, primes);
      result =
          result == null
              ? base
              : new Expr.Arithmetic(base.at(), Operator.POWER, List.of(base, result));
      for (TerminalNode minus : signed.MINUS().reversed()) {
        result = negated(at(minus.getSymbol()), result);
      }
    }
    return Objects.requireNonNull(result);
  }

  private static Expr negated(SourcePosition at, Expr operand) {
    return new Expr.Arithmetic(at, Operator.NEGATE, List.of(operand));
  }

  private Expr atom(AtomContext context) {
    SourcePosition at = at(context.getStart());
    if (context instanceof BracketedContext bracketed) {
      return expression(bracketed.expression());
    } else if (context instanceof MagnitudeContext magnitude) {
      return new Expr.Arithmetic(at, Operator.ABS, List.of(sum(magnitude.sum())));
    } else if (context instanceof ReferenceContext reference) {
      Name name = name(reference.name());
      if (reference.part != null) {
        return new Expr.Member(at, name, name(reference.part));
      }
      if (reference.window() != null && reference.window().getStop().getText().equals(")")) {
        throw at(reference.window().getStop()).error(SyntaxErrors.OPEN_TERM);
      }
      return reference.arguments() == null
          ? name
          : new Expr.Call(at, name, bounds(reference.window()), arguments(reference.arguments()));
    }
    return switch (context) {
      case VergeParser.IndexedContext it ->
          new Expr.Indexed(
              at, name(it.getStart()), sum(it.sum()), it.part == null ? null : name(it.part));
      case VergeParser.QuantifiedContext it ->
          new Expr.Quantified(
              at,
              it.FORALL() != null,
              name(it.label(0)),
              name(it.label(1)),
              expression(it.expression()));
      case VergeParser.ReductionContext it ->
          new Expr.Reduction(
              at,
              name(it.getStart()),
              name(it.label(0)),
              name(it.label(1)),
              it.WHERE() == null ? null : expression(it.expression(0)),
              expression(it.expression().getLast()));
      case VergeParser.SearchContext it ->
          new Expr.Search(
              at,
              it.getStart().getText().equals("greatest"),
              name(it.label()),
              sum(it.sum(0)),
              sum(it.sum(1)),
              expression(it.expression()));
      case VergeParser.FrozenContext it ->
          new Expr.Freeze(
              at, name(it.label()), expression(it.expression(0)), expression(it.expression(1)));
      default -> literal(context.getStart());
    };
  }

  List<Expr> arguments(ArgumentsContext context) {
    List<Expr> arguments = new ArrayList<>();
    for (ArgumentContext argument : context.argument()) {
      Expr first = expression(argument.expression(0));
      Expr second = optional(argument.expression(1));
      arguments.add(second == null ? first : new Expr.Pair(first.at(), first, second));
    }
    return arguments;
  }
}
