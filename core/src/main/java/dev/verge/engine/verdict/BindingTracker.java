package dev.verge.engine.verdict;

import dev.verge.Hops;
import dev.verge.Options;
import dev.verge.Requirement.EpisodeListener;
import dev.verge.Result;
import dev.verge.Result.Pending;
import dev.verge.Verdict;
import dev.verge.engine.objects.BindingTable;
import dev.verge.engine.objects.BodyState;
import dev.verge.engine.objects.FrozenValues;
import dev.verge.engine.objects.LeastKeys;
import dev.verge.engine.objects.ObjectBinding;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.term.RoutineEvaluation;
import dev.verge.engine.window.RobustnessBits;
import dev.verge.lang.logic.Window;
import dev.verge.plan.BindingPlan;
import dev.verge.plan.CompiledRequirement;
import dev.verge.plan.CurrentSample;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code G forall ...} and {@code freeze}, live: judges the body for each binding, and reports each
 * binding's episodes apart. A binding has a judge of obligations only while it is owed something.
 */
public final class BindingTracker extends VerdictTracker {
  /** The least key of a failure whose robustness is not known. */
  private static final long BARELY_FALSE = RobustnessBits.of(-0.0);

  private final CompiledRequirement compiled;
  private final int guard;
  private final BindingPlan plan;
  private final Supplier<VerdictTracker> judges;
  private final Supplier<BindingTracker> twins;
  private final BindingTable<Subject> bindings;
  private final List<EpisodeListener> listeners = new ArrayList<>();

  /** Those whose judges have nothing open, and so are as good as new. */
  private final ArrayDeque<Debt> spare = new ArrayDeque<>();

  /** Those that were let go at this sample, which their judges have seen already. */
  private final List<Debt> released = new ArrayList<>();

  /** The objects of the episodes that became certain in the last call. */
  private final List<Map<String, String>> alarms = new ArrayList<>();

  private long samples;
  private long start;
  private long calls;
  private boolean tested;
  private boolean undecided;

  /** Whether missing data has left an obligation undecided for good. */
  private boolean doubted;

  private long openDebts;

  /** Whether it asks about no further sample. */
  private boolean ended;

  private final LeastKeys robustness = new LeastKeys();
  private final LeastKeys margin = new LeastKeys();
  private final LeastKeys marginNow = new LeastKeys();

  public BindingTracker(
      CompiledRequirement compiled, BindingPlan plan, CurrentSample present, Options options) {
    this.compiled = compiled;
    this.plan = plan;
    guard = plan.formula().guard();
    judges =
        VerdictTrackers.of(
            compiled,
            new CompiledRequirement.Invariant(Window.ALL, plan.formula().formula()).strategy(),
            plan.slots(),
            DetailRetention.LIVE);
    bindings = plan.newTable(present, options, Subject::new);
    twins = () -> new BindingTracker(compiled, plan, present, options);
  }

  /** Whether {@link EarlyFailures} count, as they do under a {@code G} with no window. */
  public boolean countsEarlySamples() {
    return Window.ALL.equals(plan.prefix().window());
  }

  /** Another judge for the same run, which has seen no sample. */
  public BindingTracker twin() {
    return twins.get();
  }

  @Override
  void endWindow(long time) {
    ended = true;
  }

  @Override
  boolean isWindowSettled() {
    return openDebts == 0;
  }

  @Override
  public boolean lacksWitness() {
    return debts().anyMatch(debt -> debt.judge.lacksWitness());
  }

  @Override
  public void sample(long time, long closed, long[] lower, long[] upper) {
    start = samples == 0 ? time : start;
    boolean asked = plan.covers(time - start, samples++) && !ended;
    begin();
    marginNow.clear();
    bindings.begin(time, true);
    List<Subject> present = bindings.present();
    for (int index = 0; index < present.size(); index++) {
      Subject subject = present.get(index);
      BodyState state = bindings.run(subject);
      if (plan.looksAhead()) {
        subject.oblige(state, time, closed, asked);
      } else {
        subject.judge(plan.evaluate(state, time, asked), time, asked);
      }
    }
    List<Subject> departed = bindings.departed();
    for (int index = 0; index < departed.size(); index++) {
      departed.get(index).oblige(bindings.run(departed.get(index)), time, closed, false);
    }
    review(time, closed);
  }

