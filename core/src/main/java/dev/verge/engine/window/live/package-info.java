/**
 * STL robustness of a live run, a sample at a time and on any timestamps. A formula becomes
 * generated code that passes each value from one operator's window to the next. The operators and
 * the two-stack algorithm are those of {@link dev.verge.engine.window}. A window that looks ahead
 * gives a value once it has closed:
 *
 * <pre>
 * time                0.00  0.09  0.21  0.30
 * x                      4     7     2     1
 * F[0, 0.2] x > 5        2     2     .     .
 * given at            0.21  0.30
 * </pre>
 */
@NullMarked
package dev.verge.engine.window.live;

import org.jspecify.annotations.NullMarked;
