package dev.verge.lang.resolve;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.ObjectVariable;
import dev.verge.lang.logic.Relation;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import dev.verge.lang.resolve.UseSite.Feature;
import dev.verge.lang.syntax.Expr;
import dev.verge.lang.syntax.Expr.Name;
import dev.verge.lang.syntax.SourcePosition;
import dev.verge.lang.syntax.Statement;
import dev.verge.lang.text.NameSuggestions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The sets of objects that a specification reads, and the inputs that stand for their parts. */
final class ObjectSets {
  /** The fields that {@code import traffic} reads. */
  private static final List<String> OF_BOXES =
      List.of("x", "y", "heading", "speed", "length", "width");

  /**
   * The fields that a scene draws, each with the other name that {@code verge signals} may give it.
   */
  private static final List<List<String>> OUTLINE_NAMES =
      List.of(
          List.of("x", "position_x"),
          List.of("y", "position_y"),
          List.of("heading", "yaw"),
          List.of("length"),
          List.of("width"));

  private final ExpressionResolver lowering;
  private final Scope scope;

  ObjectSets(ExpressionResolver lowering) {
    this.lowering = lowering;
    scope = lowering.scope;
  }

  /** The declaration of the set that a name stands for, through any parameters. */
  Statement.ObjectSet declaration(Name name, UseSite site) {
    site.require(Feature.INPUTS, name.at());
    Name meant = lowering.definition(name, site) instanceof Name it ? it : name;
    Statement.ObjectSet set = scope.sets.get(meant.text());
    if (set == null) {
      throw name.at()
          .error(
              "there is no set of objects called '%s'%s"
                  .formatted(
                      meant.text(),
                      scope.sets.isEmpty()
                          ? "; declare it, as in 'objects " + meant.text() + " by \"id\" { x, y }'"
                          : NameSuggestions.suggestionOrChoices(
                              meant.text(), scope.sets.keySet())));
    } else if (scope.time != SpecModel.Time.SAMPLES) {
      throw name.at().error("sets of objects cannot be used in dense time");
    }
    return set;
  }

  /**
   * The input whose values are a set's frames. It has only the fields that are read, which are all
   * known once the specification has been read through.
   */
  Signal signal(Statement.ObjectSet set) {
    List<Signal> fields = new ArrayList<>();
    for (Statement.Input field : set.fields()) {
      if (scope.fieldsRead.contains(key(set.name().text(), field.name().text()))) {
        fields.add(
            new Signal(
                field.name().text(),
                type(field),
                true,
                column(field),
                field.unit(),
                OptionalLong.empty()));
      }
    }
    long linger =
        set.expires() == null
            ? -1
            : set.expires() instanceof Name word && word.text().equals("never")
                ? Signal.NEVER
                : lowering.constants.positiveNanos(set.expires(), UseSite.CONSTANT);
    Signal.Source source =
        new Signal.ObjectSet(set.array(), set.identity(), List.copyOf(fields), linger);
    return lowering.signals.add(
        new Signal(set.name().text(), Type.TEXT, true, source, null, OptionalLong.empty()));
  }

  private static Signal.Column column(Statement.Input field) {
    return new Signal.Column(field.origin() == null ? field.name().text() : field.origin().text());
  }

  /** By set, the declared fields from which its objects can be drawn, in SI unless they say. */
  static Map<String, List<Signal>> outlines(Scope scope) {
    Map<String, List<Signal>> outlines = new HashMap<>();
    for (String set : scope.sets.keySet()) {
      List<Signal> fields = new ArrayList<>();
      for (List<String> names : OUTLINE_NAMES) {
        names.stream()
            .map(name -> scope.inputsAndFields.get(key(set, name)))
            .filter(field -> field != null && type(field).isNumeric())
            .findFirst()
            .ifPresent(field -> fields.add(outline(names.getFirst(), field)));
      }
      outlines.put(set, List.copyOf(fields));
    }
    return Map.copyOf(outlines);
  }

  private static Signal outline(String name, Statement.Input field) {
    String unit = Objects.requireNonNullElse(field.unit(), name.equals("heading") ? "rad" : "m");
    return new Signal(name, Type.REAL, true, column(field), unit, OptionalLong.empty());
  }

  /** The name by which logs and expectations know a field, as {@code cars.x}. */
  static String key(String set, String field) {
    return set + "." + field;
  }

  /** The same for an input that is a field of an object; for any other, its name. */
  static String key(Signal signal) {
    return signal.source() instanceof Signal.Member member
        ? key(member.set(), member.field())
        : signal.name();
  }

  private static Type type(Statement.Input field) {
    return field.type() == null ? Type.REAL : field.type();
  }

  /** {@code cars["AV"]}. */
  ResolvedValue.ObjectRef named(Expr.Indexed indexed, UseSite site) {
    Statement.ObjectSet set = declaration(indexed.set(), site);
    Term identity = lowering.term(lowering.value(indexed.identity(), site.constant("an identity")));
    return switch (identity) {
      case Term.Text text -> new ResolvedValue.ObjectRef(indexed.at(), set, text.value(), false);
      case Term.Exact exact when exact.value().isWhole() ->
          new ResolvedValue.ObjectRef(
              indexed.at(), set, exact.value().numerator().toString(), false);
      default -> throw indexed.identity().at().error("an identity is text or a whole number");
    };
  }