  private void begin() {
    calls++;
    while (!released.isEmpty()) {
      spare.push(released.removeLast());
    }
    failed = false;
    undecided = false;
    alarms.clear();
  }

  @Override
  public void advance(long time) {
    if (plan.looksAhead()) {
      begin();
      forEach(subject -> subject.advance(time));
    } else {
      alarms.clear();
    }
    review(time, time);
  }

  private void review(long time, long closed) {
    if (failed) {
      decide(false, time);
    }
    if ((!plan.isInvariant() || closed - start >= plan.reach())
        && !isDecided()
        && !doubted
        && (openDebts == 0 || areDebtsMet())) {
      decide(true, time);
    }
  }

  /**
   * A judge keeps a debt until the sample after its last obligation, but the verdict cannot wait.
   */
  private boolean areDebtsMet() {
    return debts().allMatch(debt -> debt.judge.isMet());
  }

  private Stream<Debt> debts() {
    return Stream.concat(bindings.present().stream(), bindings.departed().stream())
        .flatMap(subject -> subject.debts.stream());
  }

  private void forEach(Consumer<Subject> action) {
    bindings.present().forEach(action);
    bindings.departed().forEach(action);
  }

  @Override
  protected Verdict current() {
    Verdict verdict = doubted ? Verdict.UNKNOWN : Verdict.CURRENTLY_SATISFIED;
    return openDebts == 0
        ? verdict
        : worst(bindings.departed(), worst(bindings.present(), verdict));
  }

  private static Verdict worst(List<Subject> subjects, Verdict least) {
    Verdict worst = least;
    for (int index = 0; index < subjects.size() && worst != Verdict.CURRENTLY_VIOLATED; index++) {
      List<Debt> debts = subjects.get(index).debts;
      for (int debt = 0; debt < debts.size() && worst != Verdict.CURRENTLY_VIOLATED; debt++) {
        Verdict verdict = debts.get(debt).judge.verdict();
        worst = verdict == Verdict.CURRENTLY_SATISFIED ? worst : verdict;
      }
    }
    return worst;
  }

  @Override
  public boolean failed() {
    return failed || !alarms.isEmpty();
  }

  @Override
  public boolean undecided() {
    return undecided;
  }

  @Override
  public List<Map<String, String>> alarms() {
    // They are not saved, so until its first sample they may be another run's.
    return samples == 0 ? List.of() : alarms;
  }

  @Override
  public boolean isUntested() {
    return !tested && plan.isInvariant();
  }

  @Override
  public List<Pending> pending() {
    if (!plan.isInvariant()) {
      return compiled.pending(verdict(), start);
    }
    return debts()
        .flatMap(debt -> debt.judge.pending().stream())
        .distinct()
        .sorted(Comparator.comparingLong(Pending::since))
        .limit(Result.MAX_PENDING)
        .toList();
  }

  @Override
  public double margin(long[] lower, long[] upper) {
    return plan.looksAhead() ? Double.NaN : marginNow.robustness();
  }

  @Override
  public double robustness() {
    return plan.looksAhead() ? Double.NaN : robustness.robustness();
  }

  @Override
  public double leastMargin() {
    return plan.looksAhead() ? Double.NaN : margin.robustness();
  }

  @Override
  public void onEpisode(EpisodeListener listener) {
    listeners.add(listener);
  }

  @Override
  public void finish() {
    forEach(Subject::finish);
  }

  @Override
  public void transfer(StateChannel channel) {
    super.transfer(channel);
    spare.clear();
    released.clear();
    samples = channel.pass(samples);
    start = channel.pass(start);
    tested = channel.pass(tested);
    failed = channel.pass(failed);
    undecided = channel.pass(undecided);
    doubted = channel.pass(doubted);
    openDebts = channel.pass(openDebts);
    ended = channel.pass(ended);
    robustness.transfer(channel);
    margin.transfer(channel);
    marginNow.transfer(channel);
    bindings.transfer(channel);
  }

