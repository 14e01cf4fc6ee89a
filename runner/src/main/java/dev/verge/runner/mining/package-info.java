/**
 * Parameter mining: the tightest value of a constant at which recorded logs pass, found by
 * bisection. {@link dev.verge.runner.mining.ConstantMiner} is the way in.
 */
@NullMarked
package dev.verge.runner.mining;

import org.jspecify.annotations.NullMarked;
