/** The table and the plot that each experiment writes. */
@NullMarked
package dev.verge.experiments.results;

import org.jspecify.annotations.NullMarked;
