package dev.verge.runner.evidence;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The folder that holds a check's logs, as its command line spelt it. A stored report may come from
 * another machine, so this works on the names alone.
 */
public record LogFolder(List<String> steps) {
  /** A path, without its empty and "." steps. An absolute one starts with an empty step. */
  static LogFolder parse(String path) {
    String slashed = path.replace(File.separatorChar, '/');
    String[] steps = slashed.split("/", -1);
    return new LogFolder(
        IntStream.range(0, steps.length)
            .filter(at -> (at == 0 && slashed.startsWith("/")) || !steps[at].matches("\\.?"))
            .mapToObj(at -> steps[at])
            .toList());
  }

  /** The deepest folder that is, or holds, each of some folders. */
  public static LogFolder around(List<String> folders) {
    return folders.stream()
        .map(LogFolder::parse)
        .reduce((one, other) -> new LogFolder(one.steps.subList(0, one.shared(other))))
        .orElse(new LogFolder(List.of()));
  }

  private int shared(LogFolder other) {
    int differs = Arrays.mismatch(steps.toArray(), other.steps.toArray());
    return differs < 0 ? steps.size() : differs;
  }

  /** The path within it of one of its logs: "city/a.csv" for "v2/city/a.csv" in "v2". */
  String pathOf(String log) {
    LogFolder whole = parse(log);
    return String.join("/", whole.steps.subList(shared(whole), whole.steps.size()));
  }

  /** The folders that hold it, from itself outwards. */
  List<LogFolder> outwards() {
    return IntStream.rangeClosed(0, steps.size())
        .mapToObj(up -> new LogFolder(steps.subList(0, steps.size() - up)))
        .toList();
  }

  String name() {
    return steps.equals(List.of("")) ? "/" : String.join("/", steps);
  }
}
