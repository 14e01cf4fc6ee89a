package dev.verge.lang.syntax;

import static dev.verge.lang.syntax.VergeParser.*;

import dev.verge.Type;
import dev.verge.lang.syntax.Expr.Name;
import dev.verge.lang.text.NameSuggestions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Turns the parser's tree into {@link Statement}s. */
record StatementBuilder(ExprBuilder exprs, BlockBuilder blocks, TokenStream tokens) {

  static Type type(Name name) {
    List<String> labels = new ArrayList<>();
    for (Type type : Type.values()) {
      if (type.label().equals(name.text())) {
        return type;
      }
      labels.add(type.label());
    }
    throw name.at()
        .error(
            "unknown type '"
                + name.text()
                + "'"
                + NameSuggestions.suggestionOrChoices(name.text(), labels));
  }

  List<Statement> statements(FileContext file) {
    List<Statement> statements = new ArrayList<>();
    for (StatementContext statement : file.statement()) {
      if (statement instanceof InputsContext inputs) {
        inputs(inputs, statements);
      } else {
        statements.add(statement(statement));
      }
    }
    return statements;
  }

  private Statement statement(StatementContext context) {
    return switch (context) {
      case ConstantContext it ->
          new Statement.Definition(
              exprs.name(it.label()), true, List.of(), exprs.expression(it.expression()));
      case DefinitionContext it -> definition(it);
      case IncludeContext it -> new Statement.Import(exprs.name(it.getStop()), it.label() != null);
      case RequirementContext it -> requirement(it);
      case OutputContext it ->
          new Statement.Output(exprs.name(it.label()), exprs.expression(it.expression()));
      case ReactionContext it ->
          new Statement.Rule(
              exprs.name(it.label()),
              exprs.expression(it.expression()),
              it.arguments() == null ? List.of() : exprs.arguments(it.arguments()));
      case DenseContext it -> new Statement.Dense(exprs.name(it.label()));
      case EnvironmentContext it -> blocks.environment(it);
      case ModesContext it -> blocks.modes(it);
      case MachineContext it ->
          new Statement.Machine(
              exprs.name(it.label()), description(it.STRING()), blocks.parts(it.body(), 0));
      case VergeParser.ObjectsContext it -> objects(it);
      case VergeParser.DynamicsContext it -> dynamics(it);
      default -> noise((NoiseContext) context);
    };
  }

  /** Attributes apply to all the names since the last ones: {@code input a, b: int, c: bool}. */
  private void inputs(InputsContext context, List<Statement> statements) {
    List<Name> names = new ArrayList<>();
    List<DeclaredContext> all = context.declared();
    for (DeclaredContext declared : all) {
      names.add(exprs.name(declared.label()));
      if (!declared.attribute().isEmpty() || declared.equals(all.getLast())) {
        for (Name name : names) {
          statements.add(input(name, declared.attribute(), names.size() > 1));
        }
        names.clear();
      }
    }
  }

  /**
   * As with inputs, attributes apply to all the names since the last ones; but not beside 'from'.
   */
  private Statement objects(VergeParser.ObjectsContext context) {
    Name set = exprs.name(context.label());
    List<Statement.Input> fields = new ArrayList<>();
    List<Name> names = new ArrayList<>();
    for (DeclaredContext declared : context.declared()) {
      Name last = exprs.name(declared.label());
      names.add(last);
      boolean own = declared.attribute().stream().anyMatch(SourcedContext.class::isInstance);
      if (!declared.attribute().isEmpty() || declared.equals(context.declared().getLast())) {
        for (Name name : names) {
          fields.add(
              input(name, own && !name.equals(last) ? List.of() : declared.attribute(), false));
        }
        names.clear();
      }
    }
    for (Statement.Input field : fields) {
      Statement.Origin origin = field.origin();
      if (field.expires() != null) {
        throw field
            .name()
            .at()
            .error("a field does not expire; 'expires' stands before the braces");
      } else if (origin != null && (origin.kind() != null || origin.location() != null)) {
        throw origin.at().error("a field comes from a column or a path, as in x from \"pose/x\"");
      } else if (field.unit() != null && field.type() != null && !field.type().isNumeric()) {
        throw field.name().at().error("only a number can have a unit");
      }
    }
    if (context.array == null && context.identity == null) {
      throw set.at()
          .error(
              "a set needs 'by \"COLUMN\"' for a table with a row for each object, or 'from \"ARRAY\"'");
    } else if (fields.isEmpty() && context.identity == null) {
      fields.add(input(new Name(set.at(), ""), List.of(), false));
    }
    return new Statement.ObjectSet(
        set,
        context.array == null ? null : LiteralValues.unquoted(context.array),
        context.identity == null ? null : LiteralValues.unquoted(context.identity),
        exprs.optional(context.sum()),
        List.copyOf(fields));
  }

