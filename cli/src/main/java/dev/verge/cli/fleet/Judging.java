package dev.verge.cli.fleet;

import dev.verge.Sampling;
import dev.verge.cli.check.Recipe;
import dev.verge.cli.report.Policy;
import dev.verge.logs.LogOptions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How each vehicle is judged.
 *
 * @param context a table of reports
 */
public record Judging(
    Recipe recipe, LogOptions reading, Sampling sampling, @Nullable Path context, Policy policy) {}
