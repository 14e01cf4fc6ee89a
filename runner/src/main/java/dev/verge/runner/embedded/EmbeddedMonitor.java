package dev.verge.runner.embedded;

import dev.verge.Frame;
import dev.verge.Input;
import dev.verge.Monitor;
import dev.verge.Options;
import dev.verge.Output;
import dev.verge.Rational;
import dev.verge.Report;
import dev.verge.Requirement;
import dev.verge.Specification;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.logs.Logs;
import dev.verge.logs.TimeStyle;
import dev.verge.logs.values.Fault;
import dev.verge.logs.values.TimeParser;
import dev.verge.runner.report.CheckResults;
import dev.verge.runner.report.JsonReport;
import dev.verge.runner.report.PassPolicy;
import dev.verge.runner.report.RunOutcome;
import dev.verge.runner.report.StepEvents;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A live monitor whose step is one call with no arguments. The caller first writes words of eight
 * bytes into a buffer that both share: the number of a {@link #layout}, the time in seconds as a
 * double, and then the value of each input of that layout.
 */
public final class EmbeddedMonitor {
  private final Specification specification;
  private final Options options;
  private final PassPolicy policy;
  private final boolean requireTested;
  private final Monitor monitor;
  private final ByteBuffer shared;
  private final TimeParser seconds = new TimeParser(OptionalLong.of(TimeParser.SECOND), true);
  private final List<Layout> layouts = new ArrayList<>();
  private final Requirement[] requirements;
  private final Output[] outputs;
  private final List<Report.RaisedAction> raised = new ArrayList<>();

  @SuppressWarnings("ArrayRecordComponent")
  private record Layout(Input[] inputs, boolean[] whole) {}

  EmbeddedMonitor(Specification specification, NamedOptions given, ByteBuffer buffer) {
    this.specification = specification;
    options = given.options();
    policy = given.policy();
    requireTested = given.requireTested;
    if (given.context != null) {
      Logs.context(given.context, given.reading(), List.of(), options.context());
    }
    monitor = specification.newMonitor(options);
    shared = buffer.duplicate().order(ByteOrder.nativeOrder());
    requirements =
        specification.requirements().stream().map(monitor::requirement).toArray(Requirement[]::new);
    outputs = specification.outputs().stream().map(monitor::output).toArray(Output[]::new);
    for (String name : specification.actions()) {
      monitor.onAction(name, action -> raised.add(StepEvents.copyOf(action)));
    }
  }

  /** Numbers a list of inputs. The value of an {@code int} is a long, and any other a double. */
  public int layout(String[] names) {
    Layout layout = new Layout(new Input[names.length], new boolean[names.length]);
    for (int index = 0; index < names.length; index++) {
      layout.inputs[index] = fed(names[index]);
      layout.whole[index] = layout.inputs[index].signal().type() == Type.INT;
    }
    layouts.add(layout);
    return layouts.size() - 1;
  }

  private Input fed(String name) {
    Input input = monitor.input(name);
    if (!input.signal().isFed()) {
      throw new VergeException(
          "'" + name + "' comes from context or from a set, and cannot be set");
    }
    return input;
  }

  /** Takes the sample in the buffer. Returns whether there are {@link #actions}. */
  public boolean step() {
    Layout layout = layouts.get((int) shared.getLong(0));
    long nanos = nanos(shared.getDouble(Long.BYTES));
    for (int index = 0; index < layout.inputs.length; index++) {
      int place = (2 + index) * Long.BYTES;
      if (layout.whole[index]) {
        layout.inputs[index].set(shared.getLong(place));
      } else {
        layout.inputs[index].set(shared.getDouble(place));
      }
    }
    monitor.step(nanos);
    return !raised.isEmpty();
  }

  private long nanos(double time) {
    try {
      return seconds.of(time);
    } catch (Fault fault) {
      throw new VergeException(fault.reason(), fault);
    }
  }

  public void setReal(String input, double value) {
    fed(input).set(value);
  }

  public void setText(String input, String value) {
    fed(input).set(value);
  }

  public void setFraction(String input, String numerator, String denominator) {
    fed(input).set(Rational.of(new BigInteger(numerator), new BigInteger(denominator)));
  }

  /**
   * Sets a frame of objects.
   *
   * @param identities null if the objects' positions tell them apart
   * @param fields for each field of the set a column with an element for each object: of doubles,
   *     or for a text of strings
   */
  public void setObjects(String set, int count, String @Nullable [] identities, Object[] fields) {
    Input input = fed(set);
    Frame frame = new Frame(input.signal(), count);
    for (int object = 0; object < count; object++) {
      frame.add(identities == null ? Integer.toString(object) : identities[object]);
      for (int field = 0; field < fields.length; field++) {
        if (fields[field] instanceof double[] numbers) {
          frame.field(field).set(numbers[object]);
        } else {
          frame.field(field).restore(0, ((@Nullable String[]) fields[field])[object]);
        }
      }
    }
    input.set(frame);
  }

  public void addContext(String location, String tag, double time, String value) {
    options.context().add(location, tag, nanos(time), value);
  }

  /** Lets time pass without a sample. Returns whether there are {@link #actions}. */
  public boolean advance(double time) {
    monitor.advance(nanos(time));
    return !raised.isEmpty();
  }

  /** Ends the run. Returns whether there are {@link #actions}. */
  public boolean finish() {
    monitor.finish();
    return !raised.isEmpty();
  }

  /** Takes the actions that have been raised since the last call, as JSON. */
  public String actions() {
    String text =
        JsonText.of(
            json -> {
              json.writeArrayFieldStart("actions");
              for (Report.RaisedAction action : raised) {
                JsonReport.write(action, json);
              }
              json.writeEndArray();
            });
    raised.clear();
    return text;
  }

  /** The ordinal of the verdict of the requirement at that position. */
  @SuppressWarnings("EnumOrdinal") // a string would take several times as long to cross
  public int verdict(int requirement) {
    return requirements[requirement].verdict().ordinal();
  }

  public double margin(int requirement) {
    return requirements[requirement].margin();
  }

  /** The values of the outputs, as JSON. */
  public String outputs() {
    return JsonText.of(
        json -> {
          for (Output output : outputs) {
            json.writeFieldName(output.name());
            json.writeExact(output.exact());
          }
        });
  }

  /** The run so far. */
  public EmbeddedReport report() {
    RunOutcome.Source source =
        new RunOutcome.Source("monitor", List.of(), TimeStyle.SECONDS, Optional.empty());
    RunOutcome run = policy.assess(specification, source, "", monitor.report());
    CheckResults results =
        new CheckResults(List.of(CheckResults.Log.of(source.name(), List.of(run))), false, false);
    return new EmbeddedReport(requireTested ? results.requiringTests() : results, null);
  }

  public void reset() {
    monitor.reset();
    raised.clear();
  }

  public byte[] snapshot() {
    return monitor.snapshot();
  }

  public void restore(byte[] snapshot) {
    monitor.restore(snapshot);
  }
}
