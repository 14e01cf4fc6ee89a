/** How logs spell numbers, times and units. */
@NullMarked
package dev.verge.logs.values;

import org.jspecify.annotations.NullMarked;
