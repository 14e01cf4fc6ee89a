/**
 * Dense time. Robustness is a piecewise linear curve that streams through the operators. Truth is
 * the sample-based network on cells: 2t is the instant t nanoseconds after a requirement's start,
 * and 2t + 1 all the instants between it and the next.
 */
@NullMarked
package dev.verge.dense;

import org.jspecify.annotations.NullMarked;
