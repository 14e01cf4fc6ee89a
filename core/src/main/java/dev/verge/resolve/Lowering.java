package dev.verge.resolve;

import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.logic.Formula;
import dev.verge.logic.Term;
import dev.verge.resolve.Site.Feature;
import dev.verge.syntax.Expr;
import dev.verge.syntax.Expr.Name;
import dev.verge.syntax.Names;
import dev.verge.syntax.Position;
import dev.verge.syntax.Statement;
import dev.verge.syntax.Statement.Definition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns expressions into formulas and terms, writing out each definition where it is used. */
final class Lowering {
  final Scope scope;
  final Inference inference;
  final Budget budget = new Budget();
  final Constants constants = new Constants(this);
  final Signals signals;

  /** What may follow the dot, for each environment, automaton of modes and machine. */
  final Map<String, Owner> owners = new HashMap<>();

  /** Whether some machine has a timer. */
  boolean timers;

  /** The events that machines raise. */
  final Set<String> raised = new HashSet<>();

  /** The operator letters that could also be read as names. */
  final List<Expr.Doubtful> doubts = new ArrayList<>();

  /** See {@link dev.verge.logic.Model#names}. */
  final IdentityHashMap<Object, String> names = new IdentityHashMap<>();

  private final Connectives connectives = new Connectives(this);
  private final Comparisons comparisons = new Comparisons(this);
  private final Functions functions;
  private boolean writingOut;

  /** Something with named parts. */
  interface Owner {
    Value member(Name part, Site site);
  }

  Lowering(Scope scope, Inference inference, Risks risks) {
    this.functions = new Functions(this, risks);
    this.scope = scope;
    this.inference = inference;
    this.signals = new Signals(scope, inference, constants);
  }

  /** A whole formula, checked against the limit of nesting. */
  Formula whole(Expr expr, Site site) {
    return Budget.shallow(formula(expr, site), expr.at());
  }

  /** A whole formula after {@code when}; true if there is none. */
  Formula condition(@Nullable Expr when, Site site) {
    return when == null ? Formula.TRUE : whole(when, site);
  }

  /** A whole term of any type, checked against the limit of nesting. */
  Term wholeTerm(Expr expr, Site site) {
    return Budget.shallow(term(value(expr, site)), expr.at());
  }

  Formula formula(Expr expr, Site site) {
    return formula(value(expr, site), expr.at());
  }

  Formula formula(Value value, Position at) {
    return value instanceof Value.Proposition proposition
        ? proposition.formula()
        : new Formula.Holds(term(value, Type.BOOL, at));
  }

  Term number(Expr expr, Site site) {
    return term(value(expr, site), Type.REAL, expr.at());
  }

  /** A value that must be {@code BOOL}, {@code TEXT} or (given {@code REAL}) any number. */
  Term term(Value value, Type wanted, Position at) {
    if (value instanceof Value.Input input) {
      return input.read(signals.as(input.name(), wanted));
    }
    Term term = term(value);
    if (Inference.kind(term.type()) != wanted) {
      throw at.error(
          "expected "
              + Inference.describe(wanted)
              + ", but this is "
              + Inference.describe(term.type())
              + (wanted == Type.BOOL ? "; compare it with something" : ""));
    }
    return term;
  }

  /** A value of any type. */
  Term term(Value value) {
    return switch (value) {
      case Value.Quantity quantity -> quantity.term();
      case Value.Input input -> input.read(signals.any(input.name()));
      case Value.Proposition it ->
          it.formula() instanceof Formula.Holds holds ? holds.flag() : new Term.Truth(it.formula());
    };
  }

  /** What a value is, in the sense of {@link Inference#kind}; null while that is open. */
  @Nullable Type kind(Value value) {
    Type type =
        switch (value) {
          case Value.Proposition proposition -> Type.BOOL;
          case Value.Quantity quantity -> quantity.term().type();
          case Value.Input input -> inference.known(input.name().text());
        };
    return type == null ? null : Inference.kind(type);
  }

  Value value(Expr expr, Site site) {
    budget.enter(expr.at());
    try {
      return lower(expr, site);
    } catch (ArithmeticException e) {
      throw expr.at().error(String.valueOf(e.getMessage()));
    } finally {
      budget.leave();
    }
  }

  private Value lower(Expr expr, Site site) {
    return switch (expr) {
      case Expr.Numeral numeral -> Value.of(constants.literal(numeral));
      case Expr.Text text -> Value.of(new Term.Text(text.value()));
      case Expr.Bool bool -> Value.of(new Formula.Constant(bool.value()));
      case Name name -> name(name, site);
      case Expr.Member member -> member(member.owner(), member.part(), site);
      case Expr.Primed primed -> {
        site.require(Feature.FUTURE, primed.at());
        scope.requireSamples("a prime", primed.at());
        yield new Primes(budget, primed).apply(value(primed.operand(), site));
      }
      case Expr.Call call -> call(call, site);
      case Expr.Arithmetic it ->
          Value.of(Numbers.apply(it.operator(), numbers(it.operands(), site)));
      case Expr.Chain it -> Value.of(Numbers.chain(numbers(it.operands(), site), it.operators()));
      case Expr.Comparison comparison -> Value.of(comparisons.chain(comparison, site));
      case Expr.Logical logical -> Value.of(connectives.apply(logical, site));
      case Expr.Doubtful doubtful -> {
        if (site.arguments().containsKey(doubtful.letter())) {
          throw twoReadings(doubtful);
        }
        doubts.add(doubtful);
        yield value(doubtful.reading(), site);
      }
      case Expr.Pair pair -> throw pair.at().error("only interp and mixture take 'key: value'");
      case Expr.Chance chance ->
          throw chance.at().error("P stands only at the top of a requirement, around all the rest");
    };
  }

