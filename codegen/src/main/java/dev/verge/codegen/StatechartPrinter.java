package dev.verge.codegen;

import dev.verge.codegen.CStruct.CType;
import dev.verge.engine.statechart.Chart;
import dev.verge.lang.logic.ModelSlice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints the machines: each chart's state, and its copy of the template chart.c. */
final class StatechartPrinter {
  /** An event is seldom unknown, so a chart that reads nothing else needs few configurations. */
  private static final int READINGS_FOR_EVENTS = 4;

  private static final int READINGS = 32;

  /** How many events can wait, for each action that raises one. */
  private static final int WAITING = 8;

  private final TermPrinter terms;
  private final TranslationUnit unit;

  /** The states of all the specification's machines, as {@code machine.state}. */
  private final List<String> states;

  /** The machines whose entries this group reports. */
  private final Set<String> reported;

  final Map<String, StatusExpressions> standings = new HashMap<>();

  /** The statements that start a step, before the inputs change. */
  final List<String> opening = new ArrayList<>();

  /** Those that fire the timers that are due at the step's own instant. */
  final List<String> closing = new ArrayList<>();

  /** Those that lower {@code next} to the next timer. */
  final List<String> deadlines = new ArrayList<>();

  /** The times of the next timers of the machines that formulas read. */
  final List<String> shownTimers = new ArrayList<>();

  StatechartPrinter(TermPrinter terms, List<String> states, Set<String> reported) {
    this.terms = terms;
    this.states = states;
    this.reported = reported;
    unit = terms.unit;
    unit.plan.charts().forEach(chart -> print(chart, unit.freshNumber()));
  }

  /** A chart's states, as {@code machine.state}. */
  static List<String> stateNames(Chart chart) {
    return chart.states().stream()
        .map(state -> chart.machines().get(state.machine()).name() + "." + state.name())
        .toList();
  }

  private void print(Chart chart, int id) {
    int readings =
        unit.settings
            .readings()
            .orElse(
                chart.imports().cells().length == chart.imports().events().length
                    ? READINGS_FOR_EVENTS
                    : READINGS);
    CType index =
        CType.upTo(chart.states().size() + chart.transitions().size() + chart.events().size() + 2);
    CType choices = readings <= Byte.SIZE ? CType.BYTE : CType.SET;
    CStruct reading = new CStruct(unit.settings.name() + "_reading" + id, "");
    reading.add(CType.INT, "due", chart.timers().size());
    reading.add(index, "active", chart.regions().size());
    reading.add(CType.BYTE, "failed", chart.machines().size());
    reading.add(index, "cause");
    reading.add(choices, "choices");
    reading.add(CType.BYTE, "chosen");
    String causes = causes(chart, id, reading, index);
    ChartCells cells = new ChartCells(terms, chart, id, reading);
    ChartStepPrinter steps = new ChartStepPrinter(terms, chart, id, cells);
    List<String> start = steps.start();
    unit.types.add(reading.definition());
    unit.shared.add(reading.type(), "readings" + id, readings);
    unit.init.add(unit.shared.add(CType.BYTE, "count" + id) + " = 1;");
    unit.shared.add(index, "shown" + id, chart.regions().size());
    unit.shared.add(CType.BYTE, "standing" + id, chart.machines().size());

    List<String> names = chart.machines().stream().map(Chart.Member::name).toList();
    Map<String, Object> values = new HashMap<>();
    values.put("name", unit.settings.name());
    values.put("id", id);
    values.put("machines", CText.comment("The machines: " + String.join(", ", names)));
    values.put("members", names.size());
    values.put("index", index.name());
    values.put("choices", choices.name());
    values.put("readings", readings);
    values.put("regions", chart.regions().size());
    values.put("events", chart.events().size());
    values.put("timers", Math.max(1, chart.timers().size()));
    values.put("none", chart.states().size());
    values.put("first", states.indexOf(stateNames(chart).getFirst()));
    values.put("listener", reported.contains(names.getFirst()) ? "m->listener.to" : "NULL");
    values.put("started", unit.state.get("started"));
    values.put("parts", causes + "\n" + String.join("\n", steps.definitions));
    values.put("start", CText.lines(start));
    values.put("imports", CText.lines(cells.imports));
    values.put("exports", CText.lines(cells.exports));
    unit.definitions.add(CText.fill("chart.c", values));

    if (SilenceSamples.showsTimers(unit.plan, chart)) {
      shownTimers.add("next_timer" + id + "(m)");
    }
    // Without a sample, the clock stops at each timer.
    opening.add("if (sampled) {\nfire_timers" + id + "(m, time - 1);\n}");
    unit.run.add(
        "if (%s) {\nfire_timers%s(m, time);\n} else %s{\nsample%2$s(m, time);\n}"
            .formatted(
                unit.plan.sampleRule().silence().timedMachines().isEmpty()
                    ? "!sampled"
                    : "!sampled || (m->by_clock && " + unit.state.get("for_timer") + ")",
                id,
                skipsClockSamples(chart) ? "if (!m->by_clock) " : ""));
    closing.add("fire_timers" + id + "(m, time);");
    deadlines.add("next = verge_min_int(next, next_timer" + id + "(m));");
    for (int machine = 0; machine < names.size(); machine++) {
      standings.put(names.get(machine), standing(chart, id, machine));
    }
  }

