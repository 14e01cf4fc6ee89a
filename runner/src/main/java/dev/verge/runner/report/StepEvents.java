package dev.verge.runner.report;

import dev.verge.Action;
import dev.verge.Hops;
import dev.verge.Output;
import dev.verge.Report.RaisedAction;
import dev.verge.Requirement;
import dev.verge.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A live run just after a step. The object is reused: read it before the next. */
public interface StepEvents {
  /** What made the step. */
  enum Cause {
    SAMPLE,
    /** A sample whose time was not later than the monitor's clock. */
    LATE_SAMPLE,
    /** The wall clock, with no sample. */
    SILENCE,
    /** The wall clock, while no sample could come because a connection was away. */
    OUTAGE
  }

  /** An action that outlasts its handler, with its arguments as {@link Output#exact} gives them. */
  static RaisedAction copyOf(Action action) {
    List<@Nullable Object> arguments = new ArrayList<>();
    action.arguments().forEach(argument -> arguments.add(argument.exact()));
    return new RaisedAction(action.time(), action.name(), arguments, action.objects());
  }

  /** An episode that has just started or, if it has an end, just ended. */
  record Episode(
      String requirement,
      long start,
      OptionalLong end,
      double robustness,
      double margin,
      @Nullable Hops hops,
      @Nullable Hops marginHops,
      Map<String, String> objects) {}

  /** Empty if the stream is not split by key. */
  String key();

  long time();

  Cause cause();

  List<Requirement> requirements();

  /** The verdict at a position in {@link #requirements}. */
  Verdict verdict(int requirement);

  /** Whether this step changed the verdict at a position in {@link #requirements}. */
  boolean changed(int requirement);

  /** A new map of the value that these inputs last had, as {@link Output#exact} would give it. */
  Map<String, @Nullable Object> inputs(Set<String> names);

  List<Output> outputs();

  List<RaisedAction> actions();

  List<Episode> episodes();
}
