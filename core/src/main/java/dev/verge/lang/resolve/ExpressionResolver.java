package dev.verge.lang.resolve;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Term;
import dev.verge.lang.resolve.UseSite.Feature;
import dev.verge.lang.syntax.Expr;
import dev.verge.lang.syntax.Expr.Name;
import dev.verge.lang.syntax.SourcePosition;
import dev.verge.lang.syntax.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns expressions into formulas and terms, and checks their types. */
final class ExpressionResolver {
  final Scope scope;
  final TypeInference inference;
  final ExpansionLimits budget = new ExpansionLimits();
  final ConstantEvaluator constants = new ConstantEvaluator(this);
  final InputTable signals;
  final InputDemands demands;
  final ObjectSets sets;
  final PredictionResolver predictions;
  final OutputNames outputs;
  final QuantifierResolver quantifiers = new QuantifierResolver(this);

  /** The names of the constants and definitions that have been written out. */
  final Set<String> used = new HashSet<>();

  /** What may follow the dot, for each environment, automaton of modes and machine. */
  final Map<String, Owner> owners = new HashMap<>();

  /** The held inputs of the requirement that is being resolved; see {@link Term.Aggregate}. */
  List<Signal> requirementInputs = List.of();

  /** Whether some machine has a timer. */
  boolean timers;

  /** The events that machines raise. */
  final Set<String> raised = new HashSet<>();

  /** The operator letters that could also be read as names. */
  final List<Expr.Doubtful> doubts = new ArrayList<>();

  /** See {@link dev.verge.lang.logic.SpecModel#names}. */
  final IdentityHashMap<Object, String> names = new IdentityHashMap<>();

  private final ConnectiveResolver connectives = new ConnectiveResolver(this);
  private final ComparisonResolver comparisons = new ComparisonResolver(this);
  private final NameLookup lookup;

  /** Something with named parts. */
  interface Owner {
    ResolvedValue member(Name part, UseSite site);
  }

  ExpressionResolver(
      Scope scope, TypeInference inference, RiskValidator risks, ImportFolder folder) {
    this.lookup = new NameLookup(this, scope);
    this.scope = scope;
    this.inference = inference;
    this.demands = new InputDemands(scope);
    this.signals = new InputTable(scope, inference, constants);
    this.sets = new ObjectSets(this);
    this.predictions = new PredictionResolver(this, risks, folder);
    this.outputs = new OutputNames(scope);
  }

  /** A whole formula, checked against the limit of nesting. */
  Formula whole(Expr expr, UseSite site) {
    return ExpansionLimits.shallow(formula(expr, site), expr.at());
  }

  /** A whole formula after {@code when}; true if there is none. */
  Formula condition(@Nullable Expr when, UseSite site) {
    return when == null ? Formula.TRUE : whole(when, site);
  }

  /** A whole term of any type, checked against the limit of nesting. */
  Term wholeTerm(Expr expr, UseSite site) {
    Expr.Measure outer = demands.beginTerm();
    Term term = ExpansionLimits.shallow(term(value(expr, site)), expr.at());
    demands.measuredBy(demands.endTerm(outer), List.of(term));
    return ArithmeticBuilder.shown(term);
  }

  Formula formula(Expr expr, UseSite site) {
    return formula(value(expr, site), expr.at());
  }

  Formula formula(ResolvedValue value, SourcePosition at) {
    return value instanceof ResolvedValue.Proposition proposition
        ? proposition.formula()
        : new Formula.Holds(term(value, Type.BOOL, at));
  }

  Term number(Expr expr, UseSite site) {
    return term(value(expr, site), Type.REAL, expr.at());
  }

  /** A value that must be {@code BOOL}, {@code TEXT} or (given {@code REAL}) any number. */
  Term term(ResolvedValue value, Type wanted, SourcePosition at) {
    if (value instanceof ResolvedValue.Input input) {
      return input.read(signals.as(input.name(), wanted));
    }
    Term term = term(value);
    if (TypeInference.kind(term.type()) != wanted) {
      throw at.error(
          "expected "
              + TypeInference.describe(wanted)
              + ", but this is "
              + TypeInference.describe(term.type())
              + (wanted == Type.BOOL ? "; compare it with something" : ""));
    }
    return term;
  }

