/** From statements to a {@link dev.verge.logic.Model}: imports, names, types and constants. */
@NullMarked
package dev.verge.resolve;

import org.jspecify.annotations.NullMarked;
