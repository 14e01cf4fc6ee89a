package dev.verge.resolve;

import dev.verge.logic.Claim;
import dev.verge.logic.Environment;
import dev.verge.logic.Formula;
import dev.verge.logic.Model;
import dev.verge.logic.Term;
import dev.verge.logic.Trees;
import dev.verge.syntax.Expr;
import dev.verge.syntax.Expr.Name;
import dev.verge.syntax.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One reading of all the statements. */
final class ModelBuilder {
  private final Scope scope;
  private final Lowering lowering;
  private final List<Runnable> checks = new ArrayList<>();
  private final List<Claim> claims = new ArrayList<>();
  private final Map<String, Term> outputs = new LinkedHashMap<>();
  private final List<Model.Rule> rules = new ArrayList<>();
  private final List<Environment> environments = new ArrayList<>();

  ModelBuilder(Scope scope, Inference inference) {
    this.scope = scope;
    this.lowering = new Lowering(scope, inference);
  }

  Model build() {
    for (Statement owner : scope.owners.values()) {
      if (owner instanceof Statement.Environment environment) {
        lowering.owners.put(owner.name().text(), new Environments(lowering, environment));
      } else {
        throw owner.name().at().error("modes and machines are not supported yet");
      }
    }
    scope.statements.forEach(this::add);
    return new Model(
        lowering.signals.all(),
        List.copyOf(claims),
        Collections.unmodifiableMap(outputs),
        List.copyOf(rules),
        List.copyOf(environments),
        lowering.constants.clockUse());
  }

  /** Runs the checks that need the final reading. */
  void verify() {
    for (Expr.Doubtful doubt : lowering.doubts) {
      String letter = doubt.letter();
      if (lowering.signals.isRead(letter)
          || scope.inputs.containsKey(letter)
          || scope.assumedTypes.containsKey(letter)
          || scope.defines(letter)) {
        throw Lowering.twoReadings(doubt);
      }
    }
    checks.forEach(Runnable::run);
    // What nothing uses is checked too, apart, so that it adds no input and no use of the clock.
    Lowering unused = new Lowering(scope, lowering.inference);
    for (Statement.Definition definition : scope.values.values()) {
      if (definition.constant()) {
        unused.value(definition.body(), Site.CONSTANT);
      }
    }
    scope.inputs.values().forEach(input -> unused.signals.any(input.name()));
  }

  private void add(Statement statement) {
    Name name = statement.name();
    switch (statement) {
      case Statement.Require require -> claims.add(claim(require));
      case Statement.Output output ->
          outputs.put(name.text(), lowering.wholeTerm(output.value(), Site.OUTPUT));
      case Statement.Rule rule ->
          rules.add(
              new Model.Rule(
                  lowering.whole(rule.condition(), Site.RULE),
                  name.text(),
                  rule.arguments().stream().map(it -> lowering.wholeTerm(it, Site.RULE)).toList()));
      case Statement.Environment environment ->
          environments.add(
              ((Environments) Objects.requireNonNull(lowering.owners.get(name.text())))
                  .resolve(checks));
      case Statement.Dense dense -> throw name.at().error("dense time is not supported yet");
      case Statement.Noise noise -> throw name.at().error("noise is not supported yet");
      default -> {}
    }
  }

  private Claim claim(Statement.Require require) {
    Name assuming = require.assuming();
    if (assuming != null && !(scope.owners.get(assuming.text()) instanceof Statement.Environment)) {
      List<String> known =
          scope.owners.keySet().stream()
              .filter(name -> scope.owners.get(name) instanceof Statement.Environment)
              .toList();
      throw Scope.unknown("environment", assuming, known);
    }
    Formula formula = lowering.whole(require.formula(), Site.REQUIREMENT);
    boolean[] finite = {require.finite()};
    Trees.visit(formula, part -> {}, term -> finite[0] |= term instanceof Term.Shift);
    return new Claim(
        require.name().text(),
        require.text(),
        formula,
        finite[0],
        assuming == null ? null : assuming.text());
  }
}
