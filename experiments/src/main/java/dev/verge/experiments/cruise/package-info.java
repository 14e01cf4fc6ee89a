/** A car on cruise control behind one that brakes, with and without monitors. */
@NullMarked
package dev.verge.experiments.cruise;

import org.jspecify.annotations.NullMarked;