  /** A sample that the clock makes for a formula alone would be one more step of the machines. */
  private boolean skipsClockSamples(Chart chart) {
    ModelSlice own = new ModelSlice.Index(unit.plan.model()).empty();
    own.addRequirement(chart.machines().getFirst().name());
    return SilenceSamples.any(unit.plan) && own.sampleRule().silence().inOneTable().isEmpty();
  }

  /** The condition that one of a machine's deadlines is running in some configuration. */
  private String hasDeadline(Chart.Member machine, int id) {
    if (machine.deadlines().length == 0) {
      return "false";
    }
    String running =
        IntStream.of(machine.deadlines())
            .mapToObj(timer -> "m->readings%s[index].due[%s] != VERGE_NEVER".formatted(id, timer))
            .collect(Collectors.joining(" ||\n"));
    String body =
        """
        for (int index = 0; index < m->count%s; index++) {
        if (%s) {
        return true;
        }
        }
        return false;"""
            .formatted(id, running);
    String about = "Whether a deadline of " + machine.name() + " is running";
    return unit.define(about, "inline bool", "has_deadline", "const monitor *m", List.of(body))
        + "(m)";
  }

  private StatusExpressions standing(Chart chart, int id, int machine) {
    String bits = "m->standing" + id + "[" + machine + "]";
    opening.addFirst("%1$s &= FAILED%2$s | SUSPECTED%2$s;".formatted(bits, id));
    boolean canFail = chart.states().stream().anyMatch(it -> it.machine() == machine && it.error());
    String blind =
        "!(%s)%s"
            .formatted(
                terms.ports.have(chart.machines().get(machine).inputs()),
                canFail ? " || m->count" + id + " == 0" : "");
    return new StatusExpressions(
        "standing_verdict%s(m, %s, %s)".formatted(id, machine, blind),
        bits + " & JUST_FAILED" + id,
        "(" + bits + " & JUST_SUSPECTED" + id + ") || " + blind,
        "NAN",
        "NAN",
        reported.contains(chart.machines().get(machine).name())
            ? hasDeadline(chart.machines().get(machine), id)
            : "false",
        "false");
  }

  /** The functions that queue events, and find the cause of the next step. */
  private static String causes(Chart chart, int id, CStruct reading, CType index) {
    long raises =
        Stream.concat(
                chart.states().stream().flatMap(state -> Stream.of(state.entry(), state.exit())),
                chart.transitions().stream().map(Chart.Transition::actions))
            .flatMap(Stream::of)
            .filter(action -> action instanceof Chart.Raise)
            .count();
    Stream<String> causes =
        chart.timers().stream()
            .map(
                timer ->
                    timer.event() == Chart.NONE
                        ? "TIMED" + id + " + " + timer.transition()
                        : "EVENT" + id + " + " + timer.event());
    Map<String, Object> values =
        Map.of(
            "id",
            id,
            "index",
            index.name(),
            "room",
            WAITING * raises,
            "timers",
            chart.timers().size(),
            "causes",
            CText.table(index.name(), "causes", causes, "0"),
            "raised",
            raises == 0 ? "" : "if (take_event" + id + "(r)) {\nreturn true;\n}");
    if (raises == 0) {
      return CText.fill("timers.c", values);
    }
    reading.add(index, "raised", WAITING * raises);
    reading.add(CType.WORD, "waiting");
    return CText.fill("events.c", values) + "\n" + CText.fill("timers.c", values);
  }
}
