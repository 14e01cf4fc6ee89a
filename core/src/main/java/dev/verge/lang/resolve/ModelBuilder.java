package dev.verge.lang.resolve;

import dev.verge.Rational;
import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.lang.logic.Binders;
import dev.verge.lang.logic.Distribution;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.FormulaPrinter;
import dev.verge.lang.logic.MachineDef;
import dev.verge.lang.logic.ModeAutomaton;
import dev.verge.lang.logic.NoiseModel;
import dev.verge.lang.logic.Relation;
import dev.verge.lang.logic.RequirementDef;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.syntax.Expr;
import dev.verge.lang.syntax.Expr.Name;
import dev.verge.lang.syntax.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One pass over all the statements. */
final class ModelBuilder {
  private final Scope scope;
  private final ExpressionResolver lowering;
  private final DistributionResolver distributions;
  private final List<Runnable> checks = new ArrayList<>();
  private final Map<String, RequirementDef> claims = new LinkedHashMap<>();
  private final Map<String, Term> outputs = new LinkedHashMap<>();
  private final List<SpecModel.Rule> rules = new ArrayList<>();
  private final List<Environment> environments = new ArrayList<>();
  private final List<ModeAutomaton> modes = new ArrayList<>();
  private final List<MachineDef> machines = new ArrayList<>();
  private final List<NoiseModel> noises = new ArrayList<>();
  private final RiskValidator risks = new RiskValidator(claims, environments);

  ModelBuilder(Scope scope, TypeInference inference, ImportFolder folder) {
    this.scope = scope;
    this.lowering = new ExpressionResolver(scope, inference, risks, folder);
    this.distributions = new DistributionResolver(lowering.constants, folder);
  }

  SpecModel build() {
    for (Statement owner : scope.owners.values()) {
      lowering.owners.put(owner.name().text(), owner(owner));
    }
    scope.statements.forEach(this::add);
    // These come last, since `risk` needs to know its requirement's environments.
    lowering.outputs.open(lowering.signals);
    scope.statements.forEach(this::addReaction);
    return new SpecModel(
        lowering.signals.all(),
        List.copyOf(claims.values()),
        Collections.unmodifiableMap(outputs),
        List.copyOf(rules),
        List.copyOf(environments),
        List.copyOf(modes),
        List.copyOf(machines),
        List.copyOf(noises),
        List.copyOf(scope.requirements.keySet()),
        doubtfulLetters(),
        scope.time,
        lowering.constants.clockUse(),
        lowering.constants.windowWithUnit(),
        Collections.unmodifiableMap(lowering.names),
        lowering.demands.expectations());
  }

  /** Runs the checks that need the final pass, and returns the value of each constant. */
  Map<String, String> verify(Imports imports, SpecModel model) {
    FormulaPrinter printer = new FormulaPrinter(model);
    for (Expr.Doubtful doubt : lowering.doubts) {
      String letter = doubt.letter();
      if (lowering.signals.isRead(letter)
          || scope.inputs.containsKey(letter)
          || scope.assumedTypes.containsKey(letter)
          || scope.defines(letter)) {
        throw ExpressionResolver.twoReadings(doubt);
      }
    }
    checks.forEach(Runnable::run);
    // What nothing uses is checked too, apart, so that it adds no input and no use of the clock.
    ExpressionResolver unused =
        new ExpressionResolver(scope, lowering.inference, risks, distributions.folder());
    Map<String, String> constants = new LinkedHashMap<>();
    for (Statement.Definition definition : scope.values.values()) {
      if (definition.constant()) {
        constants.put(
            definition.name().text(),
            spell(unused.value(definition.body(), UseSite.CONSTANT), printer));
      }
    }
    scope.inputs.values().forEach(input -> unused.signals.any(input.name()));
    lowering.predictions.verify(model);
    unused.owners.putAll(lowering.owners);
    unused.predictions.dynamics.verify(model.signals().stream().map(Signal::name).toList());
    imports.refuseMisspeltConstants(
        name -> scope.mentioned.contains(name) || unused.used.contains(name),
        lowering.used::contains);
    return Collections.unmodifiableMap(constants);
  }

  private static String spell(ResolvedValue constant, FormulaPrinter printer) {
    return switch (constant) {
      case ResolvedValue.Quantity(Term.Exact exact) -> exact.value().toString();
      case ResolvedValue.Quantity(Term term) -> printer.print(term);
      case ResolvedValue.Proposition(Formula formula) -> printer.print(formula);
      default -> throw new AssertionError("a constant reads no input and no object");
    };
  }

  private Map<String, String> doubtfulLetters() {
    Map<String, String> errors = new HashMap<>();
    for (Expr.Doubtful doubt : lowering.doubts) {
      errors.computeIfAbsent(
          doubt.letter(), unused -> ExpressionResolver.twoReadings(doubt).getMessage());
    }
    return Map.copyOf(errors);
  }

  private ExpressionResolver.Owner owner(Statement statement) {
    if (statement instanceof Statement.Environment environment) {
      return new EnvironmentResolver(lowering, environment);
    }
    return statement instanceof Statement.Modes written
        ? new ModesResolver(lowering, written)
        : new MachineResolver(lowering, (Statement.Machine) statement);
  }

