/**
 * The Java API. Load a {@link dev.verge.Specification}, then judge live signals with a {@link
 * dev.verge.Monitor} or recorded ones with {@link dev.verge.Specification#check}. All times are
 * nanoseconds on the caller's clock. Sub-packages are internal.
 */
@NullMarked
package dev.verge;

import org.jspecify.annotations.NullMarked;
