package dev.verge.lang.resolve;

import dev.verge.VergeException;
import dev.verge.lang.logic.BoxGeometry;
import dev.verge.lang.syntax.Expr;
import dev.verge.lang.syntax.Expr.Name;
import dev.verge.lang.syntax.SourcePosition;
import dev.verge.lang.syntax.Statement.Definition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks every definition, used or not, for circles and for calls that cannot work. */
final class DefinitionChecker {
  private final Scope scope;

  /** For each definition that is done, the longest chain of definitions that it begins. */
  private final IdentityHashMap<Definition, Integer> heights = new IdentityHashMap<>();

  private final List<Name> path = new ArrayList<>();

  private DefinitionChecker(Scope scope) {
    this.scope = scope;
  }

  static void check(Scope scope) {
    DefinitionChecker definitions = new DefinitionChecker(scope);
    for (Definition function : scope.functions.values()) {
      Name name = function.name();
      if (BuiltInFunctions.NAMES.contains(name.text())) {
        throw name.at().error("'" + name.text() + "' is a built-in function; choose another name");
      } else if (scope.customs.containsKey(name.text())) {
        throw name.at().error("'" + name.text() + "' is defined by an extension too");
      }
      Map<String, Name> parameters = new HashMap<>();
      function.parameters().forEach(parameter -> Scope.declare(parameters, parameter));
      definitions.height(function);
    }
    scope.values.values().forEach(definitions::height);
  }

  /** The definition that a call names; null if it is built in, or comes from an extension. */
  static @Nullable Definition callee(Scope scope, Expr.Call call) {
    String name = call.function().text();
    if (BoxGeometry.FUNCTIONS.containsKey(name) && Imports.isLibrary(call.at().source())) {
      return null;
    }
    Definition function = scope.functions.get(name);
    if (function == null
        && (BuiltInFunctions.NAMES.contains(name) || scope.customs.containsKey(name))) {
      return null;
    }
    // A library always means the built-in function; so does a call that fits no constant of its
    // name.
    boolean own =
        function != null || (scope.values.containsKey(name) && call.arguments().isEmpty());
    if (BuiltInFunctions.REPLACEABLE.contains(name)
        && (!own || Imports.isLibrary(call.at().source()))) {
      return null;
    }
    if (!own && DistributionResolver.NAMES.contains(name)) {
      return null;
    }
    function = function == null ? scope.values.get(name) : function;
    if (function == null) {
      throw UnknownFunctions.error(scope, call.function());
    } else if (function.parameters().size() != call.arguments().size()) {
      throw arity(call.at(), function, call.arguments().size());
    } else if (call.window() != null) {
      throw call.at().error("'" + name + "' takes no window");
    }
    return function;
  }

  static VergeException arity(SourcePosition at, Definition function, int given) {
    List<String> names = function.parameters().stream().map(Name::text).toList();
    return at.error(
        "'%s' takes %s%s, but is given %d"
            .formatted(
                function.name().text(),
                BuiltInFunctions.count(names.size()),
                names.isEmpty() ? "" : " (" + String.join(", ", names) + ")",
                given));
  }

  private int height(Definition definition) {
    Integer known = heights.get(definition);
    if (known != null) {
      return known;
    }
    Name name = definition.name();
    int start = path.indexOf(name);
    if (start >= 0) {
      StringBuilder circle = new StringBuilder();
      path.subList(start, path.size()).forEach(step -> circle.append(step.text()).append(" -> "));
      throw name.at()
          .error(
              "'"
                  + name.text()
                  + "' is defined in terms of itself, a cycle: "
                  + circle
                  + name.text());
    } else if (path.size() == SourcePosition.MAX_NESTING) {
      throw name.at().tooDeep();
    }
    path.add(name);
    int height = 1;
    for (Definition used : uses(definition)) {
      height = Math.max(height, 1 + height(used));
    }
    path.removeLast();
    if (height > SourcePosition.MAX_NESTING) {
      throw name.at().tooDeep();
    }
    heights.put(definition, height);
    return height;
  }

  private List<Definition> uses(Definition definition) {
    Set<String> parameters = new HashSet<>();
    definition.parameters().forEach(parameter -> parameters.add(parameter.text()));
    List<Definition> uses = new ArrayList<>();
    Deque<Expr> pending = new ArrayDeque<>(List.of(definition.body()));
    while (!pending.isEmpty()) {
      Expr expr = pending.pop();
      Definition used = null;
      if (expr instanceof Name name && !parameters.contains(name.text())) {
        used = scope.values.get(name.text());
      } else if (expr instanceof Expr.Member member
          && !parameters.contains(member.owner().text())) {
        used = scope.values.get(member.owner().text());
      } else if (expr instanceof Expr.Call call) {
        used = callee(scope, call);
      }
      if (used != null) {
        scope.mentioned.add(used.name().text());
        uses.add(used);
      }
      pending.addAll(expr.parts());
    }
    return uses;
  }
}
