package dev.verge.lang.resolve;

import dev.verge.VergeException;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Term;
import dev.verge.lang.resolve.UseSite.Feature;
import dev.verge.lang.syntax.Expr;
import dev.verge.lang.syntax.Expr.Name;
import dev.verge.lang.syntax.SourcePosition;
import dev.verge.lang.syntax.Statement;
import dev.verge.lang.syntax.Statement.Definition;
import dev.verge.lang.text.NameSuggestions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Finds what a name or a call stands for, and writes out the definitions among them. */
final class NameLookup {
  private final ExpressionResolver lowering;
  private final Scope scope;
  private boolean writingOut;

  NameLookup(ExpressionResolver lowering, Scope scope) {
    this.lowering = lowering;
    this.scope = scope;
  }

  ResolvedValue name(Name name, UseSite site) {
    String text = name.text();
    UseSite.Argument argument = site.arguments().get(text);
    if (argument != null) {
      return argument.bound() != null
          ? lowering.quantifiers.read(argument.bound(), name.at())
          : lowering.value(argument.expr(), site.with(argument.outer()));
    } else if (scope.sets.containsKey(text)) {
      throw name.at()
          .error(
              "'%1$s' is a set of objects; write 'forall c in %1$s: ...', or name one as %1$s[\"ID\"]"
                  .formatted(text));
    }
    Definition definition = scope.values.get(text);
    if (scope.unknowns.contains(text)) {
      if (!site.allowed().contains(Feature.INPUTS)) {
        throw name.at().error(site.what() + " needs the value of '" + text + "'");
      }
      lowering.used.add(text);
      return ResolvedValue.of(new Term.Lifted(scope.unknowns.indexOf(text)));
    } else if (definition != null) {
      return writeOut(definition, name.at(), List.of(), site);
    }
    Set<String> environments = scope.parameters.get(text);
    if (environments != null) {
      String first = environments.iterator().next();
      if (environments.size() > 1) {
        throw name.at()
            .error(
                "several environments have '" + text + "'; say which, as in " + first + "." + text);
      }
      return member(new Name(name.at(), first), name, site);
    }
    if (site.machine() != null
        && lowering.owners.get(site.machine()) instanceof MachineResolver machine) {
      Term variable = machine.variable(text);
      if (variable != null) {
        return ResolvedValue.of(variable);
      } else if (lowering.raised.contains(text)) {
        return ResolvedValue.of(event(name));
      }
    }
    if (!scope.inputs.containsKey(text)) {
      if (lowering.raised.contains(text)) {
        throw name.at().error("'" + text + "' is a raised event, which only machines see");
      }
      Definition function = scope.functions.get(text);
      if (text.equals("inf") || text.equals("∞")) {
        return ResolvedValue.of(new Term.Real(Double.POSITIVE_INFINITY));
      } else if (function != null && !Imports.isLibrary(function.name().at().source())) {
        throw DefinitionChecker.arity(name.at(), function, 0);
      }
    }
    if (!site.allowed().contains(Feature.INPUTS)) {
      throw name.at()
          .error(
              site.what()
                  + " cannot read an input, and '"
                  + text
                  + "' is no constant"
                  + NameSuggestions.suggestion(text, scope.values.keySet()));
    }
    lowering.demands.use(name);
    return new ResolvedValue.Input(name, null);
  }

  /** A raised event, which may be an input too. */
  private Formula event(Name name) {
    Formula internal = new Formula.Holds(new Term.Raised(name.text()));
    return scope.inputs.containsKey(name.text())
        ? new Formula.Or(
            List.of(new Formula.Holds(new Term.Read(lowering.signals.any(name))), internal))
        : internal;
  }

