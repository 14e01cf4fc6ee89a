/** The command line of the experiments. */
@NullMarked
package dev.verge.experiments;

import org.jspecify.annotations.NullMarked;
