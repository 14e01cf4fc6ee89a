package dev.verge.analysis.inspect;

import dev.verge.Log;
import dev.verge.Options;
import dev.verge.Signal;
import dev.verge.Type;
import dev.verge.engine.clock.RecordedRows;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.text.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives atoms such as {@code gear == "D"} the texts that they read. It takes a pass of its own over
 * the log, since probes hold only numbers.
 */
final class TextLookup {
  private record Wanted(SubformulaValue atom, String input) {}

  private final TreeMap<Long, List<Wanted>> byTime = new TreeMap<>();
  private final Map<String, Term> outputs = new LinkedHashMap<>();
  private final GroupScope scope;
  private final UnaryOperator<Log> completion;
  private @Nullable GroupReplay replay;

  TextLookup(GroupScope scope, UnaryOperator<Log> completion) {
    this.scope = scope;
    this.completion = completion;
  }

  /** Asks for the texts of every atom in a tree. */
  void ask(SubformulaValue tree) {
    tree.operands().forEach(this::ask);
    if (tree.part().formula() instanceof Formula.Atom atom) {
      for (Term.Read read : Trees.find(atom, Term.Read.class)) {
        if (read.type() == Type.TEXT
            && !(read.signal().source() instanceof Signal.ObjectSet)
            && scope.hasInput(read.signal().name())) {
          String input = scope.printer().print(read);
          outputs.put(input, read);
          byTime
              .computeIfAbsent(tree.time(), time -> new ArrayList<>())
              .add(new Wanted(tree, input));
        }
      }
    }
  }

  boolean isAnswered() {
    return byTime.isEmpty();
  }

  void start(Options options) {
    replay = new GroupReplay(scope, scope.plan(List.of(), outputs, List.of()), options, this::read);
  }

  void add(RecordedRows rows) {
    if (!isAnswered()) {
      List<Log> byGroup = new ArrayList<>(rows.byGroup());
      byGroup.set(scope.group().index(), completion.apply(byGroup.get(scope.group().index())));
      Objects.requireNonNull(replay).add(new RecordedRows(rows.all(), byGroup, rows.span()));
    }
  }

  void finish() {
    if (!isAnswered()) {
      Objects.requireNonNull(replay).finish();
    }
    byTime.clear();
  }

  private void read(long time, boolean sampled) {
    while (!isAnswered() && byTime.firstKey() < time) {
      byTime.pollFirstEntry();
    }
    for (Wanted wanted : sampled ? byTime.getOrDefault(time, List.of()) : List.<Wanted>of()) {
      Object value = Objects.requireNonNull(replay).monitor.output(wanted.input).exact();
      wanted.atom.addText(
          wanted.input, value instanceof String text ? Spelling.text(text) : "unknown");
    }
  }
}
