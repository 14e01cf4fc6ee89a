package dev.verge.codegen;

import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.codegen.CStruct.CType;
import dev.verge.engine.clock.RecordingClock;
import dev.verge.lang.logic.ModelSlice;
import dev.verge.lang.logic.SpecModel;
import dev.verge.plan.CompiledRequirement;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints what finds the faults of a run's data: dropouts, and texts in another letter case. */
final class DataFaults {
  private final TranslationUnit unit;
  private final SpecModel model;
  private final ModelSlice.Index slices;
  private final List<String> reasons = new ArrayList<>();

  /** By input, the statements of its setter, in which {@code value} is the new value. */
  private final List<List<String>> onSet = new ArrayList<>();

  /** The statements that take note of a row, at {@code time}. */
  final List<String> onRow = new ArrayList<>();

  DataFaults(TranslationUnit unit) {
    this.unit = unit;
    model = unit.plan.model();
    slices = new ModelSlice.Index(model);
    List<Signal> signals = model.signals();
    if (signals.stream().anyMatch(DataFaults::canDropOut)) {
      unit.headers.add("dropouts.h");
      onRow.add("%1$s = m->started ? %1$s : time;".formatted(unit.state.add(CType.INT, "origin")));
      onRow.add("%1$s += %1$s < VERGE_LEAST_ROWS;".formatted(unit.state.add(CType.BYTE, "rows")));
    }
    if (signals.stream().anyMatch(it -> canDropOut(it) && it.expires().isEmpty())) {
      onRow.add("verge_hear(&%s, time);".formatted(intervals("row_intervals")));
    }
    ModelSlice whole = slices.whole();
    for (int input = 0; input < signals.size(); input++) {
      onSet.add(new ArrayList<>());
      if (canDropOut(signals.get(input))) {
        watchSilence(input);
      }
      watchSpellings(input, whole.texts(signals.get(input).name()));
    }
  }

  /** The statement of {@code assess} that gives a reason against a pass on some condition. */
  static String reason(String condition, String reason, String name) {
    return condition.equals("false")
        ? ""
        : "worst = verge_give(on_reason, worst, %s ? %s : VERGE_NO_REASON, %s);"
            .formatted(condition, reason, CText.string(name));
  }

  List<String> reasons() {
    return reasons;
  }

  /** The statements for an input's setter, or else for the function that loses it. */
  List<String> onSet(int input, boolean known) {
    List<String> lines = new ArrayList<>(known ? onSet.get(input) : List.of());
    if (canDropOut(model.signals().get(input))) {
      lines.add("m->heard" + input + " = true;");
    }
    return lines;
  }

  private static boolean canDropOut(Signal signal) {
    return signal.isFed()
        && signal.type() != Type.EVENT
        && signal.expires().orElse(0) != Signal.NEVER;
  }

  private String intervals(String name) {
    String member = unit.state.add(CType.INTERVALS, name);
    unit.init.add("%1$s.first = %1$s.last = VERGE_NO_INT;".formatted(member));
    return member;
  }

  /** {@code expires} takes the place of the usual interval, and limits only the first wait here. */
  private void watchSilence(int input) {
    Signal signal = model.signals().get(input);
    String first;
    String note;
    String dropped;
    if (signal.expires().isPresent()) {
      first = unit.member(CType.INT, "first_value" + input, "VERGE_NO_INT");
      note = "%1$s = %1$s == VERGE_NO_INT ? time : %1$s;".formatted(first);
      dropped = waitsOver(first, signal.expires().getAsLong());
    } else {
      String intervals = intervals("intervals" + input);
      first = intervals + ".first";
      note = "verge_hear(&%s, time);".formatted(intervals);
      dropped = "verge_dropped_out(&%s, &m->row_intervals, m->closed)".formatted(intervals);
    }
    onRow.add(
        "if (%1$s) {\n%1$s = false;\n%2$s\n}"
            .formatted(unit.state.add(CType.BYTE, "heard" + input), note));
    // F[0, 2s] x > 5 must not be checked from 50 s on, because x came only then.
    Stream<String> slid =
        unit.plan.compiledRequirements().stream()
            .filter(compiled -> compiled.horizon().isBounded() && reads(compiled, input))
            .map(compiled -> Math.max(compiled.horizon().nanos(), RecordingClock.EDGE))
            .sorted()
            .limit(1)
            .map(patience -> waitsOver(first, patience));
    String any =
        CText.anyOf(Stream.concat(Stream.of("m->rows == VERGE_LEAST_ROWS && " + dropped), slid));
    reasons.add(reason(any, "VERGE_DROPOUT", signal.name()));
  }

  private static boolean reads(CompiledRequirement compiled, int input) {
    return IntStream.of(compiled.inputs()).anyMatch(each -> each == input);
  }

  private static String waitsOver(String first, long nanos) {
    return "verge_wait(%s, m->origin, m->closed) > %s".formatted(first, CText.whole(nanos));
  }

  /** For each text that the input is compared with: whether it came, and whether a near one did. */
  private void watchSpellings(int input, List<String> written) {
    if (written.isEmpty()) {
      return;
    }
    unit.headers.add("spellings.h");
    String came = unit.state.add(CType.BYTE, "came" + input, written.size());
    String near = unit.state.add(CType.BYTE, "nearly" + input, written.size());
    String name = model.signals().get(input).name();
    for (int place = 0; place < written.size(); place++) {
      String text = written.get(place);
      Stream<String> resembles =
          Stream.of(Normalizer.Form.NFC, Normalizer.Form.NFD)
              .map(form -> Normalizer.normalize(text.strip(), form))
              .distinct()
              .map(
                  plain ->
                      "verge_resembles(value, %s, %s)"
                          .formatted(
                              inCase(plain, Character::toLowerCase),
                              inCase(plain, Character::toUpperCase)));
      Stream<String> meant =
          written.stream()
              .filter(other -> other.strip().equalsIgnoreCase(text.strip()))
              .filter(other -> !other.equals(text) && areToldApart(name, text, other))
              .map(other -> "!strcmp(value, " + CText.string(other) + ")");
      onSet
          .get(input)
          .add(
              """
              if (value && !%1$s[%3$s] && %4$s) {
              %1$s[%3$s] = !strcmp(value, %5$s);
              %2$s[%3$s] |= !%6$s;
              }"""
                  .formatted(
                      came,
                      near,
                      place,
                      CText.anyOf(resembles),
                      CText.string(text),
                      CText.anyOf(meant)));
      reasons.add(
          reason(
              "%1$s[%3$s] && !%2$s[%3$s]".formatted(near, came, place), "VERGE_MISSPELLING", text));
    }
  }

  /** Whoever compares an input with both spellings has made no slip. */
  private boolean areToldApart(String input, String text, String other) {
    return model.reported().stream()
        .map(requirement -> slices.empty().addRequirement(requirement).texts(input))
        .allMatch(texts -> !texts.contains(text) || texts.contains(other));
  }

  private static String inCase(String text, IntUnaryOperator mapping) {
    int[] letters = text.codePoints().map(mapping).toArray();
    return CText.string(new String(letters, 0, letters.length));
  }
}
