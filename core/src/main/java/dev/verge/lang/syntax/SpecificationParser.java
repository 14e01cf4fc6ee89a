package dev.verge.lang.syntax;

import java.util.List;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.atn.PredictionMode;

/**
 * Parses text, in linear time. Text nested to the limit takes a deep stack, which the resolver
 * provides.
 */
public final class SpecificationParser {
  private SpecificationParser() {}

  /** The statements of a specification, in the order written. */
  public static List<Statement> statements(SourceText source) {
    VergeParser parser = parser(source);
    ExprBuilder exprs = new ExprBuilder(source);
    return new StatementBuilder(exprs, new BlockBuilder(exprs), parser.getTokenStream())
        .statements(parser.file());
  }

  /** One term or formula. */
  public static Expr expression(SourceText source) {
    return new ExprBuilder(source).expression(parser(source).value().expression());
  }

  private static VergeParser parser(SourceText source) {
    VergeParser parser =
        new VergeParser(
            new CommonTokenStream(new ListTokenSource(TokenRoles.settle(new TokenList(source)))));
    parser.removeErrorListeners();
    parser.setErrorHandler(new SyntaxErrors(source));
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    return parser;
  }
}
