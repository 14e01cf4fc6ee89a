package dev.verge.lang.syntax;

import dev.verge.Type;
import dev.verge.lang.syntax.Expr.Name;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement as it was written. */
public sealed interface Statement {
  /** The name that the statement declares or is about. */
  Name name();

  /** One input; {@code input a, b} gives two. {@code values} are those after {@code in}, if any. */
  record Input(
      Name name,
      @Nullable Type type,
      @Nullable Origin origin,
      @Nullable String unit,
      @Nullable Expr expires,
      List<String> values)
      implements Statement {}

  /** {@code from KIND "text" at location}; a column has no kind. */
  record Origin(SourcePosition at, @Nullable Name kind, String text, @Nullable Name location) {}

  /** A set of objects. One that is declared without fields has one, with an empty name. */
  record ObjectSet(
      Name name,
      @Nullable String array,
      @Nullable String identity,
      @Nullable Expr expires,
      List<Input> fields)
      implements Statement {}

  /** A {@code let} or a {@code const}. */
  record Definition(Name name, boolean constant, List<Name> parameters, Expr body)
      implements Statement {}

  /** An import of a built-in library or of a file, whose path is then the name. */
  record Import(Name name, boolean builtIn) implements Statement {}

  /** A requirement, with its formula's text on one line. Its description may be empty. */
  record Require(
      Name name,
      String description,
      boolean finite,
      @Nullable Name assuming,
      Expr formula,
      String text)
      implements Statement {}

  /** A value to report. */
  record Output(Name name, Expr value) implements Statement {}

  /** An {@code on} rule, named by its action. */
  record Rule(Name name, Expr condition, List<Expr> arguments) implements Statement {}

  /** Dense time, named by its kind. */
  record Dense(Name name) implements Statement {}

  /** A model of the surroundings. */
  record Environment(
      Name name, @Nullable Expr period, List<State> states, List<Share> initial, List<Step> steps)
      implements Statement {
    /** A state with its {@code when}, its parameters and its {@code ~} evidence. */
    public record State(
        Name name, @Nullable Expr when, List<Setting> parameters, List<Setting> observations) {}

    /** {@code name = value} or {@code name ~ value}. */
    public record Setting(Name name, Expr value) {}

    /** One entry of {@code initial}. */
    public record Share(Name state, @Nullable Expr probability) {}

    /** A transition. */
    public record Step(Name from, Name to, Expr probability, @Nullable Expr when) {}
  }

  /** An automaton of modes; {@code modes} has each mention of one, in order. */
  record Modes(Name name, Name input, List<Name> modes, List<Edge> edges) implements Statement {
    /** A transition. */
    public record Edge(Name from, Name to, @Nullable Expr when) {}
  }

  /** A statechart. */
  record Machine(Name name, String description, List<MachinePart> parts) implements Statement {}

  /** How inputs move in a prediction. It is named by its keyword. */
  record Dynamics(Name name, Expr period, List<Equation> equations) implements Statement {
    /** {@code input' = next}. */
    public record Equation(Name input, Expr next) {}
  }

  /** Noise on an input. */
  record Noise(Name name, boolean multiplies, Expr distribution, boolean perRun)
      implements Statement {}
}
