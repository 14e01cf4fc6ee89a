/** Puts rows in order: gives them times, sorts them, joins logs, splits keys and merges ties. */
@NullMarked
package dev.verge.logs.order;

import org.jspecify.annotations.NullMarked;
