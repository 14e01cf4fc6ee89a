/**
 * Requirements with {@code P}: the probability of a formula over noise and over the paths of hidden
 * environments. Probabilities travel as log-odds, which keep their digits near 0 and near 1.
 */
@NullMarked
package dev.verge.probability;

import org.jspecify.annotations.NullMarked;
