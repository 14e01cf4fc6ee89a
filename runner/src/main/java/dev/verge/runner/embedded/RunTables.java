package dev.verge.runner.embedded;

import dev.verge.Input;
import dev.verge.Log;
import dev.verge.Options;
import dev.verge.Output;
import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.Type;
import dev.verge.VergeException;
import dev.verge.compile.CompiledSpecification;
import dev.verge.engine.clock.RecordedRows;
import dev.verge.engine.clock.RecordingSpan;
import dev.verge.groups.GroupPlan;
import dev.verge.groups.GroupedMonitor;
import dev.verge.groups.Grouping;
import dev.verge.logs.LogOptions;
import dev.verge.logs.Logs;
import dev.verge.logs.ReadRequest;
import dev.verge.logs.Recording;
import dev.verge.runner.report.RunOutcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Reads a judged log again, for a table of each run that has a row for each of its samples. */
record RunTables(List<RunOutcome> runs, List<Path> paths, Options options, LogOptions reading) {
  private interface Filler {
    void add(RecordedRows rows, long firstRow);
  }

  /** Each requirement's robustness, from runs that were checked with {@link Options#series}. */
  List<ColumnTable> series() {
    List<GroupPlan> groups = groups();
    return fill(
        (run, table) -> {
          List<Filler> fillers = new ArrayList<>();
          run.report()
              .requirements()
              .forEach(
                  (name, result) -> {
                    if (result.series().length > 0) {
                      int group =
                          groups.stream()
                              .filter(it -> it.requirements().contains(name))
                              .findFirst()
                              .orElseThrow()
                              .index();
                      fillers.add(
                          new SeriesFiller(
                              result.series(), group, table.addColumn(name, Type.REAL)));
                    }
                  });
          return (rows, first) -> fillers.forEach(it -> it.add(rows, first));
        });
  }

  /** Places the values that a requirement has at its own samples among the rows of all topics. */
  private static final class SeriesFiller implements Filler {
    private final double[] values;
    private final int group;
    private final ColumnTable.Column column;
    private int done;

    SeriesFiller(double[] values, int group, ColumnTable.Column column) {
      this.values = values;
      this.group = group;
      this.column = column;
    }

    @Override
    public void add(RecordedRows rows, long firstRow) {
      long[] all = rows.all().times();
      int row = 0;
      for (long time : rows.byGroup().get(group).times()) {
        while (row < all.length - 1 && all[row] < time) {
          row++;
        }
        column.put(firstRow + row, values[done++]);
        row += row < all.length - 1 && all[row + 1] == time ? 1 : 0;
      }
    }
  }

  /** The outputs, as {@code verge watch} would show them after each row. */
  List<ColumnTable> outputs() {
    return fill((run, table) -> new OutputFiller(run.specification(), options, table));
  }

  private static final class OutputFiller implements Filler {
    private final GroupedMonitor monitor;
    private final List<Input> inputs;
    private final Map<Output, ColumnTable.Column> outputs = new LinkedHashMap<>();

    OutputFiller(Specification specification, Options options, ColumnTable table) {
      monitor =
          CompiledSpecification.of(specification).groups().newMonitor(Grouping.STREAM, options);
      inputs =
          specification.inputs().stream()
              .filter(Signal::isFed)
              .map(it -> monitor.input(it.name()))
              .toList();
      for (String name : specification.outputs()) {
        Output output = monitor.output(name);
        outputs.put(output, table.addColumn(name, output.type()));
      }
    }

    @Override
    public void add(RecordedRows rows, long firstRow) {
      RecordingSpan span = rows.span();
      if (span != null) {
        monitor.expect(span);
      }
      Log log = rows.all();
      List<Log.Column> columns =
          inputs.stream()
              .map(it -> Objects.requireNonNull(log.columns().get(it.signal().name())))
              .toList();
      for (int index = 0; index < log.size(); index++) {
        int row = index;
        for (int input = 0; input < inputs.size(); input++) {
          inputs.get(input).set(columns.get(input), row);
        }
        monitor.step(log.times()[row], group -> role(log.times(), row, group, columns, span));
        outputs.forEach((output, column) -> column.put(firstRow + row, output.exact()));
      }
    }

    private GroupedMonitor.Role role(
        long[] times,
        int row,
        int[] group,
        List<Log.Column> columns,
        @Nullable RecordingSpan span) {
      if (!isSample(row, group, columns, span)) {
        return GroupedMonitor.Role.FOREIGN;
      }
      for (int next = row + 1; next < times.length && times[next] == times[row]; next++) {
        if (isSample(next, group, columns, span)) {
          return GroupedMonitor.Role.TIED;
        }
      }
      return GroupedMonitor.Role.LAST;
    }

    /** In a table every row is; in a bag, those with a value of one of the group's inputs. */
    private boolean isSample(
        int row, int[] group, List<Log.Column> columns, @Nullable RecordingSpan span) {
      boolean decided = false;
      for (int at = 0; span != null && span.severalTopics() && at < group.length; at++) {
        if (!span.timeInputs().contains(inputs.get(group[at]).signal().name())) {
          if (columns.get(group[at]).has(row)) {
            return true;
          }
          decided = true;
        }
      }
      return !decided;
    }
  }

  private List<GroupPlan> groups() {
    return GroupPlan.of(CompiledSpecification.of(runs.getFirst().specification()).groups());
  }

  private List<ColumnTable> fill(BiFunction<RunOutcome, ColumnTable, Filler> start) {
    Map<String, ColumnTable> tables = new LinkedHashMap<>();
    Map<String, Filler> fillers = new LinkedHashMap<>();
    for (RunOutcome run : runs) {
      ColumnTable table = new ColumnTable();
      tables.put(run.key(), table);
      fillers.put(run.key(), start.apply(run, table));
    }
    ReadRequest request =
        ReadRequest.of(runs.getFirst().specification(), reading)
            .withGroups(groups().stream().map(GroupPlan::inputs).toList());
    try (Recording recording = Logs.merge(paths, request)) {
      for (Recording.Batch batch; (batch = recording.next()) != null; ) {
        ColumnTable table = tables.get(batch.key());
        if (table == null) {
          throw new VergeException(paths.getFirst() + " has changed since it was checked");
        }
        long first = table.addRows(batch.samples().times());
        Objects.requireNonNull(fillers.get(batch.key())).add(batch.rows(), first);
      }
    }
    return List.copyOf(tables.values());
  }
}
