package dev.verge.codegen;

import dev.verge.codegen.CStruct.CType;
import dev.verge.lang.logic.CoreForm;
import dev.verge.lang.logic.CoreForm.JunctionForm;
import dev.verge.lang.logic.CoreForm.LiteralForm;
import dev.verge.lang.logic.CoreForm.NextForm;
import dev.verge.lang.logic.CoreForm.UntilForm;
import dev.verge.lang.logic.Direction;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.Trees;
import dev.verge.lang.logic.TruncatedWitnesses;
import dev.verge.lang.logic.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints a requirement that looks ahead as a network of verge/windows.h. */
final class WindowPrinter {
  /** {@code ahead} is the most samples for which a position stays unsettled. */
  private record Node(int index, long ahead) {}

  /** What a formula's lane for "no further sample" counts as true. */
  private enum Ending {
    /** What is true on the samples so far. */
    PLAIN,
    /** The same, but a {@linkplain TruncatedWitnesses witness} counts only if it is certain. */
    WITNESSED,
    /** What is true however the run goes on. */
    CERTAIN
  }

  /** A formula under the simplest ending that means the same for it. */
  private record Variant(Formula formula, Ending ending) {
    Variant {
      boolean differs =
          ending == Ending.WITNESSED
              ? TruncatedWitnesses.anyMustBeCertain(formula)
              : Trees.looksAhead(formula);
      ending = differs ? ending : Ending.PLAIN;
    }

    List<Variant> operands() {
      List<Formula> all = Trees.operands(formula);
      boolean awaits = ending == Ending.WITNESSED && TruncatedWitnesses.mustBeCertain(formula);
      return IntStream.range(0, all.size())
          .mapToObj(
              at ->
                  new Variant(
                      all.get(at), awaits && at == all.size() - 1 ? Ending.CERTAIN : ending))
          .toList();
    }
  }

  /** The left side of an operator that has none. */
  private static final Node TRUE = new Node(-1, 0);

  private static final int LANES = 6;

  /** The most spans of changed samples that a node keeps apart. A window may add one a step. */
  private static final int MAX_CHANGES = 16;

  private final TranslationUnit unit;
  private final PastOperatorPrinter past;
  private final List<String> nodes = new ArrayList<>();
  private final Map<Variant, Node> done = new HashMap<>();
  private final List<String> leaves = new ArrayList<>();
  private long samples = 1;
  private String fold = "";

  /** The statements that add a sample. */
  final List<String> sample = new ArrayList<>();

  /** The declaration of {@code net}, which all of the statements need. */
  final String network;

  /** The formula's lanes at the first sample, once the network is settled. */
  final String lanes;

  /** The same if only a certain witness counts; empty if it has none that must be certain. */
  final Optional<String> witnessedLanes;

  /** If given, the expression for the end of the outermost window. */
  private final Optional<String> end;

  /**
   * If {@code counts}, the formula is {@code G p}, and its fold tells when p fails. The end of its
   * window may be known only when the monitor runs.
   */
  WindowPrinter(
      TranslationUnit unit,
      PastOperatorPrinter past,
      Formula formula,
      boolean counts,
      Optional<String> end) {
    this.end = end;
    this.unit = unit;
    this.past = past;
    unit.headers.addAll(List.of("tracks.h", "network.h", "until.h", "windows.h"));
    // The plain formula comes last, as failures are counted at the last node.
    witnessedLanes =
        end.isEmpty() && TruncatedWitnesses.anyMustBeCertain(formula)
            ? Optional.of(atStart(new Variant(formula, Ending.WITNESSED)))
            : Optional.empty();
    lanes = atStart(new Variant(formula, Ending.PLAIN));
    long size = TranslationUnit.ring(samples);
    String table = unit.fresh("nodes");
    unit.definitions.add(
        "static const verge_node %s[] = {\n%s\n};\n".formatted(table, CText.lines(nodes)));
    long words = Math.ceilDiv(size, Long.SIZE);
    long stride = words + 2 * Math.ceilDiv(words, Long.SIZE);
    long changes =
        Math.min(
            MAX_CHANGES,
            1
                + done.keySet().stream()
                    .filter(it -> it.formula instanceof Formula.Temporal)
                    .count());
    network =
        "const verge_network net = {%s, %s, %s, %s, %s, %s, &%s, %s, %s, %s, %s, %s, &m->fault};"
            .formatted(
                table,
                nodes.size(),
                changes,
                size,
                words,
                stride,
                unit.state.add(CType.TIMELINE, unit.fresh("line")),
                unit.state.add(CType.INT, unit.fresh("times"), size),
                unit.state.add(CType.PROGRESS, unit.fresh("progress"), nodes.size()),
                unit.state.add(CType.SPAN, unit.fresh("changes"), nodes.size() * changes),
                unit.state.add(CType.SET, unit.fresh("tracks"), LANES * stride * nodes.size()),
                counts ? "&" + fold : "NULL");
    sample.add("verge_extend(&net, time);");
    sample.addAll(leaves);
  }

