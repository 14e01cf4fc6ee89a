package dev.verge.cli;

import dev.verge.Specification;
import dev.verge.VergeException;
import dev.verge.analysis.explain.Explainer;
import dev.verge.analysis.explain.Explanation;
import dev.verge.compile.CompiledSpecification;
import dev.verge.engine.automata.AutomatonGraph;
import dev.verge.engine.automata.TranslationStage;
import dev.verge.runner.report.TerminalStyle;
import dev.verge.studio.explain.DiagramRequest;
import dev.verge.studio.explain.JsonExplanation;
import dev.verge.studio.explain.TextExplanation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code verge explain}. */
@Command(
    description = "Show how requirements are read, and their automata.",
    customSynopsis = "verge explain [OPTION...] (SPEC | -f FORMULA) [REQUIREMENT...]",
    sortOptions = false)
final class ExplainCommand implements VergeCommand {

  @Mixin private SpecArguments spec = new SpecArguments();

  @Option(
      names = "--stage",
      paramLabel = "STAGE",
      split = ",",
      description =
          "Print automata: alternating, generalised, buchi, nfa, dfa, product, monitor or verdicts.")
  private List<TranslationStage> stages = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "With --stage: dot (the default), hoa or svg.")
  private DiagramRequest.@Nullable Format format;

  @Option(names = "--negate", description = "With --stage: the automata of the negation.")
  private boolean negate;

  @Option(names = "--json", description = "Print JSON; automata are strings in it.")
  private boolean json;

  @Override
  public int run(Terminal terminal) throws IOException {
    if (stages.isEmpty() && (format != null || negate)) {
      throw new VergeException("--format and --negate go with --stage");
    }
    Specification specification = spec.load();
    Explainer explainer = CompiledSpecification.of(specification).explainer();
    List<String> names =
        spec.operands().isEmpty()
            ? specification.requirements()
            : List.copyOf(new LinkedHashSet<>(spec.operands()));
    List<DiagramRequest> drawings = stages.isEmpty() ? List.of() : draw(explainer, names, terminal);
    if (json) {
      JsonExplanation.write(
          specification, names.stream().map(explainer::explain).toList(), drawings, terminal.out());
    } else if (stages.isEmpty()) {
      List<Explanation> explanations = names.stream().map(explainer::explain).toList();
      terminal.print(new TextExplanation(terminal.style()).render(specification, explanations));
    } else {
      for (DiagramRequest drawing : drawings) {
        terminal.print(drawing.text());
      }
    }
    return 0;
  }

  /** Requirements that were not asked for by name are passed over where they lack a stage. */
  private List<DiagramRequest> draw(Explainer explainer, List<String> names, Terminal terminal) {
    List<DiagramRequest> drawings = new ArrayList<>();
    List<String> skipped = new ArrayList<>();
    for (String name : names) {
      for (TranslationStage stage : new LinkedHashSet<>(stages)) {
        Optional<String> lack = explainer.lacks(name, stage);
        if (lack.isPresent() && spec.operands().isEmpty()) {
          skipped.add(lack.get());
        } else if (format == DiagramRequest.Format.HOA && explainer.isMachine(name)) {
          skipped.add("'" + name + "' is a machine, which HOA cannot express; use dot or svg");
        } else {
          AutomatonGraph graph = explainer.stage(name, stage, negate);
          drawings.add(
              new DiagramRequest(
                  name,
                  stage,
                  negate,
                  graph,
                  Objects.requireNonNullElse(format, DiagramRequest.Format.DOT)));
        }
      }
    }
    if (drawings.isEmpty()) {
      throw new VergeException(
          skipped.isEmpty() ? "the specification has no requirements" : skipped.getFirst());
    }
    if (format == DiagramRequest.Format.SVG && !json && drawings.size() > 1) {
      throw new VergeException(
          "an SVG file holds one automaton: give one stage, and name one of "
              + String.join(", ", names));
    }
    skipped.forEach(lack -> terminal.err().println("verge: " + TerminalStyle.harmless(lack)));
    return drawings;
  }
}
