/** Streams whose rows are checked as they arrive: their order, and where they were left off. */
@NullMarked
package dev.verge.logs.live;

import org.jspecify.annotations.NullMarked;
