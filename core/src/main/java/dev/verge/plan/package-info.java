/**
 * A specification compiled once for all its runs: what is computed at each sample, where, and in
 * what order.
 */
@NullMarked
package dev.verge.plan;

import org.jspecify.annotations.NullMarked;
