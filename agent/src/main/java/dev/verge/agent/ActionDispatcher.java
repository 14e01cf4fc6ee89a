package dev.verge.agent;

import dev.verge.Rational;
import dev.verge.VergeException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Calls the program's method for an action, or tells of an action that has none. */
record ActionDispatcher(Map<String, ClassMember> methods, AgentLog journal) {
  /** An action with its arguments; null where one is not known. */
  record Raised(String name, long time, List<@Nullable Object> arguments) {}

  /** {@code targets} are the objects that have fed the monitor. */
  void respond(String label, Raised action, List<Object> targets) {
    ClassMember member = methods.get(action.name());
    if (member == null) {
      journal.event(
          label,
          action.time(),
          action.name()
              + action.arguments().stream()
                  .map(String::valueOf)
                  .collect(Collectors.joining(", ", "(", ")")));
      return;
    }
    try {
      call(member, action.arguments(), targets);
    } catch (InvocationTargetException e) {
      journal.fault(member + " failed", Objects.requireNonNullElse(e.getCause(), e));
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      journal.fault("cannot call " + member, e);
    }
  }

  private static void call(
      ClassMember member, List<@Nullable Object> arguments, List<Object> targets)
      throws ReflectiveOperationException {
    ClassLoader loader =
        targets.isEmpty()
            ? ClassLoader.getSystemClassLoader()
            : targets.getFirst().getClass().getClassLoader();
    Class<?> owner = Class.forName(member.className(), false, loader);
    List<Method> matches =
        Arrays.stream(owner.getDeclaredMethods())
            .filter(
                method ->
                    method.getName().equals(member.name())
                        && method.getParameterCount() == arguments.size()
                        && !method.isBridge())
            .toList();
    if (matches.size() != 1) {
      throw new VergeException(
          "the class has "
              + matches.size()
              + " methods of that name with "
              + arguments.size()
              + " parameters, and needs one");
    }
    Method method = matches.getFirst();
    Object target =
        Modifier.isStatic(method.getModifiers())
            ? null
            : targets.stream()
                .filter(owner::isInstance)
                .findFirst()
                .orElseThrow(
                    () ->
                        new VergeException(
                            "it is not static, and no object of its class has fed the monitor"));
    @Nullable Object[] values = new Object[arguments.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = convert(arguments.get(i), method.getParameterTypes()[i]);
    }
    method.setAccessible(true);
    method.invoke(target, values);
  }

  /** Reflection widens by itself; this narrows, and turns what is not known into NaN. */
  private static @Nullable Object convert(@Nullable Object value, Class<?> type) {
    Object plain = value instanceof Rational exact ? exact.doubleValue() : value;
    if (plain == null && (type == double.class || type == float.class)) {
      return Float.NaN;
    }
    if (plain instanceof Double number && type == float.class) {
      return number.floatValue();
    }
    return plain instanceof Long number && type == int.class
        ? (Object) Math.toIntExact(number)
        : plain;
  }
}
