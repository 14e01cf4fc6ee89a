package dev.verge.studio.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verge.Loader;
import dev.verge.Specification;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.analysis.explain.Explainer;
import dev.verge.analysis.inspect.AutomatonDiagram;
import dev.verge.analysis.inspect.CauseQuery;
import dev.verge.analysis.inspect.Inspector;
import dev.verge.analysis.inspect.Subformula;
import dev.verge.compile.CompiledSpecification;
import dev.verge.engine.automata.TranslationStage;
import dev.verge.lang.text.SpecificationNames;
import dev.verge.logs.LogOptions;
import dev.verge.logs.Logs;
import dev.verge.runner.check.CheckJob;
import dev.verge.runner.check.LogFinder;
import dev.verge.runner.check.ProgressBar;
import dev.verge.runner.report.CheckResults;
import dev.verge.runner.report.JsonWriter;
import dev.verge.studio.explain.JsonExplanation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** Answers the studio's {@link StudioRequest}s, each with one JSON object. */
public final class StudioRequestHandler {
  private record Draft(String text, String folder, List<String> options, Map<String, Type> types) {}

  /** What was last checked. Other questions about the same text need not compile it again. */
  private final Map<Draft, Specification> compiled = new HashMap<>();

  /**
   * The answer; if there is none, an object with the {@code error} that {@code words} describes.
   */
  public byte[] answer(StudioRequest question, Function<Throwable, String> words)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      if (question.text("ask").equals("explain")) {
        Specification specification = specification(question);
        Explainer explainer = CompiledSpecification.of(specification).explainer();
        Stream<String> names = formulas(specification).stream();
        JsonExplanation.write(
            specification, names.map(explainer::explain).toList(), List.of(), out);
      } else {
        try (JsonWriter json = new JsonWriter(out)) {
          json.writeStartObject();
          fields(question, json);
          json.writeEndObject();
        }
      }
    } catch (InterruptedException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
      out = new ByteArrayOutputStream();
      JsonWriter.writeLine(out, json -> json.writeStringField("error", words.apply(e)));
    }
    return question.familiar(out.toString(UTF_8)).getBytes(UTF_8);
  }

  private void fields(StudioRequest question, JsonWriter json)
      throws IOException, InterruptedException {
    switch (question.text("ask")) {
      case "check" -> check(question, json);
      case "signals" -> SignalsView.write(question.logs(), question.reading(), json);
      case "why" -> why(question, json);
      case "automaton" -> automaton(question, json);
      default -> throw new VergeException("there is no such question");
    }
  }

  private Specification specification(StudioRequest question) {
    Map<String, Type> types =
        question.logs().isEmpty() ? Map.of() : Logs.types(question.logs(), question.reading());
    Draft draft =
        new Draft(
            question.text("specification"), question.text("folder"), question.options(), types);
    if (question.text("ask").equals("check") || !compiled.containsKey(draft)) {
      compiled.clear();
      Loader loader = question.settings().loader();
      types.forEach(loader::assume);
      compiled.put(draft, loader.parseConfined("editor", draft.text, Path.of(draft.folder)));
    }
    return Objects.requireNonNull(compiled.get(draft));
  }

  private static List<String> formulas(Specification specification) {
    return specification.requirements().stream()
        .filter(name -> !CompiledSpecification.of(specification).explainer().isMachine(name))
        .toList();
  }

  private void check(StudioRequest question, JsonWriter json)
      throws IOException, InterruptedException {
    Specification specification = specification(question);
    json.writeStringsField("warnings", specification.warnings());
    CompiledSpecification analysed = CompiledSpecification.of(specification);
    Explainer explainer = analysed.explainer();
    json.writeStringsField("structures", analysed.inspector().structures());
    json.writeObjectFieldStart("chances");
    for (String name : formulas(specification)) {
      json.writeStringField(name, explainer.chance(name).orElse(null));
    }
    json.writeEndObject();
    json.writeObjectFieldStart("stages");
    for (String name : formulas(specification)) {
      json.writeStringsField(
          name,
          Stream.of(TranslationStage.values())
              .filter(stage -> explainer.lacks(name, stage).isEmpty())
              .map(TranslationStage::label)
              .toList());
    }
    json.writeEndObject();
    SpecificationNames names = analysed.names();
    json.writeStringsField("values", names.values());
    json.writeStringsField("functions", names.functions());
    if (!question.logs().isEmpty() && !specification.requirements().isEmpty()) {
      judge(question, specification, json);
    }
  }

  private static void judge(StudioRequest question, Specification specification, JsonWriter json)
      throws IOException, InterruptedException {
    CheckSettings settings = question.settings();
    StudioRequest.Judging judging = question.judging();
    List<String> logs = question.logs().stream().map(Path::toString).toList();
    CheckResults findings =
        CheckJob.local(
                "the specification",
                types -> specification,
                judging.options().withActions(true),
                judging.reading(),
                settings.policy(),
                ProgressBar.silent())
            .judge(new LogFinder(logs, List.of(), LogOptions.defaults()), true);
    if (findings.errors().isEmpty()) {
      json.writeFieldName("findings");
      new FindingsView(
              settings.assess(findings),
              run -> question.logs(),
              judging.options(),
              judging.reading())
          .write(json);
    } else {
      json.writeStringField("logError", findings.errors().getFirst());
    }
  }

  private void why(StudioRequest question, JsonWriter json) throws IOException {
    Specification specification = specification(question);
    Inspector inspector = CompiledSpecification.of(specification).inspector();
    if (!inspector.isWhole(question.text("name"))) {
      throw new VergeException(
          "this requirement is explained for each episode: choose one from the list");
    }
    StudioRequest.Judging judging = question.judging();
    CauseQuery inquiry = inspector.inquiry(question.text("name"), judging.options());
    long origin = question.nanos("origin");
    List<CauseQuery.Answer> answers = new ArrayList<>();
    for (Subformula part : inquiry.root().running().toList()) {
      answers.add(inquiry.ask(part, origin + question.nanos("at")));
    }
    while (!inquiry.isAnswered()) {
      inquiry.start(null);
      log(question, specification, judging).accept(inquiry::add);
      inquiry.finish();
    }
    json.writeArrayFieldStart("why");
    for (CauseQuery.Answer answer : answers) {
      if (answer.finding().isPresent()) {
        new CauseTreeView(inquiry, origin, json).write(answer.finding().get());
      }
    }
    json.writeEndArray();
  }

  private void automaton(StudioRequest question, JsonWriter json) throws IOException {
    Specification specification = specification(question);
    Inspector inspector = CompiledSpecification.of(specification).inspector();
    String name = question.text("name");
    String stage = question.text("stage");
    AutomatonDiagram diagram =
        stage.isEmpty()
            ? inspector.structure(name)
            : inspector.stage(name, TranslationStage.valueOf(stage.toUpperCase(Locale.ROOT)));
    StudioRequest.Judging judging = question.judging();
    boolean judged = !question.text("origin").isEmpty();
    new DiagramView(json, judged ? question.nanos("origin") : 0)
        .write(
            name,
            diagram,
            judging.options(),
            judged ? log(question, specification, judging) : null);
  }

  private static SampleReloader log(
      StudioRequest question, Specification specification, StudioRequest.Judging judging) {
    return SampleReloader.of(
        specification, question.logs(), judging.reading(), question.text("run"));
  }
}
