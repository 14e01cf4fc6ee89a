/** What Verge makes of a requirement before it sees any sample. */
@NullMarked
package dev.verge.explain;

import org.jspecify.annotations.NullMarked;
