/** Chooses the reader for a path or a stream. */
@NullMarked
package dev.verge.logs.formats;

import org.jspecify.annotations.NullMarked;
