package dev.verge;

import org.jspecify.annotations.Nullable;

/**
 * The first part of a hybrid distance, which outranks the robustness that goes with it.
 *
 * @param count the transitions to a mode: negative if the formula needs that mode, positive if it
 *     must avoid it, infinite if there is no path, and NaN where missing data leaves the pair open.
 *     Unless it is 0, the robustness is the distance from the first transition's guard
 * @param mode that mode; null if the count is not about one
 */
public record Hops(double count, @Nullable String mode) {}
