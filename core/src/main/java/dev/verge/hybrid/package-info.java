/**
 * Automata of modes, and hybrid distance. A pair of hops and robustness is packed into one key, so
 * the ordinary engines compute with pairs, and only their results are unpacked.
 */
@NullMarked
package dev.verge.hybrid;

import org.jspecify.annotations.NullMarked;
