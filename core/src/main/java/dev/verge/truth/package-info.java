/**
 * Live three-valued evaluation of any formula. Truth is kept as runs of samples, and what is not
 * settled yet is worked out on demand, so a step's cost does not grow with a window's width.
 */
@NullMarked
package dev.verge.truth;

import org.jspecify.annotations.NullMarked;