  /** The object that an expression stands for; null if it is anything else. */
  ResolvedValue.@Nullable ObjectRef thing(Expr expr, UseSite site) {
    if (expr instanceof Expr.Indexed indexed) {
      return named(indexed, site);
    }
    if (!(expr instanceof Name name)) {
      return null;
    }
    UseSite.Argument argument = site.arguments().get(name.text());
    if (argument != null) {
      return argument.bound() != null
          ? argument.bound() instanceof ResolvedValue.ObjectRef it ? it : null
          : thing(argument.expr(), site.with(argument.outer()));
    }
    Statement.Definition definition = scope.values.get(name.text());
    return definition == null ? null : thing(definition.body(), site.with(Map.of()));
  }

  /** An object as a value: itself or, in a set without fields, its number. */
  ResolvedValue value(ResolvedValue.ObjectRef thing, SourcePosition at) {
    ResolvedValue.ObjectRef here =
        new ResolvedValue.ObjectRef(at, thing.set(), thing.object(), thing.bound());
    return thing.set().fields().stream().anyMatch(it -> it.name().text().isEmpty())
        ? field(here, new Name(at, ""))
        : here;
  }

  /** {@code c.x}. */
  ResolvedValue field(ResolvedValue.ObjectRef thing, Name name) {
    List<String> known = thing.set().fields().stream().map(it -> it.name().text()).toList();
    int index = known.indexOf(name.text());
    if (index < 0) {
      throw name.at()
          .error(
              "the objects of '%s' have no field '%s'%s"
                  .formatted(
                      thing.set().name().text(),
                      name.text(),
                      known.isEmpty() || known.contains("")
                          ? "; declare it in braces after the set"
                          : NameSuggestions.suggestionOrChoices(name.text(), known)));
    }
    scope.fieldsRead.add(key(thing.set().name().text(), name.text()));
    Statement.Input field = thing.set().fields().get(index);
    Type type = type(field) == Type.EVENT ? Type.BOOL : type(field);
    return ResolvedValue.of(read(thing, name.text(), type, field.unit()));
  }

  /** {@code present(c)}. */
  ResolvedValue presence(Expr.Call call, UseSite site) {
    Expr argument = BuiltInFunctions.arguments(call, 1).getFirst();
    ResolvedValue.ObjectRef thing = thing(argument, site);
    if (thing == null) {
      throw argument
          .at()
          .error("'present' takes an object, as in present(c) or present(cars[\"AV\"])");
    }
    return ResolvedValue.of(read(thing, Signal.Member.PRESENT, Type.BOOL, null));
  }

  /** {@code a == b} or {@code a != b}, where at least one is an object. */
  Formula same(Relation relation, ResolvedValue left, ResolvedValue right, SourcePosition at) {
    if (!(left instanceof ResolvedValue.ObjectRef first
            && right instanceof ResolvedValue.ObjectRef second)
        || (relation != Relation.EQUAL && relation != Relation.UNEQUAL)) {
      throw at.error(
          "an object can only be compared with another, by == or !=; did you mean one of its fields?");
    } else if (!first.set().equals(second.set())) {
      throw at.error(
          "these objects are of different sets, '%s' and '%s', so they are never the same"
              .formatted(first.set().name().text(), second.set().name().text()));
    }
    return new Formula.Compare(
        relation,
        read(first, Signal.Member.IDENTITY, Type.INT, null),
        read(second, Signal.Member.IDENTITY, Type.INT, null));
  }

  private Term read(ResolvedValue.ObjectRef thing, String part, Type type, @Nullable String unit) {
    signal(thing.set());
    Signal signal =
        ObjectVariable.part(
            new Signal.Member(thing.set().name().text(), thing.object(), thing.bound(), part),
            type,
            unit);
    return new Term.Read(thing.bound() ? signal : lowering.signals.add(signal));
  }

  /** A library's argument as numbers: an object gives those of its fields that make it a box. */
  List<ResolvedValue> numbers(ResolvedValue argument) {
    if (!(argument instanceof ResolvedValue.ObjectRef thing)) {
      return List.of(argument);
    }
    return thing.set().fields().stream()
        .map(Statement.Input::name)
        .filter(name -> OF_BOXES.contains(name.text()))
        .filter(name -> scope.fieldsRead.contains(key(thing.set().name().text(), name.text())))
        .map(name -> field(thing, name))
        .toList();
  }

  static VergeException notAValue(ResolvedValue.ObjectRef thing) {
    String example =
        thing.set().fields().isEmpty() ? "x" : thing.set().fields().getFirst().name().text();
    return thing
        .at()
        .error(
            "this is an object of '%s', and no value; read one of its fields, as in c.%s"
                .formatted(thing.set().name().text(), example));
  }
}
