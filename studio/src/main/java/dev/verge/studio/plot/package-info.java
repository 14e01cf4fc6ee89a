/** Boils a run of any length down to what a page can hold. */
@NullMarked
package dev.verge.studio.plot;

import org.jspecify.annotations.NullMarked;
