/** Traces with a line for each sample, such as {@code x = 1.5, y = 1}. */
@NullMarked
package dev.verge.logs.trace;

import org.jspecify.annotations.NullMarked;
