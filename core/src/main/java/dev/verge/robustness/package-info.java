/** Robustness of temporal operators on samples, by sliding folds over order-preserving keys. */
@NullMarked
package dev.verge.robustness;

import org.jspecify.annotations.NullMarked;