  ResolvedValue member(Name owner, Name part, UseSite site) {
    ResolvedValue.ObjectRef thing = lowering.sets.thing(owner, site);
    if (thing != null) {
      return lowering.sets.field(thing, part);
    } else if (site.arguments().containsKey(owner.text())
        && !scope.owners.containsKey(owner.text())) {
      throw owner
          .at()
          .error(
              "'"
                  + owner.text()
                  + "' must be an object here, as its field '"
                  + part.text()
                  + "' is read");
    }
    Statement declared = scope.owners.get(owner.text());
    if (declared == null) {
      String suggestion = NameSuggestions.suggestion(owner.text(), scope.owners.keySet());
      throw owner
          .at()
          .error(
              "no environment, modes or machine is called '"
                  + owner.text()
                  + "'"
                  + (suggestion.isEmpty() ? "; an input with a dot needs backticks" : suggestion));
    }
    site.require(
        declared instanceof Statement.Environment ? Feature.ENVIRONMENTS : Feature.AUTOMATA,
        owner.at());
    return Objects.requireNonNull(lowering.owners.get(owner.text())).member(part, site);
  }

  ResolvedValue call(Expr.Call call, UseSite site) {
    Definition definition = DefinitionChecker.callee(scope, call);
    if (definition == null) {
      ResolvedValue value = new BuiltInFunctions(lowering).call(call, site);
      // These are written out as arithmetic, which nobody would know again.
      boolean composed = List.of("yaw", "pitch", "roll").contains(call.function().text());
      return composed ? named(value, call.function(), false, call.arguments(), site) : value;
    }
    ResolvedValue value = writeOut(definition, call.at(), call.arguments(), site);
    if (Imports.takesSi(definition) && !Imports.isLibrary(call.at().source())) {
      List<ResolvedValue> arguments =
          call.arguments().stream()
              .flatMap(it -> lowering.sets.numbers(lowering.value(it, site)).stream())
              .toList();
      lowering.demands.reach(definition.name().text(), arguments, lowering, call.at());
    }
    return value;
  }

  private ResolvedValue writeOut(
      Definition definition, SourcePosition at, List<Expr> given, UseSite site) {
    lowering.used.add(definition.name().text());
    Map<String, UseSite.Argument> arguments = new HashMap<>();
    for (int i = 0; i < given.size(); i++) {
      arguments.put(
          definition.parameters().get(i).text(),
          new UseSite.Argument(given.get(i), site.arguments()));
    }
    UseSite inner = (definition.constant() ? UseSite.CONSTANT : site).with(arguments);
    boolean nested = writingOut;
    writingOut = true;
    try {
      return named(
          lowering.value(definition.body(), inner),
          definition.name(),
          definition.constant(),
          given,
          site);
    } catch (VergeException e) {
      throw nested
          ? e
          : new VergeException(
              e.getMessage() + "\n  in '" + definition.name().text() + "', as used at " + at, e);
    } finally {
      writingOut = nested;
    }
  }

  /**
   * Notes how a value was called, if its arguments are names, or parameters that stand for names.
   */
  private ResolvedValue named(
      ResolvedValue value, Name callee, boolean constant, List<Expr> given, UseSite site) {
    List<String> arguments = new ArrayList<>();
    for (Expr argument : given) {
      Expr meant = argument;
      UseSite outer = site;
      while (meant instanceof Name parameter && outer.isParameter(parameter)) {
        UseSite.Argument passed = Objects.requireNonNull(outer.arguments().get(parameter.text()));
        meant = passed.expr();
        outer = outer.with(passed.outer());
      }
      if (!(meant instanceof Name name)) {
        return value;
      }
      arguments.add(name.text());
    }
    String call = callee.text();
    call = given.isEmpty() ? call : call + "(" + String.join(", ", arguments) + ")";
    if (value instanceof ResolvedValue.Proposition it
        && !(it.formula() instanceof Formula.Constant)) {
      lowering.names.put(it.formula(), call);
    } else if (value instanceof ResolvedValue.Quantity it && !constant) {
      lowering.names.put(it.term(), call);
    }
    return value;
  }
}
