package dev.verge.agent;

import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.VergeException;
import dev.verge.agent.Binding.Role;
import dev.verge.agent.hook.Probe;
import dev.verge.syntax.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Everything that the agent follows in the program, and how that divides into monitors. */
final class Bindings {
  private final List<Binding> all = new ArrayList<>();
  private final Set<Binding> found = ConcurrentHashMap.newKeySet();
  private final Settings settings;
  private final @Nullable String subject;

  /** Classes that are on the class path are checked now; the others as they are loaded. */
  Bindings(Specification specification, Settings settings, Hierarchy classPath) {
    this.settings = settings;
    for (Signal signal : specification.inputs()) {
      switch (signal.source()) {
        case Signal.Field field -> add(Role.FIELD, Member.parse(field.name()), signal);
        case Signal.Call call -> add(Role.CALL, Member.parse(call.name()), signal);
        default ->
            throw new VergeException(
                settings.file()
                    + ": the input '"
                    + signal.name()
                    + "' is not bound to the program; declare it `from field \"com.acme.Class.field\"` or `from call \"com.acme.Class.method\"`");
      }
    }
    if (settings.clock() != null) {
      add(Role.CLOCK, settings.clock(), null);
    }
    Set<String> classes = new TreeSet<>();
    for (Binding binding : all) {
      if (!classPath.find(binding.member().owner()).map(binding::isStaticIn).orElse(false)) {
        classes.add(binding.member().owner());
      }
    }
    if (Objects.requireNonNullElse(settings.perObject(), false) && classes.size() != 1) {
      throw new VergeException(
          "scope=object needs the inputs that are not static to be in one class, but they are in "
              + classes.size());
    }
    subject =
        Objects.requireNonNullElse(settings.perObject(), classes.size() == 1)
            ? classes.iterator().next()
            : null;
    if (settings.sample() != null) {
      add(Role.SAMPLE, settings.sample(), null);
      classPath.find(settings.sample().owner()).ifPresent(all.getLast()::isStaticIn);
    }
    settings
        .actions()
        .forEach(
            (action, method) -> {
              if (!specification.actions().contains(action)) {
                throw new VergeException(
                    settings.file()
                        + " raises no action '"
                        + action
                        + "'"
                        + Names.suggestionOrChoices(action, specification.actions()));
              }
              classPath.find(method.owner()).ifPresent(owner -> Binding.method(owner, method));
            });
  }

  private void add(Role role, Member member, @Nullable Signal signal) {
    all.add(new Binding(all.size(), role, member, signal));
  }

  List<Binding> all() {
    return all;
  }

  Map<String, Member> actions() {
    return settings.actions();
  }

  boolean hasClock() {
    return settings.clock() != null;
  }

  /** The class whose objects each have a monitor; null if there is one for the program. */
  @Nullable String subject() {
    return subject;
  }

  /** What a write or a call is an occasion for. */
  int occasion() {
    return settings.sample() == null ? Probe.WRITE : Probe.QUIET;
  }

  /**
   * Whether a field is read at the end of the sample method, so that its writes need no
   * instrumenting.
   */
  boolean isPulled(Binding field) {
    return settings.sample() != null
        && settings.sample().owner().equals(field.member().owner())
        && (field.signal() == null || field.signal().expires().isEmpty());
  }

  /** Notes that a binding's class has been loaded and instrumented. */
  void found(Binding binding) {
    found.add(binding);
  }

  List<Binding> neverFound() {
    return all.stream().filter(binding -> !found.contains(binding)).toList();
  }
}
