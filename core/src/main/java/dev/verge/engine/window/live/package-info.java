/**
 * STL robustness of a live run, a sample at a time and on any timestamps. A formula becomes
 * generated code that passes each value from one operator's window to the next. A window is the
 * two-stack sliding fold of Tangwongsan et al., "Low-Latency Sliding-Window Aggregation in
 * Worst-Case Constant Time" (2017, section 3). One that looks ahead gives a value once it has
 * closed:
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