  private void add(Statement statement) {
    ExpressionResolver.Owner owner = lowering.owners.get(statement.name().text());
    if (statement instanceof Statement.Require require) {
      lowering.quantifiers.beginRequirement();
      RequirementDef claim = claim(require);
      lowering.quantifiers.check(claim, require.formula().at());
      claims.put(require.name().text(), claim);
    } else if (statement instanceof Statement.Noise noise) {
      noises.add(noise(noise));
    } else if (statement instanceof Statement.Environment
        && owner instanceof EnvironmentResolver it) {
      environments.add(it.resolve(distributions, checks));
    } else if (statement instanceof Statement.Modes && owner instanceof ModesResolver it) {
      modes.add(it.resolve());
      for (ModeAutomaton.Mode mode : modes.getLast().modes()) {
        lowering.demands.checkNamedValues(
            new Term.Read(modes.getLast().input()),
            new Term.Text(mode.name()),
            statement.name().at());
      }
    } else if (statement instanceof Statement.Machine && owner instanceof MachineResolver it) {
      machines.add(it.resolve());
    }
  }

  private void addReaction(Statement statement) {
    String name = statement.name().text();
    if (statement instanceof Statement.Output output) {
      outputs.put(name, lowering.wholeTerm(output.value(), UseSite.OUTPUT));
    } else if (statement instanceof Statement.Rule rule) {
      Formula condition = lowering.whole(rule.condition(), UseSite.RULE);
      List<Term> arguments = new ArrayList<>();
      for (Expr argument : rule.arguments()) {
        arguments.add(lowering.wholeTerm(argument, UseSite.RULE));
      }
      rules.add(new SpecModel.Rule(condition, name, List.copyOf(arguments)));
    }
  }

  private RequirementDef claim(Statement.Require require) {
    Name assuming = require.assuming();
    if (assuming != null
        && !(lowering.owners.get(assuming.text()) instanceof EnvironmentResolver)) {
      List<String> known =
          scope.owners.keySet().stream()
              .filter(name -> lowering.owners.get(name) instanceof EnvironmentResolver)
              .toList();
      throw Scope.unknown("environment", assuming, known);
    }
    Expr written = require.formula();
    Formula formula = formula(written instanceof Expr.Chance it ? it.operand() : written);
    if (scope.time == SpecModel.Time.DENSE_LINEAR
        && Trees.any(formula, Formula.InMode.class::isInstance)) {
      throw written
          .at()
          .error(
              "'"
                  + require.name().text()
                  + "' mentions a mode, and hybrid distance cannot be interpolated: use 'dense hold'"
                  + " in place of 'dense linear', or compare the mode's input with its name");
    }
    return new RequirementDef(
        require.name().text(),
        require.text(),
        formula,
        require.finite() || !Trees.find(formula, Term.Shift.class).isEmpty(),
        assuming == null ? null : assuming.text(),
        written instanceof Expr.Chance it ? chance(it, formula) : null);
  }

  /** The statistics of a window must know all the requirement's inputs, which takes two passes. */
  private Formula formula(Expr written) {
    Formula formula = lowering.whole(written, UseSite.REQUIREMENT);
    if (Trees.find(formula, Term.Aggregate.class).isEmpty()) {
      return formula;
    }
    Set<Signal> inputs = Binders.signals(new Term.Truth(formula));
    for (Formula.InMode in : Trees.find(formula, Formula.InMode.class)) {
      if (lowering.owners.get(in.modes()) instanceof ModesResolver automaton) {
        inputs.add(automaton.input());
      }
    }
    lowering.requirementInputs =
        inputs.stream()
            .filter(it -> it.type() != Type.EVENT)
            .sorted(Comparator.comparing(Signal::name))
            .toList();
    lowering.quantifiers.beginRequirement();
    formula = lowering.whole(written, UseSite.REQUIREMENT);
    lowering.requirementInputs = List.of();
    return formula;
  }

  private RequirementDef.Chance chance(Expr.Chance chance, Formula formula) {
    scope.requireSamples("P", chance.at());
    if (chance.relation() == Relation.EQUAL || chance.relation() == Relation.UNEQUAL) {
      throw chance.at().error("P takes >=, >, <= or <");
    }
    Rational threshold = lowering.constants.probability(chance.threshold(), UseSite.CONSTANT);
    checks.add(
        () -> {
          Set<String> recorded = FormulaDependencies.throughMachines(formula, machines);
          if (noises.stream().anyMatch(it -> recorded.contains(it.signal().name()))) {
            throw chance
                .at()
                .error(
                    "a machine reads the log as recorded, so one that reads an input with noise cannot stand under P");
          }
          // With no random P in the whole file, a `noise` line is missing or misspelt.
          if (!isRandom(formula)
              && claims.values().stream()
                  .noneMatch(it -> it.chance() != null && isRandom(it.formula()))) {
            throw chance
                .at()
                .error(
                    "nothing under this P is random: it reads no input with noise, and no environment");
          }
        });
    return new RequirementDef.Chance(chance.relation(), threshold.doubleValue());
  }

  private boolean isRandom(Formula formula) {
    FormulaDependencies reach = new FormulaDependencies(formula, List.of());
    return !reach.environments.isEmpty()
        || noises.stream().anyMatch(it -> reach.inputs.contains(it.signal().name()));
  }

  private NoiseModel noise(Statement.Noise noise) {
    Signal signal = lowering.signals.number(noise.name());
    if (signal.type() != Type.REAL) {
      throw noise
          .name()
          .at()
          .error("noise needs an input of type real, but this is " + signal.type().label());
    }
    Distribution distribution = distributions.any(noise.distribution());
    if (noise.perRun() && distribution instanceof Distribution.Drift) {
      throw noise.distribution().at().error("drift changes within a run, so it is not 'per run'");
    }
    return new NoiseModel(signal, noise.multiplies(), distribution, noise.perRun());
  }
}
