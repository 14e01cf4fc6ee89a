package dev.verge.logic;

import org.jspecify.annotations.Nullable;

/**
 * A requirement.
 *
 * @param text the formula as it was written, on one line
 * @param finite whether a run may stop after any sample; true wherever there are primes
 * @param assuming the environment whose transitions limit the futures considered
 */
public record Claim(
    String name, String text, Formula formula, boolean finite, @Nullable String assuming) {}
