/** Probability distributions, on Commons Statistics and Commons RNG. */
@NullMarked
package dev.verge.distribution;

import org.jspecify.annotations.NullMarked;
