package dev.verge.runner.evidence;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a comparison needs of an earlier JSON report. Logs that it could not judge are left out.
 *
 * @param name its file
 * @param several whether it reports a set of logs, even a set of one
 * @param byRobustness whether its cells have the robustness, since the first release stored no
 *     margin
 * @param folder that of its logs; null if it does not say
 * @param provenance null if it has none
 */
public record Baseline(
    String name,
    List<Run> runs,
    boolean several,
    boolean byRobustness,
    @Nullable LogFolder folder,
    @Nullable Provenance provenance) {

  /** A run's length, and its results by requirement. The only log of a report has an empty name. */
  record Run(String log, String key, long nanos, Map<String, MatrixCell> cells) {}
}