  static VergeException twoReadings(Expr.Doubtful doubt) {
    String letter = doubt.letter();
    return doubt
        .at()
        .error(
            letter
                + " could be the operator or the name here; use brackets, as in "
                + letter
                + " (...), for the operator, or backticks, as in `"
                + letter
                + "`, for the name");
  }

  List<Term> numbers(List<Expr> exprs, Site site) {
    List<Term> terms = new ArrayList<>();
    for (Expr expr : exprs) {
      terms.add(number(expr, site));
    }
    return terms;
  }

  private Value name(Name name, Site site) {
    String text = name.text();
    Site.Argument argument = site.arguments().get(text);
    if (argument != null) {
      return value(argument.expr(), site.with(argument.outer()));
    }
    Definition definition = scope.values.get(text);
    if (definition != null) {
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
    if (site.machine() != null && owners.get(site.machine()) instanceof Statechart machine) {
      Term variable = machine.variable(text);
      if (variable != null) {
        return Value.of(variable);
      } else if (raised.contains(text)) {
        return Value.of(event(name));
      }
    }
    if (!scope.inputs.containsKey(text)) {
      if (raised.contains(text)) {
        throw name.at().error("'" + text + "' is a raised event, which only machines see");
      }
      Definition function = scope.functions.get(text);
      if (text.equals("inf") || text.equals("∞")) {
        return Value.of(new Term.Real(Double.POSITIVE_INFINITY));
      } else if (function != null && !Imports.isLibrary(function.name().at().source())) {
        throw Definitions.arity(name.at(), function, 0);
      }
    }
    if (!site.allowed().contains(Feature.INPUTS)) {
      throw name.at()
          .error(
              site.what()
                  + " cannot read an input, and '"
                  + text
                  + "' is no constant"
                  + Names.suggestion(text, scope.values.keySet()));
    }
    return new Value.Input(name, null);
  }

  /** A raised event, which may be an input too. */
  private Formula event(Name name) {
    Formula internal = new Formula.Holds(new Term.Raised(name.text()));
    return scope.inputs.containsKey(name.text())
        ? new Formula.Or(List.of(new Formula.Holds(new Term.Read(signals.any(name))), internal))
        : internal;
  }

  private Value member(Name owner, Name part, Site site) {
    Statement declared = scope.owners.get(owner.text());
    if (declared == null) {
      String suggestion = Names.suggestion(owner.text(), scope.owners.keySet());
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
    return Objects.requireNonNull(owners.get(owner.text())).member(part, site);
  }

  private Value call(Expr.Call call, Site site) {
    Definition definition = Definitions.callee(scope, call);
    return definition == null
        ? functions.call(call, site)
        : writeOut(definition, call.at(), call.arguments(), site);
  }

  private Value writeOut(Definition definition, Position at, List<Expr> given, Site site) {
    Map<String, Site.Argument> arguments = new HashMap<>();
    for (int i = 0; i < given.size(); i++) {
      arguments.put(
          definition.parameters().get(i).text(), new Site.Argument(given.get(i), site.arguments()));
    }
    Site inner = (definition.constant() ? Site.CONSTANT : site).with(arguments);
    if (writingOut) {
      return named(value(definition.body(), inner), definition, given, site);
    }
    writingOut = true;
    try {
      return named(value(definition.body(), inner), definition, given, site);
    } catch (VergeException e) {
      throw new VergeException(
          e.getMessage() + "\n  in '" + definition.name().text() + "', as used at " + at, e);
    } finally {
      writingOut = false;
    }
  }

  /** Notes how a value was called, if its arguments are names that mean the same everywhere. */
  private Value named(Value value, Definition definition, List<Expr> given, Site site) {
    List<String> arguments = new ArrayList<>();
    for (Expr argument : given) {
      if (!(argument instanceof Name name) || site.arguments().containsKey(name.text())) {
        return value;
      }
      arguments.add(name.text());
    }
    String call = definition.name().text();
    call = given.isEmpty() ? call : call + "(" + String.join(", ", arguments) + ")";
    if (value instanceof Value.Proposition it && !(it.formula() instanceof Formula.Constant)) {
      names.put(it.formula(), call);
    } else if (value instanceof Value.Quantity it && !definition.constant()) {
      names.put(it.term(), call);
    }
    return value;
  }
}