  /** A value of any type. */
  Term term(ResolvedValue value) {
    return switch (value) {
      case ResolvedValue.Quantity quantity -> quantity.term();
      case ResolvedValue.ObjectRef thing -> throw ObjectSets.notAValue(thing);
      case ResolvedValue.Input input -> input.read(signals.any(input.name()));
      case ResolvedValue.Proposition it ->
          it.formula() instanceof Formula.Holds holds ? holds.flag() : new Term.Truth(it.formula());
    };
  }

  /** What a value is, in the sense of {@link TypeInference#kind}; null while that is open. */
  @Nullable Type kind(ResolvedValue value) {
    Type type =
        switch (value) {
          case ResolvedValue.Proposition proposition -> Type.BOOL;
          case ResolvedValue.ObjectRef thing -> throw ObjectSets.notAValue(thing);
          case ResolvedValue.Quantity quantity -> quantity.term().type();
          case ResolvedValue.Input input -> inference.known(input.name().text());
        };
    return type == null ? null : TypeInference.kind(type);
  }

  ResolvedValue value(Expr expr, UseSite site) {
    budget.enter(expr.at());
    try {
      return lower(expr, site);
    } catch (ArithmeticException e) {
      throw expr.at().error(String.valueOf(e.getMessage()));
    } finally {
      budget.leave();
    }
  }

  private ResolvedValue lower(Expr expr, UseSite site) {
    return switch (expr) {
      case Expr.Numeral numeral -> ResolvedValue.of(constants.literal(numeral));
      case Expr.Measure measure -> ResolvedValue.of(demands.literal(measure));
      case Expr.Conditional choice -> new ConditionalResolver(this).lower(choice, site);
      case Expr.Text text -> ResolvedValue.of(new Term.Text(text.value()));
      case Expr.Bool bool -> ResolvedValue.of(new Formula.Constant(bool.value()));
      case Name name -> name(name, site);
      case Expr.Member member -> lookup.member(member.owner(), member.part(), site);
      case Expr.Primed primed -> {
        site.require(Feature.FUTURE, primed.at());
        scope.requireSamples("a prime", primed.at());
        yield new PrimeDistributor(budget, primed).apply(value(primed.operand(), site));
      }
      case Expr.Call call -> lookup.call(call, site);
      case Expr.Indexed it ->
          it.part() == null
              ? sets.value(sets.named(it, site), it.at())
              : sets.field(sets.named(it, site), it.part());
      case Expr.Quantified it -> quantifiers.quantified(it, site);
      case Expr.Reduction it -> quantifiers.reduction(it, site);
      case Expr.Freeze it -> quantifiers.freeze(it, site);
      case Expr.Search it -> ResolvedValue.of(predictions.search(it, site));
      case Expr.Arithmetic it ->
          ResolvedValue.of(ArithmeticBuilder.apply(it.operator(), numbers(it.operands(), site)));
      case Expr.Chain it ->
          ResolvedValue.of(ArithmeticBuilder.chain(numbers(it.operands(), site), it.operators()));
      case Expr.Comparison comparison -> ResolvedValue.of(comparisons.chain(comparison, site));
      case Expr.Logical logical -> ResolvedValue.of(connectives.apply(logical, site));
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

  /** A name that is not declared may be the {@code dt} of the dynamics, or an output. */
  private ResolvedValue name(Name name, UseSite site) {
    ResolvedValue value = lookup.name(name, site);
    if (!value.equals(new ResolvedValue.Input(name, null))
        || scope.inputs.containsKey(name.text())) {
      return value;
    }
    Expr output = site.allowed().contains(Feature.VERDICTS) ? outputs.value(name.text()) : null;
    return output != null
        ? value(output, site.with(Map.of()))
        : Objects.requireNonNullElse(predictions.dynamics.stepIn(name, site), value);
  }

  /** An expression or, if it is a name, what that was defined as. */
  Expr definition(Expr expr, UseSite site) {
    if (!(expr instanceof Name name)) {
      return expr;
    }
    UseSite.Argument argument = site.arguments().get(name.text());
    if (argument != null) {
      return argument.bound() != null
          ? expr
          : definition(argument.expr(), site.with(argument.outer()));
    }
    Statement.Definition defined = scope.values.get(name.text());
    return defined == null ? expr : definition(defined.body(), site.with(Map.of()));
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

  List<Term> numbers(List<Expr> exprs, UseSite site) {
    return exprs.stream().map(expr -> number(expr, site)).toList();
  }
}
