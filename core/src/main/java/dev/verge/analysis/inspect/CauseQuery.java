package dev.verge.analysis.inspect;

import dev.verge.Hops;
import dev.verge.Log;
import dev.verge.Options;
import dev.verge.engine.clock.RecordedRows;
import dev.verge.engine.hybrid.HybridEncoding;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.SpecModel;
import dev.verge.offline.SubformulaTracer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Asks why one requirement had its values. Put the questions, then make passes over the same log
 * until it {@link #isAnswered}. No sample is kept: an operator that looks back, or a text, takes a
 * further pass.
 */
public final class CauseQuery {
  /** Where the answer to a question will be. It stays empty if the requirement never starts. */
  public static final class Answer {
    private @Nullable SubformulaValue finding;

    public Optional<SubformulaValue> finding() {
      return Optional.ofNullable(finding);
    }
  }

  private final ProbeColumns probes;
  private final Subformula root;
  private final Options options;
  private final UnaryOperator<Log> completion;
  private final boolean dense;
  private final boolean hasEnvironment;
  private final @Nullable HybridEncoding scale;
  private final PriorityQueue<SampleSearch> waiting =
      new PriorityQueue<>(Comparator.comparingLong(SampleSearch::from));
  private final List<SampleSearch> active = new ArrayList<>();
  private final List<SampleSearch> postponed = new ArrayList<>();
  private final ProbeRow first = new ProbeRow();
  private final List<Answer> awaitingTexts = new ArrayList<>();
  private final TextLookup texts;
  private boolean readingTexts;
  private @Nullable Answer whole;
  private @Nullable SubformulaTracer tracer;
  private @Nullable Consumer<ProbeRow> listener;

  /** Each piece of the log passes through {@code completion}, which may add columns. */
  CauseQuery(GroupScope scope, Formula formula, Options options, UnaryOperator<Log> completion) {
    this.completion = completion;
    this.options = options;
    texts = new TextLookup(scope, completion);
    probes = new ProbeColumns(scope, formula);
    root = SubformulaSplitter.of(scope, probes, formula);
    scale = probes.plan().compiledRequirements().getFirst().scale().orElse(null);
    hasEnvironment = !Environment.mentioned(formula, scope.model().environments()).isEmpty();
    dense = scope.model().time() != SpecModel.Time.SAMPLES;
  }

  /** Whether the requirement mentions an environment, whose state may be in doubt. */
  public boolean hasEnvironment() {
    return hasEnvironment;
  }

  public Subformula root() {
    return root;
  }

  /** A part's robustness; NaN where the bounds differ. With {@link #hops}, it is a pair. */
  public double robustness(RobustnessBounds value) {
    return scale == null ? value.number() : scale.robustness(value.number());
  }

  /**
   * What goes with the robustness, and outranks it; null unless the requirement mentions a mode.
   */
  public @Nullable Hops hops(RobustnessBounds value) {
    return scale == null ? null : scale.hops(value.number());
  }

  /** Asks for the whole formula, at the requirement's first sample. */
  public Answer askWhole() {
    whole = whole == null ? newAnswer() : whole;
    return whole;
  }

  /**
   * Asks for a part that is not {@link Subformula#once}, at the first sample from a time on, if
   * there is one. Of several at that very time, it takes one where the part is false.
   */
  public Answer ask(Subformula part, long time) {
    Answer answer = newAnswer();
    postponed.add(new Moment(part, time, answer));
    return answer;
  }

  private Answer newAnswer() {
    awaitingTexts.add(new Answer());
    return awaitingTexts.getLast();
  }

  /** After a pass: whether the requirement had its first sample by a time. */
  public boolean hasStartedBy(long time) {
    return !first.isEmpty() && first.time <= time;
  }

  public boolean isAnswered() {
    return postponed.isEmpty() && whole == null && texts.isAnswered();
  }

  /** Starts a pass. A listener sees every row; without one, the work ends with the last answer. */
  public void start(@Nullable Consumer<ProbeRow> listener) {
    this.listener = listener;
    readingTexts = !texts.isAnswered();
    if (readingTexts) {
      texts.start(options);
      return;
    }
    waiting.addAll(postponed);
    postponed.clear();
    tracer = probes.trace(options, completion, this::offer);
  }

  public void add(RecordedRows rows) {
    if (readingTexts) {
      texts.add(rows);
    } else if (listener != null || whole != null || !active.isEmpty() || !waiting.isEmpty()) {
      Objects.requireNonNull(tracer).add(rows);
    }
  }

  /** Ends a pass. */
  public void finish() {
    if (readingTexts) {
      texts.finish();
      return;
    }
    ProbeRow once = new ProbeRow();
    once.lower = new long[probes.plan().compiledRequirements().size()];
    once.upper = once.lower.clone();
    Objects.requireNonNull(tracer).finish(once.lower, once.upper);
    active.addAll(waiting);
    waiting.clear();
    active.forEach(SampleSearch::end);
    active.clear();
    if (whole != null && !first.isEmpty()) {
      for (Subformula part : root.all().filter(Subformula::once).toList()) {
        first.lower[part.column()] = once.lower[part.column()];
        first.upper[part.column()] = once.upper[part.column()];
      }
      whole.finding = new SubformulaValue(root, first, open -> search(open, false));
    }
    whole = null;
    if (postponed.isEmpty()) {
      awaitingTexts.forEach(answer -> answer.finding().ifPresent(texts::ask));
      awaitingTexts.clear();
    }
  }

  private void offer(ProbeRow row) {
    if (first.isEmpty()) {
      first.copy(row);
    }
    while (!waiting.isEmpty() && waiting.element().from() <= row.time) {
      active.add(waiting.remove());
    }
    for (int index = 0; index < active.size(); index++) {
      if (active.get(index).offer(row)) {
        active.remove(index--);
      }
    }
    if (listener != null) {
      listener.accept(row);
    } else if (active.isEmpty()) {
      Objects.requireNonNull(tracer)
          .skipTo(waiting.isEmpty() ? Long.MAX_VALUE : waiting.element().from());
    }
  }

  /** Looks for a temporal part's sample: in this pass, if that is ahead of the present row. */
  void search(SubformulaValue finding, boolean atPresentRow) {
    WindowSearch search = new WindowSearch(finding, this);
    (atPresentRow && !search.isPast() ? active : postponed).add(search);
  }

  /** What it means that a window holds no sample. */
  SubformulaValue.Basis unsampled() {
    return dense ? SubformulaValue.Basis.BETWEEN_SAMPLES : SubformulaValue.Basis.NO_SAMPLE;
  }

  private final class Moment implements SampleSearch {
    private final Subformula part;
    private final long time;
    private final Answer answer;
    private final ProbeRow found = new ProbeRow();

    Moment(Subformula part, long time, Answer answer) {
      this.part = part;
      this.time = time;
      this.answer = answer;
    }

    @Override
    public long from() {
      return time;
    }

    @Override
    public boolean offer(ProbeRow row) {
      boolean present = found.isEmpty() || row.time == time;
      if (present) {
        found.copy(row);
      }
      if (row.time == time && !row.value(part).isFalse()) {
        return false;
      }
      answer.finding = new SubformulaValue(part, found, open -> search(open, present));
      return true;
    }

    @Override
    public void end() {
      if (!found.isEmpty()) {
        answer.finding = new SubformulaValue(part, found, open -> search(open, false));
      }
    }
  }
}
