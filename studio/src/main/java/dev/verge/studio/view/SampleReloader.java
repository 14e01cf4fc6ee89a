package dev.verge.studio.view;

import dev.verge.Signal;
import dev.verge.Specification;
import dev.verge.VergeException;
import dev.verge.compile.CompiledSpecification;
import dev.verge.engine.clock.InputGroup;
import dev.verge.engine.clock.RecordedRows;
import dev.verge.logs.LogOptions;
import dev.verge.logs.Logs;
import dev.verge.logs.ReadRequest;
import dev.verge.logs.Recording;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Hands over the samples of a judged run again. */
record SampleReloader(List<Path> paths, ReadRequest request, String key)
    implements Consumer<Consumer<RecordedRows>> {
  static SampleReloader of(
      Specification specification, List<Path> paths, LogOptions reading, String key) {
    List<InputGroup> groups = CompiledSpecification.of(specification).inspector().inputGroups();
    return new SampleReloader(
        paths, ReadRequest.of(specification, reading).withGroups(groups), key);
  }

  /** The same samples, in one group, with other fields in some sets of objects. */
  SampleReloader withSets(List<Signal> sets) {
    List<Signal> inputs =
        request.inputs().stream()
            .map(
                input ->
                    sets.stream()
                        .filter(it -> it.name().equals(input.name()))
                        .findFirst()
                        .orElse(input))
            .toList();
    return new SampleReloader(paths, request.with(inputs, request.options()), key);
  }

  @Override
  public void accept(Consumer<RecordedRows> reader) {
    for (Path path : paths) {
      if (!Files.isRegularFile(path)
          && !Files.isDirectory(path)
          && !request.options().tables().containsKey(path)) {
        throw new VergeException(path + " is no ordinary file, and so cannot be read again");
      }
    }
    try (Recording recording = Logs.merge(paths, request)) {
      for (Recording.Batch batch = recording.next(); batch != null; batch = recording.next()) {
        if (Thread.currentThread().isInterrupted()) {
          throw new VergeException("interrupted");
        }
        if (batch.key().equals(key)) {
          reader.accept(batch.rows());
        }
      }
    }
  }
}
