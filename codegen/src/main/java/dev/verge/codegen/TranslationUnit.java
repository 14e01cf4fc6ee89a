package dev.verge.codegen;

import dev.verge.Signal;
import dev.verge.VergeException;
import dev.verge.lang.logic.FormulaPrinter;
import dev.verge.lang.text.Spelling;
import dev.verge.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The monitor that is being printed: its state, and its functions, each before its callers. There
 * is a unit for each group of requirements that have the same samples. They share all but their
 * plans, their sections of the state and their steps.
 */
final class TranslationUnit {
  /** The parameters of each part of a step. */
  static final String PARAMETERS = "monitor *m, int64_t time, bool sampled";

  static final String ARGUMENTS = "(m, time, sampled);";

  /** The most samples that one buffer holds. */
  private static final long MAX_SAMPLES = 1 << 22;

  final Plan plan;
  final GeneratorOptions settings;
  final FormulaPrinter printer;

  /** What the names of this group's own members start with. */
  final String prefix;

  final CStruct state;

  /** The state, for members whose names are unique in the whole monitor. */
  final CStruct shared;

  final List<String> types;
  final List<String> definitions;

  /** The statements of {@code init}, which finds the state zeroed. */
  final List<String> init;

  /** The statements of one step, in order. */
  final List<String> run = new ArrayList<>();

  /** The hand-written headers that it needs. */
  final Set<String> headers;

  /** The strings that the specification has, by their numbers. */
  final List<String> texts;

  private final AtomicInteger names;

  TranslationUnit(Plan plan, GeneratorOptions settings) {
    if (plan.model().signals().stream().anyMatch(it -> it.source() instanceof Signal.ObjectSet)) {
      throw refusal("sets of objects");
    }
    this.plan = plan;
    this.settings = settings;
    printer = new FormulaPrinter(plan.model());
    prefix = "";
    shared = new CStruct(settings.name() + "_monitor", "m->");
    state = shared;
    types = new ArrayList<>();
    definitions = new ArrayList<>();
    init = new ArrayList<>();
    headers = new TreeSet<>(Set.of("values.h"));
    texts = new ArrayList<>();
    names = new AtomicInteger();
  }

  /** The unit of one group of the whole specification. */
  TranslationUnit(TranslationUnit whole, Plan plan, int group) {
    this.plan = plan;
    settings = whole.settings;
    printer = new FormulaPrinter(plan.model());
    prefix = group == 0 ? "" : "g" + group + "_";
    shared = whole.shared;
    state = shared.section(prefix);
    types = whole.types;
    definitions = whole.definitions;
    init = whole.init;
    headers = whole.headers;
    texts = whole.texts;
    names = whole.names;
  }

  static VergeException refusal(String feature) {
    return new VergeException("generated C does not cover " + feature);
  }

  /** The number that stands for a string. */
  String number(String text) {
    return place(texts, text) + " " + CText.comment(Spelling.text(text));
  }

  /** The index of an element, which is added if it is new. */
  static <T> int place(List<T> list, T element) {
    if (!list.contains(element)) {
      list.add(element);
    }
    return list.indexOf(element);
  }

  /** Adds a member of the state that starts with a value, and gives the expression for it. */
  String member(CStruct.CType type, String name, String first) {
    String place = state.add(type, name);
    init.add(place + " = " + first + ";");
    return place;
  }

  /** Gives, when asked, the statements that put all state added from now on back as it started. */
  Supplier<List<String>> resetOfNext() {
    int members = state.members().size();
    int statements = init.size();
    return () ->
        Stream.concat(state.zeroAfter(members).stream(), init.stream().skip(statements)).toList();
  }

  /** A name that nothing else has. */
  String fresh(String stem) {
    return stem + "_" + freshNumber();
  }

  int freshNumber() {
    return names.getAndIncrement();
  }

  /** Defines a function under a fresh name, and gives that. */
  String define(String about, String type, String stem, String parameters, List<String> body) {
    String name = fresh(stem);
    definitions.add(
        CText.comment(about)
            + "\n"
            + CText.function("static " + type + " " + name, parameters, body));
    return name;
  }

  /** Defines a part of a step, which runs after those so far. */
  void stage(String about, String stem, List<String> body) {
    run.add(define(about, "void", stem, PARAMETERS, body) + ARGUMENTS);
  }

  /** The most samples that a span of time can hold, those that the clock makes included. */
  long samples(long nanos) {
    long period =
        settings
            .leastPeriod()
            .orElseThrow(
                () ->
                    new VergeException(
                        "a window needs a buffer, so give the least time between samples,"
                            + " as in --period 10ms"));
    long taken = Math.min(MAX_SAMPLES, nanos / period) + 1;
    return taken + SilenceSamples.most(plan, nanos, taken);
  }

  /** The size of a ring for so many samples. */
  static long ring(long samples) {
    if (samples > MAX_SAMPLES) {
      throw refusal("a window of over " + MAX_SAMPLES + " samples");
    }
    return Long.highestOneBit(2 * samples - 1);
  }
}
