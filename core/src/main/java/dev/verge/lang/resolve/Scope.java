package dev.verge.lang.resolve;

import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.UserDefined;
import dev.verge.lang.syntax.Expr.Name;
import dev.verge.lang.syntax.SourcePosition;
import dev.verge.lang.syntax.SourceText;
import dev.verge.lang.syntax.SpecificationParser;
import dev.verge.lang.syntax.Statement;
import dev.verge.lang.syntax.Statement.Definition;
import dev.verge.lang.text.NameSuggestions;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What each declared name stands for. */
final class Scope {
  final List<Statement> statements;
  final Map<String, Type> assumedTypes;
  final Map<String, UserDefined> customs;
  final Map<String, Statement.Input> inputs = new LinkedHashMap<>();

  final Map<String, Statement.ObjectSet> sets = new LinkedHashMap<>();

  /** The inputs, and the fields of sets under names such as {@code cars.x}. */
  final Map<String, Statement.Input> inputsAndFields = new HashMap<>();

  /** Those of the fields that something reads. */
  final Set<String> fieldsRead = new HashSet<>();

  /** Constants, and definitions without parameters. */
  final Map<String, Definition> values = new LinkedHashMap<>();

  final Map<String, Definition> functions = new LinkedHashMap<>();

  /** Environments, modes and machines: what may stand before a dot. */
  final Map<String, Statement> owners = new LinkedHashMap<>();

  /** Requirements and machines. */
  final Map<String, Statement> requirements = new LinkedHashMap<>();

  /** The environments that have each parameter. */
  final Map<String, Set<String>> parameters = new HashMap<>();

  /** The constants that are read as {@link dev.verge.lang.logic.Term.Lifted}s, in their order. */
  List<String> unknowns = List.of();

  /** The definitions that others mention. */
  final Set<String> mentioned = new HashSet<>();

  final SpecModel.Time time;

  Scope(List<Statement> statements, Resolver.Settings settings) {
    this.statements = statements;
    this.assumedTypes = settings.assumedTypes();
    this.customs = settings.customs();
    Map<String, Name> plain = new HashMap<>();
    Map<String, Name> called = new HashMap<>();
    Map<String, Name> dotted = new HashMap<>();
    Map<String, Name> reported = new HashMap<>();
    Map<String, Name> outputs = new HashMap<>();
    for (Statement statement : statements) {
      Name name = statement.name();
      if (statement instanceof Statement.Input input) {
        declare(plain, name);
        inputs.put(name.text(), input);
        inputsAndFields.put(name.text(), input);
      } else if (statement instanceof Statement.ObjectSet set) {
        declare(plain, name);
        sets.put(name.text(), set);
        Map<String, Name> fields = new HashMap<>();
        for (Statement.Input field : set.fields()) {
          declare(fields, field.name());
          inputsAndFields.put(ObjectSets.key(name.text(), field.name().text()), field);
        }
      } else if (statement instanceof Definition definition) {
        boolean function = !definition.parameters().isEmpty();
        declare(function ? called : plain, name);
        (function ? functions : values).put(name.text(), definition);
      } else if (statement instanceof Statement.Output) {
        declare(outputs, name);
      }
      if (statement instanceof Statement.Require || statement instanceof Statement.Machine) {
        declare(reported, name);
        requirements.put(name.text(), statement);
      }
      if (statement instanceof Statement.Environment
          || statement instanceof Statement.Modes
          || statement instanceof Statement.Machine) {
        declare(dotted, name);
        owners.put(name.text(), statement);
      }
    }
    for (Statement owner : owners.values()) {
      if (owner instanceof Statement.Environment environment) {
        declareParameters(environment, plain);
      }
    }
    settings.constants().forEach(this::set);
    time = time(statements);
  }

  private static SpecModel.Time time(List<Statement> statements) {
    Name kind = null;
    for (Statement statement : statements) {
      if (statement instanceof Statement.Dense(Name name)) {
        if (!name.text().equals("hold") && !name.text().equals("linear")) {
          throw unknown("kind of dense time", name, List.of("hold", "linear"));
        } else if (kind != null && !kind.text().equals(name.text())) {
          throw name.at().error("time is already 'dense " + kind.text() + "', at " + kind.at());
        }
        kind = name;
      }
    }
    return kind == null
        ? SpecModel.Time.SAMPLES
        : kind.text().equals("hold") ? SpecModel.Time.DENSE_HOLD : SpecModel.Time.DENSE_LINEAR;
  }

  /** Refuses what steps from sample to sample, if time is dense. */
  void requireSamples(String what, SourcePosition at) {
    if (time != SpecModel.Time.SAMPLES) {
      throw at.error(what + " cannot be used in dense time, which has no next or previous sample");
    }
  }

  /** Refuses a name that an input, a definition or a parameter has. */
  void checkFree(Name name) {
    Statement other =
        inputs.containsKey(name.text()) ? inputs.get(name.text()) : values.get(name.text());
    if (other != null) {
      throw twice(name, other.name());
    } else if (parameters.containsKey(name.text())) {
      throw name.at().error("'" + name.text() + "' is already a parameter of an environment");
    }
  }

  /** Adds a name to those of its kind, unless it is there already. */
  static void declare(Map<String, Name> taken, Name name) {
    Name earlier = taken.putIfAbsent(name.text(), name);
    if (earlier != null) {
      throw twice(name, earlier);
    }
  }

  static VergeException twice(Name name, Name earlier) {
    return name.at().error("'" + name.text() + "' is already defined, at " + earlier.at());
  }

  /** What a name stands for among those of its kind. */
  static <T> T find(String kind, Name name, Map<String, T> known) {
    T found = known.get(name.text());
    if (found == null) {
      throw unknown(kind, name, known.keySet());
    }
    return found;
  }

  /** The error for a name that is not among those that could stand in its place. */
  static VergeException unknown(String kind, Name name, Collection<String> choices) {
    return name.at()
        .error(
            "there is no "
                + kind
                + " called '"
                + name.text()
                + "'"
                + NameSuggestions.suggestionOrChoices(name.text(), choices));
  }

  /** Whether a bare name stands for something other than an input. */
  boolean defines(String name) {
    return values.containsKey(name) || parameters.containsKey(name) || sets.containsKey(name);
  }

  private void declareParameters(Statement.Environment environment, Map<String, Name> plain) {
    for (Statement.Environment.State state : environment.states()) {
      for (Statement.Environment.Setting parameter : state.parameters()) {
        Name name = parameter.name();
        Name other = plain.get(name.text());
        if (other != null) {
          throw twice(name, other);
        }
        parameters
            .computeIfAbsent(name.text(), unused -> new TreeSet<>())
            .add(environment.name().text());
      }
    }
  }

  private void set(String name, String text) {
    Definition old = values.get(name);
    if (old == null || !old.constant()) {
      List<String> constants =
          values.values().stream()
              .filter(Definition::constant)
              .map(it -> it.name().text())
              .toList();
      throw new VergeException(
          "cannot set '"
              + name
              + "': the specification has no such const"
              + NameSuggestions.suggestionOrChoices(name, constants));
    }
    SourceText source = SourceText.of("the value set for " + name, text);
    values.put(
        name, new Definition(old.name(), true, List.of(), SpecificationParser.expression(source)));
  }
}
