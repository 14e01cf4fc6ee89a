/**
 * A requirement's future under {@code dynamics}: its risk, exactly or by simulation, and the time
 * to its violation. With {@code gap' = gap - 4 * dt} and a gap of 29, the gap is under the 20 that
 * ice needs from the third second on, so the risk within 3 s is that of ice by then.
 */
@NullMarked
package dev.verge.engine.probability.prediction;

import org.jspecify.annotations.NullMarked;