  /** One binding: its episodes, and what it is owed. */
  private final class Subject extends ObjectBinding implements EpisodeListener {
    /** At most one, unless values are frozen; then one for each sample that has an obligation. */
    List<Debt> debts = List.of();

    /** The one in that list, unless values are frozen. */
    private @Nullable Debt soleDebt;

    /** Joins failures into episodes, unless the judge of a debt does. */
    private @Nullable EpisodeJoiner episodes;

    /** How many episodes have started and not ended. One may start behind an open obligation. */
    private int failing;

    /** Whether an alarm has gone for an episode that waits behind an open obligation. */
    private boolean announced;

    /** The last call in which an episode started or ended, which then accounts for any failure. */
    private long reportedInCall;

    /** With frozen values, the number of the last sample in the open episode. */
    private long lastFailure;

    void judge(RoutineEvaluation keys, long time, boolean asked) {
      long lower = keys.lower()[guard];
      long upper = keys.upper()[guard];
      long lowMargin = keys.lower()[plan.margin().guard()];
      long highMargin = keys.upper()[plan.margin().guard()];
      marginNow.add(lowMargin, highMargin);
      if (asked) {
        tested = tested || plan.isTestedBy(keys.lower());
        robustness.add(lower, upper);
        margin.add(lowMargin, highMargin);
      }
      if (asked && !RobustnessBits.isTrue(upper)) {
        failed = true;
        episodes().fail(time, time, lower, upper, lowMargin, highMargin);
      } else if (failing > 0 || !RobustnessBits.isTrue(lower)) {
        undecided |= asked && !RobustnessBits.isTrue(lower);
        doubted |= undecided;
        retire();
      }
    }

    void oblige(BodyState state, long time, long closed, boolean asked) {
      boolean fails = plan.freezes() && sampleFrozen(state, time, closed);
      RoutineEvaluation keys = plan.evaluate(state, time, asked);
      tested = tested || (asked && plan.isTestedBy(keys.lower()));
      Debt debt = soleDebt;
      if (debt == null && !RobustnessBits.isTrue(keys.lower()[guard])) {
        debt = incur(state, time);
      }
      fails |= debt != null && debt.sample(keys, time, closed);
      if (fails || plan.freezes() || (debt != null && debt.settled)) {
        settle(fails);
      }
    }

    /** Returns whether a failure has become certain. */
    private boolean sampleFrozen(BodyState state, long time, long closed) {
      boolean fails = false;
      for (int index = 0; index < debts.size(); index++) {
        Debt debt = debts.get(index);
        if (!debt.settled) {
          debt.frozen.putIn(state);
          fails |= debt.sample(plan.evaluate(state, time, false), time, closed);
        }
      }
      return fails;
    }

    private Debt incur(BodyState state, long time) {
      Debt debt = spare.isEmpty() ? new Debt() : spare.pop();
      debt.subject = this;
      debt.number = samples;
      debt.time = time;
      debt.settled = false;
      debt.broken = false;
      debt.frozen.takeFrom(state);
      debts = debts instanceof ArrayList ? debts : new ArrayList<>(1);
      debts.add(debt);
      soleDebt = plan.freezes() ? null : debt;
      openDebts++;
      return debt;
    }

    void advance(long time) {
      boolean fails = false;
      for (Debt debt : debts) {
        if (!debt.settled) {
          debt.judge.advance(time);
          fails |= debt.review();
        }
      }
      settle(fails);
    }

    /**
     * Lets go of the debts that are settled. Those of frozen values join into episodes in order.
     */
    private void settle(boolean fails) {
      for (int index = 0; plan.freezes() && index < debts.size(); index++) {
        Debt debt = debts.get(index);
        if (debt.number > lastFailure && !report(debt)) {
          break;
        }
      }
      while (!debts.isEmpty() && debts.get(0).settled) {
        released.add(debts.remove(0));
        soleDebt = null;
        openDebts--;
      }
      if (plan.freezes() && failing > 0 && samples > lastFailure && !isOpen(lastFailure + 1)) {
        retire();
      }
      if (fails && failing == 0 && !announced && reportedInCall != calls) {
        announced = true;
        alarms.add(bindings.identities(this));
      }
    }

