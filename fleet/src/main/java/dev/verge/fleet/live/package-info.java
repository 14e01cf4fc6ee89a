/** The job that follows topics: its graph, its saved state, and the command that attends it. */
@NullMarked
package dev.verge.fleet.live;

import org.jspecify.annotations.NullMarked;
