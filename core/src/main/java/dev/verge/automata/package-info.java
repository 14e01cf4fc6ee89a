/**
 * The earliest verdicts for future formulas without windows. A formula and its negation become
 * alternating and then nondeterministic automata, from which dead states are pruned; together they
 * give one minimal deterministic monitor. {@link dev.verge.automata.Decider} is the way in.
 */
@NullMarked
package dev.verge.automata;

import org.jspecify.annotations.NullMarked;