  private Statement.Input input(Name name, List<AttributeContext> attributes, boolean shared) {
    Type type = null;
    Statement.Origin origin = null;
    String unit = null;
    Expr expires = null;
    List<String> values = List.of();
    Set<Integer> seen = new HashSet<>();
    for (AttributeContext attribute : attributes) {
      SourcePosition at = exprs.at(attribute.getStart());
      if (!seen.add(attribute.getStart().getType())) {
        throw at.error("'" + attribute.getStart().getText() + "' is given twice for this input");
      } else if (attribute instanceof TypedContext typed) {
        type = type(exprs.name(typed.label()));
      } else if (attribute instanceof MeasuredContext measured) {
        unit = LiteralValues.unquoted(measured.getStop());
      } else if (attribute instanceof ExpiringContext expiring) {
        expires = exprs.sum(expiring.sum());
      } else if (attribute instanceof EnumeratedContext named) {
        values =
            named.STRING().stream()
                .map(it -> LiteralValues.unquoted(it.getSymbol()))
                .distinct()
                .toList();
      } else if (shared) {
        throw at.error("'from' is for one input; declare each in a statement of its own");
      } else {
        SourcedContext from = (SourcedContext) attribute;
        origin =
            new Statement.Origin(
                at,
                from.NAME() == null ? null : exprs.name(from.NAME().getSymbol()),
                LiteralValues.unquoted(from.STRING().getSymbol()),
                from.label() == null ? null : exprs.name(from.label()));
      }
    }
    if (!values.isEmpty() && type != null && type != Type.TEXT) {
      throw name.at().error("only an input of type text has named values");
    }
    return new Statement.Input(
        name, values.isEmpty() ? type : Type.TEXT, origin, unit, expires, values);
  }

  private Statement definition(DefinitionContext context) {
    Name name = exprs.name(context.label(0));
    if (context.label(0).PREFIX_LETTER() != null) {
      throw name.at().error("'" + name.text() + "(...)' is an operator; choose another name");
    }
    List<Name> parameters = context.parameters.stream().map(exprs::name).toList();
    return new Statement.Definition(
        name, false, parameters, exprs.expression(context.expression()));
  }

  private Statement requirement(RequirementContext context) {
    List<LabelContext> words = context.label();
    Name name = null;
    Name assuming = null;
    boolean finite = false;
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i).getText();
      if (word.equals("finite") && !finite && words.size() > 1) {
        finite = true;
      } else if (word.equals("assuming") && assuming == null && i + 1 < words.size()) {
        assuming = exprs.name(words.get(++i));
      } else if (name == null) {
        name = exprs.name(words.get(i));
      } else {
        throw exprs
            .at(words.get(i).getStart())
            .error(
                "before the colon stand one name, 'finite' and 'assuming ENVIRONMENT', but found '"
                    + word
                    + "'");
      }
    }
    if (name == null) {
      throw exprs.at(context.getStart()).error("the requirement needs a name");
    }
    refuseShortAlways(context.expression());
    return new Statement.Require(
        name,
        description(context.STRING()),
        finite,
        assuming,
        exprs.expression(context.expression()),
        text(context.expression()));
  }

  private static String description(@Nullable TerminalNode quoted) {
    return quoted == null ? "" : LiteralValues.unquoted(quoted.getSymbol()).strip();
  }

  /** Refuses {@code G a -> b}, which is read as {@code (G a) -> b} and so passes almost any run. */
  private void refuseShortAlways(ExpressionContext formula) {
    if (formula.ops.isEmpty()
        || formula.ops.getFirst().getType() == IFF
        || !isAlways(formula.getStart())) {
      return;
    }
    Token arrow = formula.ops.getFirst();
    int next = arrow.getTokenIndex() + 1;
    while (tokens.get(next).getType() == OPEN) {
      next++;
    }
    // A premise of several parts that each have their G is no slip either.
    List<BinaryContext> premises =
        formula.disjunction(0).conjunction().stream().flatMap(it -> it.binary().stream()).toList();
    boolean several =
        premises.size() > 1 && premises.stream().allMatch(it -> isAlways(it.getStart()));
    if (!several && !isAlways(tokens.get(next))) {
      throw exprs
          .at(arrow)
          .error(
              "G ends before this '%1$s'. For every sample, write G (a %1$s b); if a is about the whole run, put brackets around it: (G a) %1$s b"
                  .formatted(arrow.getText()));
    }
  }

  private static boolean isAlways(Token token) {
    return (token.getType() == PREFIX || token.getType() == PREFIX_LETTER)
        && Connective.spelled(token.getText()) == Connective.ALWAYS;
  }

  private Statement dynamics(VergeParser.DynamicsContext context) {
    Name keyword = exprs.name(context.getStart());
    if (context.sum() == null) {
      throw keyword
          .at()
          .error("'dynamics' needs the length of a step, as in 'dynamics every 100ms'");
    }
    List<Statement.Dynamics.Equation> equations = new ArrayList<>();
    for (VergeParser.EquationContext equation : context.equation()) {
      Name input = exprs.name(equation.label());
      if (equation.PRIME() == null) {
        throw input
            .at()
            .error("an equation gives an input's next value, so write " + input.text() + "' here");
      }
      equations.add(
          new Statement.Dynamics.Equation(input, exprs.expression(equation.expression())));
    }
    return new Statement.Dynamics(keyword, exprs.sum(context.sum()), List.copyOf(equations));
  }

  private Statement noise(NoiseContext context) {
    if (context.PER() != null && !context.getStop().getText().equals("run")) {
      throw exprs.at(context.getStop()).error("expected 'run' after 'per'");
    }
    Name family = exprs.name(context.name());
    return new Statement.Noise(
        exprs.name(context.label(0)),
        context.op.getType() == TIMES,
        new Expr.Call(family.at(), family, null, exprs.arguments(context.arguments())),
        context.PER() != null);
  }

  /** The text on one line, with one space for each stretch of spaces and comments. */
  private String text(ParserRuleContext context) {
    StringBuilder text = new StringBuilder();
    int first = context.getStart().getTokenIndex();
    for (int i = first; i <= context.getStop().getTokenIndex(); i++) {
      Token token = tokens.get(i);
      text.append(i == first || TokenList.touch(tokens.get(i - 1), token) ? "" : " ");
      text.append(token.getText());
    }
    return text.toString();
  }
}
