package dev.verge.logs.rows;

import dev.verge.logs.values.Fault;
import java.util.List;
import java.util.stream.Collectors;

/** What to tell a user who has asked for a name that a log does not have. */
final class Suggestions {
  private static final int LISTED = 8;

  private Suggestions() {}

  /** The end of a message: the first few of the log's names. */
  static String of(List<String> names) {
    String listed =
        names.stream().limit(LISTED).map(Fault::quote).collect(Collectors.joining(", "));
    String more = names.size() > LISTED ? " and more, which `verge signals` lists" : "";
    return names.isEmpty() ? "" : "; the log has " + listed + more;
  }
}
