package dev.verge.engine.environment.learning;

import dev.verge.VergeException;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.text.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Learns observed states by counting transitions, in constant memory. With a period, the state at
 * each multiple is that of the nearest sample, and nothing is counted across a multiple that has no
 * sample within half a period.
 */
final class TransitionCounter extends EnvironmentLearner {
  private static final int NONE = -1;

  private final double[] edges;
  private final Map<Object, Integer> states = new HashMap<>();
  private final List<Walk> walks = new ArrayList<>();
  private final long[][] moves = new long[Environment.MAX_STATES][Environment.MAX_STATES];
  private final long[] visits = new long[Environment.MAX_STATES];
  private long steps;

  /** With no edges, each value is a state. */
  TransitionCounter(LearningTask lesson, List<Double> edges) {
    super(lesson);
    this.edges = edges.stream().mapToDouble(edge -> edge + 0.0).toArray();
    double[] sound =
        Arrays.stream(this.edges).filter(Double::isFinite).sorted().distinct().toArray();
    if (!Arrays.equals(this.edges, sound) || sound.length >= Environment.MAX_STATES) {
      throw new VergeException(
          "the edges of the bins must be fewer than "
              + Environment.MAX_STATES
              + " numbers that rise");
    }
  }

  @Override
  Run newRun() {
    walks.add(new Walk());
    return walks.getLast();
  }

  private int state(Object value) {
    if (edges.length > 0) {
      int place = Arrays.binarySearch(edges, (Double) value);
      return place >= 0 ? place + 1 : ~place;
    }
    int state = states.computeIfAbsent(value, unused -> states.size());
    if (state == Environment.MAX_STATES) {
      throw new VergeException(
          "'%s' has more than %d different values; put them in bins, or fit hidden states"
              .formatted(lesson.column(), Environment.MAX_STATES));
    }
    return state;
  }

  @Override
  public String finish() {
    walks.forEach(Walk::close);
    lesson.requireSteps(steps);
    String input = Spelling.name(lesson.column());
    List<EnvironmentFit.State> described = new ArrayList<>();
    List<Integer> order = new ArrayList<>();
    for (int bin = 0; edges.length > 0 && bin <= edges.length; bin++) {
      described.add(bin(bin, input));
      order.add(bin);
    }
    boolean text = states.keySet().stream().anyMatch(value -> value instanceof String);
    for (Object value : new TreeSet<>(states.keySet())) {
      String literal = value instanceof Double number ? EnvironmentFit.number(number) : null;
      described.add(
          literal == null
              ? new EnvironmentFit.State(
                  (String) value, "when " + input + " == " + Spelling.text((String) value))
              : new EnvironmentFit.State("s" + word(literal), "when " + input + " == " + literal));
      order.add(states.get(value));
    }
    double[][] transitions =
        order.stream().map(from -> probabilities(moves[from], order)).toArray(double[][]::new);
    return EnvironmentFit.text(
        lesson,
        text,
        steps,
        withParameters(described, slot -> order.indexOf((int) slot)),
        probabilities(visits, order),
        transitions);
  }

  private double[] probabilities(long[] counts, List<Integer> order) {
    return lesson.probabilities(
        order.stream().mapToDouble(state -> (double) counts[state]).toArray());
  }

  private EnvironmentFit.State bin(int bin, String input) {
    String from = bin == 0 ? "" : EnvironmentFit.number(edges[bin - 1]);
    if (bin == edges.length) {
      return new EnvironmentFit.State("from_" + word(from), "when " + input + " >= " + from);
    }
    String to = EnvironmentFit.number(edges[bin]);
    return bin == 0
        ? new EnvironmentFit.State("below_" + word(to), "when " + input + " < " + to)
        : new EnvironmentFit.State(
            "from_" + word(from), "when " + from + " <= " + input + " < " + to);
  }

  /** A number as part of a name. */
  private static String word(String number) {
    return number.replace('.', '_').replace("-", "minus").replace("+", "");
  }

  private final class Walk implements Run {
    private long start;
    private long samples;

    /** The step that is being read, its state so far, and how far from it that was seen. */
    private long step;

    private int state = NONE;
    private long distance;

    /** The state one step earlier. */
    private int before = NONE;

    @Override
    public long add(long time, @Nullable Object value) {
      start = samples == 0 ? time : start;
      long period = lesson.period();
      long nearest = period == 0 ? samples : (time - start + period / 2) / period;
      samples++;
      if (nearest != step) {
        close();
        before = nearest == step + 1 ? state : NONE;
        state = NONE;
        step = nearest;
      }
      if (value == null) {
        return NONE;
      }
      int seen = state(value);
      long off = Math.abs(time - start - step * period);
      if (state == NONE || off < distance) {
        state = seen;
        distance = off;
      }
      return seen;
    }

    void close() {
      if (state != NONE) {
        visits[state]++;
        if (before != NONE) {
          moves[before][state]++;
          steps++;
        }
      }
    }
  }
}
