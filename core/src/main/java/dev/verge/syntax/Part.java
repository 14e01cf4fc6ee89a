package dev.verge.syntax;

import dev.verge.Type;
import dev.verge.syntax.Expr.Name;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What stands between the braces of a machine, a state or a region. */
public sealed interface Part {
  /** {@code var name: type = value}. */
  record Variable(Name name, @Nullable Type type, Expr value) implements Part {}

  /** {@code initial state}. */
  record Initial(Name state) implements Part {}

  /** {@code error state}. */
  record Failure(Name state) implements Part {}

  /** {@code state name { ... }}. */
  record State(Name name, List<Part> parts) implements Part {}

  /** {@code region { ... }}. */
  record Region(Position at, List<Part> parts) implements Part {}

  /** {@code entry { ... }} or {@code exit { ... }}. */
  record Hook(Position at, boolean entry, List<Action> actions) implements Part {}

  /** {@code from -> to when guard after delay { ... }}. */
  record Transition(
      Name from, Name to, @Nullable Expr when, @Nullable Expr after, List<Action> actions)
      implements Part {}

  /** One step of an entry, an exit or a transition. */
  sealed interface Action {}

  /** {@code variable = value}. */
  record Assign(Name variable, Expr value) implements Action {}

  /** {@code raise event after delay}. */
  record Raise(Name event, @Nullable Expr after) implements Action {}
}
