/** Checks recorded logs: one task reads, and the runs are checked side by side. */
@NullMarked
package dev.verge.fleet.recorded;

import org.jspecify.annotations.NullMarked;
