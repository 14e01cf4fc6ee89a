package dev.verge.agent;

import dev.verge.Action;
import dev.verge.Input;
import dev.verge.Monitor;
import dev.verge.Rational;
import dev.verge.Report;
import dev.verge.Requirement;
import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.Verdict;
import dev.verge.agent.hook.MonitorHandle;
import dev.verge.compile.CompiledSpecification;
import java.lang.ref.WeakReference;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** One monitor and its lock. A fault stops this monitor, and never reaches the program. */
final class LockedMonitor implements MonitorHandle {
  private final ReentrantLock lock = new ReentrantLock();
  private final String label;
  private final Monitor monitor;
  private final List<Requirement> unbroken;
  private final SampleClock clock;
  private final ActionDispatcher responses;
  private final AgentLog journal;

  /** By binding; null for the clock. */
  private final @Nullable Input[] inputs;

  /**
   * Whether a write counts even if it repeats the value: an event, or an input that expires or
   * whose age is read.
   */
  private final boolean[] restless;

  private final boolean[] known;
  private final long[] words;
  private final @Nullable Object[] objects;
  private final List<ActionDispatcher.Raised> raised = new ArrayList<>();

  /** The objects that have fed this monitor, by class, on which actions can be called. */
  private final Map<Class<?>, WeakReference<Object>> owners = new HashMap<>();

  private WeakReference<Object> owner = new WeakReference<>(null);
  private long programTime;
  private boolean changed;
  private boolean stopped;

  LockedMonitor(
      String label,
      Specification specification,
      ProgramBindings bindings,
      SampleClock clock,
      ActionDispatcher responses,
      AgentLog journal) {
    this.label = label;
    this.clock = clock;
    this.responses = responses;
    this.journal = journal;
    monitor = specification.newMonitor();
    unbroken =
        new ArrayList<>(specification.requirements().stream().map(monitor::requirement).toList());
    int size = bindings.all().size();
    inputs = new Input[size];
    restless = new boolean[size];
    known = new boolean[size];
    words = new long[size];
    objects = new Object[size];
    Set<String> aged = CompiledSpecification.of(specification).plan().sampleRule().silence().aged();
    for (ProgramBinding binding : bindings.all()) {
      Signal signal = binding.signal();
      if (signal != null) {
        inputs[binding.index()] = monitor.input(signal.name());
        restless[binding.index()] =
            binding.role() == ProgramBinding.Role.CALL
                || signal.expires().isPresent()
                || aged.contains(signal.name());
      }
    }
    for (String name : specification.actions()) {
      monitor.onAction(
          name,
          action -> raised.add(new ActionDispatcher.Raised(name, action.time(), values(action))));
    }
  }

  private static List<@Nullable Object> values(Action action) {
    return action.arguments().stream().<@Nullable Object>map(argument -> argument.exact()).toList();
  }

  /** Takes the lock on behalf of an object, or of static code. */
  LockedMonitor enter(@Nullable Object object) {
    lock.lock();
    if (object != null && !owner.refersTo(object)) {
      remember(object);
    }
    return this;
  }

  private void remember(Object object) {
    WeakReference<Object> known = owners.get(object.getClass());
    owner = known != null && known.refersTo(object) ? known : new WeakReference<>(object);
    owners.put(object.getClass(), owner);
  }

  @Override
  public MonitorHandle set(double value, int binding) {
    try {
      Input input = note(binding, Double.doubleToRawLongBits(value), null);
      if (input == null) {
        programTime = Math.round(value * 1e9);
      } else {
        input.set(value);
      }
    } catch (RuntimeException e) {
      stop(e);
    }
    return this;
  }

  @Override
  public MonitorHandle set(long value, int binding) {
    try {
      Input input = note(binding, value, null);
      if (input == null) {
        programTime = value;
      } else {
        input.set(value);
      }
    } catch (RuntimeException e) {
      stop(e);
    }
    return this;
  }

  @Override
  public MonitorHandle set(@Nullable Object value, int binding) {
    return switch (value) {
      case null -> set(Double.NaN, binding);
      case Boolean flag -> set(flag ? 1L : 0L, binding);
      case Double number -> set(number.doubleValue(), binding);
      case Float number -> set(number.doubleValue(), binding);
      case Number number when !(number instanceof BigDecimal) -> set(number.longValue(), binding);
      default -> setObject(value, binding);
    };
  }

  private MonitorHandle setObject(Object value, int binding) {
    try {
      Object exact =
          value instanceof BigDecimal decimal
              ? Rational.of(decimal)
              : value instanceof Enum<?> constant ? constant.name() : value.toString();
      Input input =
          Objects.requireNonNull(note(binding, 0, exact), "the clock must be a primitive number");
      if (exact instanceof Rational number) {
        input.set(number);
      } else {
        input.set((String) exact);
      }
    } catch (RuntimeException e) {
      stop(e);
    }
    return this;
  }

  /** Notes whether a value is news, and returns its input. */
  private @Nullable Input note(int binding, long word, @Nullable Object object) {
    changed |= words[binding] != word || !known[binding] || restless[binding];
    known[binding] = true;
    words[binding] = word;
    if (object != null || objects[binding] != null) {
      changed |= !Objects.equals(objects[binding], object);
      objects[binding] = object;
    }
    return inputs[binding];
  }

  @Override
  public void leave(int occasion) {
    try {
      if (!stopped && (occasion == SAMPLE || (occasion == WRITE && changed))) {
        changed = false;
        monitor.step(clock.sample(programTime, monitor.time()));
      }
    } catch (RuntimeException | LinkageError | VirtualMachineError e) {
      stop(e);
    }
    release();
  }

  /** Lets go of the lock. Actions run only then, since they may take the program's own locks. */
  private void release() {
    if (raised.isEmpty()) {
      lock.unlock();
      return;
    }
    List<ActionDispatcher.Raised> actions = List.copyOf(raised);
    List<Object> targets =
        owners.values().stream()
            .<Object>mapMulti(
                (reference, all) -> Optional.ofNullable(reference.get()).ifPresent(all))
            .toList();
    raised.clear();
    lock.unlock();
    actions.forEach(action -> responses.respond(label, action, targets));
  }

  /** Lets time pass, and tells of requirements that have been violated since the last call. */
  void tick() {
    lock.lock();
    try {
      if (!stopped && clock.runsByItself()) {
        monitor.advance(clock.now());
      }
      tellViolations();
    } catch (RuntimeException | LinkageError | VirtualMachineError e) {
      stop(e);
    }
    release();
  }

  private void tellViolations() {
    unbroken.removeIf(
        requirement -> {
          boolean violated = requirement.verdict() == Verdict.VIOLATED;
          if (violated) {
            journal.event(
                label,
                monitor.report().requirement(requirement.name()).decidedAt().orElseThrow(),
                requirement.name() + " is violated");
          }
          return violated;
        });
  }

  /** Ends the run. */
  Report finish() {
    lock.lock();
    try {
      if (!stopped) {
        stopped = true;
        // The end of the program ends every silence. Actions would come too late to be of use.
        monitor.advance(clock.runsByItself() ? clock.now() : monitor.time());
        monitor.finish();
        raised.clear();
      }
      tellViolations();
      return monitor.report();
    } finally {
      lock.unlock();
    }
  }

  private void stop(Throwable cause) {
    if (!stopped) {
      stopped = true;
      journal.fault("stopped monitoring " + label, cause);
    }
  }
}