  /** For {@code G p}, the fold that counts the failures of p. */
  String fold() {
    return fold;
  }

  /** An operator that is asked about the first sample alone needs no buffer for its own window. */
  private String atStart(Variant variant) {
    Formula formula = variant.formula;
    if (Trees.looksAhead(formula) && !(formula instanceof Formula.Temporal)) {
      return variant.operands().stream()
          .map(this::atStart)
          .collect(Collectors.joining(formula instanceof Formula.And ? " &\n" : " |\n", "(", ")"));
    }
    if (formula instanceof Formula.Windowed windowed && windowed.direction() == Direction.FUTURE) {
      List<Node> sides = sides(variant);
      return fromStart(isDual(formula), sides.getFirst(), sides.getLast(), windowed.window());
    }
    return fromStart(false, TRUE, node(variant), new Window(0, 0));
  }

  private String fromStart(boolean dual, Node left, Node right, Window window) {
    fold = unit.state.add(CType.FOLD, unit.fresh("fold"));
    return "verge_from_start(&net, &%s, %s, %s)"
        .formatted(fold, fields(dual, left, right, window), end.orElse(CText.whole(window.to())));
  }

  private List<Node> sides(Variant variant) {
    List<Variant> operands = variant.operands();
    return List.of(
        operands.size() == 2 ? node(operands.getFirst()) : TRUE, node(operands.getLast()));
  }

  private static boolean isDual(Formula formula) {
    return switch (CoreForm.of(formula)) {
      case LiteralForm it -> false;
      case JunctionForm it -> !it.all();
      case NextForm it -> it.weak();
      case UntilForm it -> it.dual();
    };
  }

  private Node node(Variant variant) {
    Node node = done.get(variant);
    if (node == null) {
      node = Trees.looksAhead(variant.formula) ? operator(variant) : leaf(variant);
      done.put(variant, node);
    }
    return node;
  }

  private Node leaf(Variant variant) {
    leaves.add("verge_set_leaf(&net, %s, %s);".formatted(nodes.size(), past.of(variant.formula)));
    return add(variant, "LEAF", List.of(TRUE, TRUE), 0, 0);
  }

  private Node operator(Variant variant) {
    return switch (CoreForm.of(variant.formula)) {
      case LiteralForm it -> leaf(variant);
      case JunctionForm it ->
          variant.operands().stream()
              .map(this::node)
              .reduce((left, right) -> add(variant, "AND", List.of(left, right), 0, 0))
              .orElseThrow();
      case NextForm it ->
          it.future()
              ? add(variant, "NEXT", sides(variant), 1, 0)
              : add(variant, "PREVIOUS", sides(variant), 0, 1);
      case UntilForm it -> until(variant, it.future(), it.window());
    };
  }

  private Node until(Variant variant, boolean future, Window window) {
    if (isEndless(variant.formula)) {
      throw TranslationUnit.refusal(
          "'"
              + unit.printer.print(variant.formula)
              + "' here: with no end to its window and no automaton to stand in for it,"
              + " it needs memory without bound");
    }
    long reach = window.isBounded() ? unit.samples(window.to()) : 1;
    return future
        ? add(variant, "UNTIL", sides(variant), reach, 0)
        : add(variant, "SINCE", sides(variant), 0, reach);
  }

  /** Whether an operator of a formula that looks ahead needs memory without bound. */
  static boolean isEndless(Formula formula) {
    return formula instanceof Formula.Windowed it
        && Trees.looksAhead(formula)
        && !it.window().isBounded()
        && (it.direction() == Direction.FUTURE || it.window().from() > 0);
  }

  private static Window window(Formula formula) {
    return formula instanceof Formula.Windowed windowed ? windowed.window() : Window.ALL;
  }

  private Node add(Variant variant, String kind, List<Node> sides, long forward, long back) {
    Formula formula = variant.formula;
    Node left = sides.getFirst();
    Node right = sides.getLast();
    long ahead = Math.max(left.ahead, right.ahead) + forward;
    samples = Math.max(samples, ahead + back + 1);
    Window window = kind.equals("LEAF") ? Window.ALL : window(formula);
    nodes.add(
        "{VERGE_%s, %s, %s, %s}, %s"
            .formatted(
                kind,
                fields(isDual(formula), left, right, window),
                CText.whole(window.to()),
                variant.ending == Ending.CERTAIN,
                CText.comment(nodes.size() + ": " + unit.printer.print(formula))));
    return new Node(nodes.size() - 1, ahead);
  }

  private static String fields(boolean dual, Node left, Node right, Window window) {
    return "%s, %s, %s, %s"
        .formatted(dual ? "VERGE_LANES" : "0", left.index, right.index, CText.whole(window.from()));
  }
}
