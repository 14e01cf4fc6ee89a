package dev.verge.lang.resolve;

import dev.verge.Rational;
import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.lang.logic.InputExpectations;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.syntax.Expr;
import dev.verge.lang.syntax.Expr.Name;
import dev.verge.lang.syntax.SourcePosition;
import dev.verge.lang.syntax.Statement;
import dev.verge.lang.text.NameSuggestions;
import dev.verge.lang.text.SpecificationNames;
import dev.verge.lang.text.Spelling;
import dev.verge.lang.units.MeasureUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks and gathers the {@link InputExpectations}: which inputs must be in SI, and their named
 * values.
 */
final class InputDemands {
  private final Scope scope;
  private final Map<String, String> si = new TreeMap<>();
  private final Map<String, Function<String, VergeException>> undefined = new TreeMap<>();

  /** The latest literal with a unit in the term that is being lowered. */
  private Expr.@Nullable Measure measure;

  InputDemands(Scope scope) {
    this.scope = scope;
  }

  InputExpectations expectations() {
    Map<String, List<String>> values = new TreeMap<>();
    scope.inputsAndFields.forEach(
        (name, input) -> {
          if (!input.values().isEmpty()) {
            values.put(name, input.values());
          }
        });
    return new InputExpectations(
        Collections.unmodifiableMap(values),
        Collections.unmodifiableMap(si),
        names(),
        ObjectSets.outlines(scope));
  }

  private SpecificationNames names() {
    Set<String> values = new TreeSet<>(scope.values.keySet());
    values.addAll(scope.inputs.keySet());
    values.addAll(scope.sets.keySet());
    values.addAll(scope.parameters.keySet());
    Set<String> functions = new TreeSet<>(scope.functions.keySet());
    functions.addAll(BuiltInFunctions.NAMES);
    functions.addAll(BuiltInFunctions.REPLACEABLE);
    functions.addAll(DistributionResolver.NAMES);
    functions.addAll(scope.customs.keySet());
    return new SpecificationNames(
        List.copyOf(values), List.copyOf(functions), Map.copyOf(undefined));
  }

  /** Notes a use of a name that can only be an input. */
  void use(Name input) {
    if (!scope.inputs.containsKey(input.text())) {
      undefined.putIfAbsent(input.text(), input.at()::error);
    }
  }

  /** A literal's value in SI. */
  Term literal(Expr.Measure literal) {
    measure = literal;
    Rational value = literal.value().multiply(literal.unit().sizeInSi());
    return literal.unit().isRational()
        ? ArithmeticBuilder.exact(value, Type.INT)
        : ArithmeticBuilder.convert(new Term.Exact(value, Type.RATIONAL), Type.REAL);
  }

  /** Starts on a term. Gives what {@link #endTerm} needs to go on with the term around it. */
  Expr.@Nullable Measure beginTerm() {
    Expr.Measure outer = measure;
    measure = null;
    return outer;
  }

  /** Ends a term, and gives a literal with a unit that it has. */
  Expr.@Nullable Measure endTerm(Expr.@Nullable Measure outer) {
    Expr.Measure found = measure;
    measure = outer;
    return found;
  }

  /** Demands SI of the inputs in terms that are compared with, or hold, a literal with a unit. */
  void measuredBy(Expr.@Nullable Measure literal, List<Term> terms) {
    if (literal != null) {
      String why = "stands beside " + literal.text() + ", whose value is in SI";
      for (Signal input : numbersIn(terms)) {
        refuseDeclared(input, why, literal.at());
        demandSi(input, why);
      }
    }
  }

  /**
   * Demands SI of the inputs that reach a rule of a library. One that declares another unit may be
   * converted by hand, as in {@code speed / 3.6}, but not passed as it is.
   */
  void reach(
      String rule, List<ResolvedValue> arguments, ExpressionResolver lowering, SourcePosition at) {
    String why = "reaches " + rule + ", which takes SI units";
    for (ResolvedValue argument : arguments) {
      for (Signal input : numbersIn(List.of(lowering.term(argument)))) {
        if (argument instanceof ResolvedValue.Input
            || argument instanceof ResolvedValue.Quantity(Term.Read unused)) {
          refuseDeclared(input, why, at);
        }
        demandSi(input, why);
      }
    }
  }

  private void demandSi(Signal input, String why) {
    if (input.unit() == null) {
      si.putIfAbsent(ObjectSets.key(input), why);
    }
  }

  private static void refuseDeclared(Signal input, String why, SourcePosition at) {
    String unit = input.unit();
    Optional<String> cure = unit == null ? Optional.empty() : MeasureUnit.siInPlaceOf(unit);
    if (cure.isPresent()) {
      throw at.error(
          "'%s' %s, but declares the unit \"%s\". Declare unit \"%s\": a column whose header names %3$s is then converted"
              .formatted(input.name(), why, unit, cure.get()));
    }
  }

  /** The numeric inputs whose values enter some terms; those of conditions do not. */
  private static List<Signal> numbersIn(List<Term> terms) {
    return leaves(terms).stream()
        .flatMap(term -> term instanceof Term.Read read ? Stream.of(read.signal()) : Stream.empty())
        .filter(signal -> signal.type().isNumeric())
        .toList();
  }

  private static List<Term> leaves(List<Term> terms) {
    List<Term> found = new ArrayList<>();
    for (Term term : terms) {
      List<Term> operands = Trees.operands(term);
      found.addAll(operands.isEmpty() ? List.of(term) : leaves(operands));
    }
    return found;
  }

  /** Refuses text that is compared with an input, and is none of the values that it names. */
  void checkNamedValues(Term side, Term other, SourcePosition at) {
    for (Term leaf : leaves(List.of(side))) {
      Statement.Input input =
          leaf instanceof Term.Read read
              ? scope.inputsAndFields.get(ObjectSets.key(read.signal()))
              : null;
      if (input != null && !input.values().isEmpty() && leaf.type() == Type.TEXT) {
        for (Term term : leaves(List.of(other))) {
          if (term instanceof Term.Text(String text) && !input.values().contains(text)) {
            throw at.error(
                "%s is none of the values of '%s'%s"
                    .formatted(
                        Spelling.text(text),
                        input.name().text(),
                        NameSuggestions.suggestionOrChoices(text, input.values())));
          }
        }
      }
    }
  }
}
