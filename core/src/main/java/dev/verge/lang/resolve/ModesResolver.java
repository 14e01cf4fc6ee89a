package dev.verge.lang.resolve;

import dev.verge.Rational;
import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.ModeAutomaton;
import dev.verge.lang.logic.Relation;
import dev.verge.lang.logic.Term;
import dev.verge.lang.syntax.Expr.Name;
import dev.verge.lang.syntax.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Resolves one {@code modes} statement, and the modes that formulas mention. */
final class ModesResolver implements ExpressionResolver.Owner {
  private final ExpressionResolver lowering;
  private final Statement.Modes written;
  private final Map<String, Integer> indices = new LinkedHashMap<>();
  private final List<Name> modes = new ArrayList<>();

  ModesResolver(ExpressionResolver lowering, Statement.Modes written) {
    this.lowering = lowering;
    this.written = written;
    for (Name mode : written.modes()) {
      if (indices.putIfAbsent(mode.text(), modes.size()) == null) {
        modes.add(mode);
      }
    }
    if (modes.isEmpty()) {
      throw written.name().at().error("'" + written.name().text() + "' has no mode");
    }
  }

  static boolean isNumber(Name mode) {
    return mode.text().matches("0|-?[1-9][0-9]{0,14}");
  }

  @Override
  public ResolvedValue member(Name part, UseSite site) {
    return ResolvedValue.of(new Formula.InMode(written.name().text(), index(part), modes.size()));
  }

  Signal input() {
    return lowering.signals.any(written.input());
  }

  ModeAutomaton resolve() {
    Signal input = input();
    List<ModeAutomaton.Mode> resolved = new ArrayList<>();
    for (Name mode : modes) {
      resolved.add(
          new ModeAutomaton.Mode(
              mode.text(),
              new Formula.Compare(Relation.EQUAL, new Term.Read(input), value(mode, input))));
    }
    List<ModeAutomaton.Edge> edges = new ArrayList<>();
    for (Statement.Modes.Edge edge : written.edges()) {
      edges.add(
          new ModeAutomaton.Edge(
              index(edge.from()),
              index(edge.to()),
              lowering.condition(edge.when(), UseSite.MODES)));
    }
    return new ModeAutomaton(
        written.name().text(), input, List.copyOf(resolved), List.copyOf(edges));
  }

  private static Term value(Name mode, Signal input) {
    if (input.type() == Type.TEXT) {
      return new Term.Text(mode.text());
    } else if (input.type().isNumeric() && isNumber(mode)) {
      Term number = ArithmeticBuilder.exact(Rational.of(Long.parseLong(mode.text())), Type.INT);
      return ArithmeticBuilder.convert(number, input.type());
    }
    throw mode.at()
        .error(
            "the input '%s' is of type %s, and so cannot hold the mode '%s'"
                .formatted(input.name(), input.type().label(), mode.text()));
  }

  private int index(Name mode) {
    return Scope.find("mode of '" + written.name().text() + "'", mode, indices);
  }
}