    /** Adds a frozen obligation to the episodes, if it has failed. Returns false if it is open. */
    private boolean report(Debt debt) {
      if (debt.broken) {
        if (debt.number != lastFailure + 1) {
          retire();
        }
        lastFailure = debt.number;
        episodes().fail(debt.time, debt.time, RobustnessBits.FALSE, BARELY_FALSE);
      }
      return debt.broken || debt.settled;
    }

    private boolean isOpen(long number) {
      for (int index = 0; index < debts.size() && debts.get(index).number <= number; index++) {
        if (debts.get(index).number == number) {
          return !debts.get(index).settled;
        }
      }
      return false;
    }

    void finish() {
      for (Debt debt : debts) {
        debt.judge.finish();
        if (plan.freezes() && debt.number > lastFailure) {
          report(debt);
        }
      }
      retire();
    }

    EpisodeJoiner episodes() {
      if (episodes == null) {
        episodes = new EpisodeJoiner();
        episodes.listen(this);
      }
      return episodes;
    }

    @Override
    public void started(long time) {
      Map<String, String> objects = bindings.identities(this);
      if (!announced) {
        alarms.add(objects);
      }
      failing++;
      announced = false;
      reportedInCall = calls;
      if (plan.isInvariant()) {
        listeners.forEach(listener -> listener.started(time, objects));
      }
    }

    @Override
    public void ended(long from, long to, double least) {
      ended(from, to, least, least, null, null);
    }

    @Override
    public void ended(
        long from,
        long to,
        double least,
        double leastMargin,
        @Nullable Hops hops,
        @Nullable Hops marginHops) {
      Map<String, String> objects = bindings.identities(this);
      failing--;
      reportedInCall = calls;
      if (plan.isInvariant()) {
        listeners.forEach(listener -> listener.ended(from, to, least, leastMargin, objects));
      }
    }

    @Override
    protected boolean isOwed() {
      return !debts.isEmpty();
    }

    /** Ends its episode, if it has one. */
    @Override
    protected void retire() {
      if (episodes != null) {
        episodes.close();
      }
    }

    @Override
    public void transfer(StateChannel channel) {
      failing = channel.pass(failing);
      announced = channel.pass(announced);
      lastFailure = channel.pass(lastFailure);
      if (channel.pass(failing > 0 && episodes != null)) {
        episodes().transfer(channel);
      } else {
        episodes = null;
      }
      List<Debt> old = debts;
      int count = channel.passCount(old.size());
      soleDebt = null;
      debts = count == 0 ? List.of() : new ArrayList<>(count);
      for (int index = 0; index < count; index++) {
        Debt debt = index < old.size() ? old.get(index) : new Debt();
        debt.subject = this;
        debt.transfer(channel);
        debts.add(debt);
        soleDebt = plan.freezes() ? null : debt;
      }
    }
  }

  /** The open obligations of one binding or, with frozen values, of one binding and sample. */
  private final class Debt implements EpisodeListener, Stateful {
    final VerdictTracker judge = judges.get();
    final FrozenValues frozen = plan.newFrozenValues();
    @Nullable Subject subject;

    // The sample at which it arose.
    long number;
    long time;

    boolean settled;
    boolean broken;

    Debt() {
      if (!plan.freezes()) {
        judge.onEpisode(this);
      }
    }

    /** Returns whether a failure has become certain. */
    boolean sample(RoutineEvaluation keys, long now, long closed) {
      judge.sample(now, closed, keys.lower(), keys.upper());
      return review();
    }

    boolean review() {
      boolean fails = judge.failed();
      if (fails) {
        failed = true;
        broken = true;
      }
      if (judge.undecided()) {
        undecided = true;
        doubted = true;
      }
      settled = judge.quietFrom() != RESTLESS;
      return fails;
    }

    @Override
    public void started(long from) {
      Objects.requireNonNull(subject).started(from);
    }

    @Override
    public void ended(long from, long to, double least) {
      Objects.requireNonNull(subject).ended(from, to, least);
    }

    @Override
    public void transfer(StateChannel channel) {
      judge.transfer(channel);
      frozen.transfer(channel);
      number = channel.pass(number);
      time = channel.pass(time);
      settled = channel.pass(settled);
      broken = channel.pass(broken);
    }
  }
}
