package dev.verge;

import java.util.List;

/** An action that an {@code on} rule raised. The object is reused: read it inside the callback. */
public interface Action {
  String name();

  long time();

  /** The terms that the rule passes. */
  List<Output> arguments();

  /** One argument as a number; NaN if it is not known. */
  default double argument(int index) {
    return arguments().get(index).value();
  }
}
