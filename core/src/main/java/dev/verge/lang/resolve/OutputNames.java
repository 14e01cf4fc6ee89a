package dev.verge.lang.resolve;

import dev.verge.lang.syntax.Expr;
import dev.verge.lang.syntax.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The outputs that rules and other outputs can read by name. A name that is an input too stays the
 * input, as in {@code output speed = 3.6 * speed}.
 */
final class OutputNames {
  private final Scope scope;
  private final Map<String, Expr> values = new HashMap<>();
  private final Map<String, Boolean> inputs = new HashMap<>();

  OutputNames(Scope scope) {
    this.scope = scope;
  }

  /** Makes the outputs readable, once all that reads only inputs has been resolved. */
  void open(InputTable read) {
    for (Statement statement : scope.statements) {
      if (statement instanceof Statement.Output(Expr.Name name, Expr value)) {
        if (!read.isRead(name.text()) && !scope.inputs.containsKey(name.text())) {
          values.put(name.text(), value);
        }
      } else if (statement instanceof Statement.Dynamics dynamics) {
        for (Statement.Dynamics.Equation equation : dynamics.equations()) {
          inputs.put(equation.input().text(), true);
          mentions(equation.next(), Map.of()).forEach(name -> inputs.put(name, true));
        }
      }
    }
  }

  /** What the output of that name stands for; null if the name is an input's. */
  @Nullable Expr value(String name) {
    Expr value = values.get(name);
    return value == null
            || inputs.computeIfAbsent(name, unused -> mentions(value, values).contains(name))
        ? null
        : value;
  }

  /** The names in an expression, through definitions and these outputs. */
  private Set<String> mentions(Expr root, Map<String, Expr> outputs) {
    Set<String> names = new HashSet<>();
    Set<String> called = new HashSet<>();
    Deque<Expr> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      Expr expr = pending.pop();
      Statement.Definition definition = null;
      if (expr instanceof Expr.Name name && names.add(name.text())) {
        definition = scope.values.get(name.text());
        Expr output = outputs.get(name.text());
        if (definition == null && output != null) {
          pending.push(output);
        }
      } else if (expr instanceof Expr.Call call && called.add(call.function().text())) {
        definition = scope.functions.get(call.function().text());
      }
      if (definition != null) {
        pending.push(definition.body());
      }
      // In `output gap = risk(gap, 2s)` the argument is a requirement.
      boolean namesRequirement =
          expr instanceof Expr.Call call
              && List.of("risk", "time_to_violation", "violated", "unknown")
                  .contains(call.function().text());
      pending.addAll(namesRequirement ? List.of() : expr.parts());
    }
    return names;
  }
}
