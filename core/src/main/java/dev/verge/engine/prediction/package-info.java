/**
 * What a plan asks of a prediction, and the search over it that makes a safety shield. With {@code
 * v' = v + u * dt} and v = 26, the greatest u that keeps {@code v <= 30} for 4 s is found by
 * bisection to be just under 1.
 */
@NullMarked
package dev.verge.engine.prediction;

import org.jspecify.annotations.NullMarked;
